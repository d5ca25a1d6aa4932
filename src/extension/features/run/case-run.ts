import { isDeepStrictEqual } from 'node:util';
import type { Configuration } from '../../../core/configuration/configuration';
import { memoize } from '../../../core/memo';
import { below, folderOf, pathFrom } from '../../../core/paths';
import type { FoundCase } from '../../../core/running/cases/case-file';
import { withFolders, withPlaceholders } from '../../../core/running/cases/placeholders';
import { inputOfStep } from '../../../core/running/cases/step-inputs';
import { BadInput } from '../../../core/running/dry-run/payload';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import type { Report } from '../../../core/running/dry-run/report';
import { payloadFor, type Places } from '../../../core/running/dry-run/samples';
import type { EventSpec } from '../../../core/spec/event-spec';
import { judgeCase } from '../../../node/cases/judge-case';
import { pluginRootOf } from '../../../node/files/locations';
import { ProjectReader } from '../../../node/files/project-reader';
import { readContent } from '../../../node/files/read-content';
import { caseJob, dryRunner, runMany, RunRefused, type DryRun, type RunHost } from '../../../node/run/gate';
import type { CaseTarget } from '../../../protocol/requests';
import type { RunState } from '../../../protocol/run-view';
import { caseFilesOf, unsavedText } from '../../project/unsaved';

export type CaseRun = DryRun & Pick<RunState, 'judgement'>;

interface Asked {
  event: EventSpec;
  project: string;
  places: Places;
  request: Pick<RunRequest, 'payload' | 'anyway' | 'answers' | 'trace'>;
}

/** As its file holds it now. */
function currentCase(project: string, { path, name, line }: CaseTarget): FoundCase {
  const cases = caseFilesOf(project).find(file => file.path === path)?.cases ?? [];
  const namesakes = cases.filter(found => found.name === name);
  const found = namesakes.find(one => one.line === line) ?? namesakes[0];
  if (!found) throw new BadInput('This case is no longer in its file.');
  return found;
}

/** Runs a saved case under its own conditions, as the Test Explorer does, on the input that the view shows. */
export async function runCase(target: CaseTarget, asked: Asked, host: RunHost): Promise<CaseRun> {
  const { event, project, places, request } = asked;
  const { payload, answers, ...options } = request;
  const saved = currentCase(project, target);
  if ('fault' in saved) throw new BadInput(saved.fault);
  const step = saved.case.steps?.[target.step ?? -1];
  if (!step && (saved.case.steps || target.step !== undefined))
    throw new BadInput('This step is no longer in its case.');
  const ownPayload = payloadFor(event, step ? inputOfStep(step, event.name) : (saved.case.input ?? {}), places);
  const edits = Object.entries(payload).filter(([name, value]) => !isDeepStrictEqual(value, ownPayload[name]));
  const edited = withPlaceholders(Object.fromEntries(edits), places);
  const found = step ? saved : { ...saved, case: { ...saved.case, input: { ...saved.case.input, ...edited } } };

  const reader = new ProjectReader(host.machine, unsavedText);
  const prepare = (_: unknown, scratch: string) => {
    const job = caseJob(found, project, scratch, reader);
    const { play } = job;
    if (!play) return { ...job, request: { ...job.request, ...options } };
    const change = (usual: RunRequest) => ({
      ...usual,
      ...options,
      payload: { ...usual.payload, ...withFolders(edited, play.places) },
    });
    return { ...job, play: { ...play, focus: { step: target.step ?? 0, event: event.name, change } } };
  };
  const execute: typeof dryRunner.execute = async planned => {
    const run = await dryRunner.execute(planned);
    const original = memoize((file: string) => originalOf(file, planned.configuration, project));
    const withAnswers = (supplied: RunRequest['answers']) =>
      withFiles(run.withAnswers({ ...planned.request.answers, ...supplied }), original);
    return { ...run, report: withAnswers(answers), withAnswers };
  };
  const [run] = await runMany({ inputs: [found], prepare, executor: { ...dryRunner, execute } }, host);
  if (!run) throw new RunRefused('Cancelled.');
  if ('error' in run) throw new BadInput(run.error);
  // What the case expects is of its own input.
  return { ...run.result, judgement: edits.length === 0 ? judgeCase(found, project, reader, run) : undefined };
}

/** The file that a scratch project or a plugin's copy has this one from, unless the case gave it another text. */
function originalOf(file: string, { project: projectCopy, hooks }: Configuration, project: string): string {
  const copies = hooks.flatMap(({ source: { path, plugin, skillCopy } }) => {
    const copy = skillCopy ?? plugin?.root;
    return copy ? { copy, folder: (plugin && pluginRootOf(path)) ?? folderOf(path) } : [];
  });
  const candidates = [...copies, { copy: projectCopy, folder: project }].flatMap(({ copy, folder }) => {
    const steps = below(copy, file);
    return steps ? pathFrom(folder, steps) : [];
  });
  const text = readContent(file)?.text;
  return candidates.find(candidate => text !== undefined && readContent(candidate)?.text === text) ?? file;
}

function withFiles(report: Report, change: (file: string) => string): Report {
  const revive = (key: string, value: unknown) => (key === 'file' && typeof value === 'string' ? change(value) : value);
  const { handlers, verdict } = report;
  return { ...report, ...(JSON.parse(JSON.stringify({ handlers, verdict }), revive) as Partial<Report>) };
}
