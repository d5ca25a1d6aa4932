import { join } from 'node:path';
import { configure } from '../../core/configuration/configuration';
import type { Mod } from '../../core/configuration/mod';
import type { Case, FoundCase } from '../../core/running/cases/case-file';
import { judge, type JudgedRun, type Judgement } from '../../core/running/cases/judge';
import { judgeSteps } from '../../core/running/cases/judge-steps';
import type { PlayedStep } from '../../core/running/cases/step';
import {
  confirmationOf,
  overruled,
  type Confirmation,
  type ConfirmResult,
} from '../../core/running/confirm/confirmation';
import { confirmedSteps } from '../../core/running/confirm/steps-confirmation';
import { modsAround } from '../../core/running/dry-run/mods';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { sourcesLeftOut } from '../files/hooks-left-out';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { placesOn } from '../machine';
import { eventsOf, filledIn, placesOf, sessionIdOf } from './case-places';

/** The mods that could change, in a session, what these cases expect. A case leaves most of them out. */
export function modsOverCases(cases: FoundCase[], project: string, reader: ProjectReader): Mod[] {
  const sound = cases.flatMap(found => ('case' in found ? found.case : []));
  const also = sound.flatMap(({ sources = [] }) => sources.filter(source => source !== 'user'));
  const paths = [...new Set(also)].map(source => absolutePath(project, source)).filter(path => reader.content(path));
  const events = [...new Set(sound.flatMap(eventsOf))];
  return modsAround(events, configure(project, reader.files(project, { also: paths })), paths);
}

export type CaseEnding =
  | {
      request: RunRequest;
      scratch: string;
      result: JudgedRun & { steps?: PlayedStep[] };
      readBack: Record<string, string | undefined>;
    }
  | { error: string };

export function judgeCase(found: FoundCase, project: string, reader: ProjectReader, ending: CaseEnding): Judgement {
  if ('fault' in found) return { passed: false, message: found.fault };
  if ('error' in ending) return { passed: false, message: ending.error };
  const places = placesOf(found, placesOn(reader.machine, project, ending.scratch));
  const filled = filledIn(found.case, places, ending.scratch);
  const asked = Object.keys(filled.expect.files ?? {});
  const files = Object.fromEntries(asked.map(path => [path, ending.readBack[join(places.scratch, path)]]));
  const { steps: played, shown } = ending.result;
  const judgement = played
    ? judgeSteps(found.case, filled.steps ?? [], played, shown)
    : judge(filled, ending.result, { listed: found.listed, files });
  if (judgement.passed || found.inAnotherProject) return judgement;
  const { report } = played?.[(judgement.step ?? 0) - 1]?.events.find(({ opens }) => !opens) ?? ending.result;
  const hints = sourcesLeftOut(reader, project, report, ending.request.with ?? []).map(({ name }) => {
    const sources = JSON.stringify([...(found.case.sources ?? []), name]);
    return `${name} has a ${report.event} hook that this case leaves out. To run it, write "sources": ${sources}.`;
  });
  return { ...judgement, message: [judgement.message, ...hints].join(' ') };
}

export type ConfirmedJudgement = Judgement & { real?: Confirmation };

/** Each run has its own scratch folder and session ids, and the case's placeholders stand for the dry run's. */
function asInDryRun(result: ConfirmResult, made: Case, scratch: string, dryScratch: string): ConfirmResult {
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  let text = JSON.stringify(result).replaceAll(inJson(scratch), () => inJson(dryScratch));
  for (const session of made.steps?.map(step => step.session) ?? [undefined])
    text = text.replaceAll(sessionIdOf(made, scratch, session), sessionIdOf(made, dryScratch, session));
  return JSON.parse(text) as ConfirmResult;
}

/** Judges a case by what real Claude Code did, and by the dry run where Confirm cannot tell. */
export function judgeConfirmed(
  found: FoundCase,
  project: string,
  reader: ProjectReader,
  dry: CaseEnding,
  confirmed: { scratch: string; result: ConfirmResult } | { error: string },
): ConfirmedJudgement {
  if ('error' in dry || 'fault' in found) return judgeCase(found, project, reader, dry);
  if ('error' in confirmed) return judgeCase(found, project, reader, confirmed);

  const seen = asInDryRun(confirmed.result, found.case, confirmed.scratch, dry.scratch);
  if (dry.result.steps) {
    const { steps, real } = confirmedSteps(dry.result.steps, seen);
    const judgement = judgeCase(found, project, reader, { ...dry, result: { ...dry.result, steps } });
    return { ...judgement, real: dry.result.shown(real) };
  }

  const real = confirmationOf(dry.result.report, seen);
  const report = overruled(dry.result.report, real);
  const { shown } = dry.result;
  return { ...judgeCase(found, project, reader, { ...dry, result: { report, shown } }), real: shown(real) };
}
