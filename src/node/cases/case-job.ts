import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from '../../core/configuration/configuration';
import { handlerText, type Hook } from '../../core/configuration/hook';
import { isInside } from '../../core/paths';
import { DEFAULT_SOURCE, type FoundCase, type SoundCase } from '../../core/running/cases/case-file';
import { judge, type JudgedRun, type Judgement } from '../../core/running/cases/judge';
import { withFolders } from '../../core/running/cases/placeholders';
import {
  confirmationOf,
  overruled,
  type Confirmation,
  type ConfirmResult,
} from '../../core/running/confirm/confirmation';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { payloadFor, type Places } from '../../core/running/dry-run/samples';
import { eventNamed } from '../../core/spec/events';
import { quote } from '../../core/wording';
import { sourcesLeftOut } from '../files/hooks-left-out';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { detach } from '../scratch';
import {
  confinedGitEnv,
  copyOfRoot,
  makeScratchProject,
  SCRATCH_PROJECT,
  scratchPluginsFolder,
  withScratchData,
  withScratchRoots,
} from './scratch-project';

/** What the placeholders in a case stand for. A scratch project is both <project> and <scratch>. */
function placesOf({ case: { scratchProject }, inAnotherProject }: SoundCase, real: Places): Places {
  const folder = join(real.scratch, SCRATCH_PROJECT);
  if (scratchProject) return { ...real, project: folder, scratch: folder };
  return inAnotherProject ? { ...real, project: folder } : real;
}

/** What to run for a case. Throws `BadInput` for one that cannot run. */
export function caseJob(found: FoundCase, project: string, scratch: string, reader: ProjectReader) {
  if ('fault' in found) throw new BadInput(found.fault);
  const event = eventNamed(found.case.event);
  if (!event) throw new BadInput(`${found.case.event} is not an event.`);

  const { home, configDir } = reader.machine;
  const real = { project, scratch, home };
  const places = placesOf(found, real);
  const { input, cwd, env, without, files, scratchProject, answer, expect } = withFolders(found.case, places);
  const { only, sources } = withFolders(found.case, real);
  const paths = (sources ?? [DEFAULT_SOURCE]).map(source =>
    source === 'user' ? join(configDir, 'settings.json') : absolutePath(project, source),
  );
  const missing = paths.find(path => path !== absolutePath(project, DEFAULT_SOURCE) && !reader.content(path));
  if (missing) throw new BadInput(`The source ${missing} does not exist.`);

  const named = reader.files(project, { also: paths }).filter(({ source }) => paths.includes(source.path));
  const workingFolder = absolutePath(places.project, cwd ?? '');
  const configuration = configure(places.project, named);
  const loaded = configuration.hooks;
  configuration.hooks = loaded.filter(({ written }) => handlerText(written).includes(only ?? ''));
  const isOnEvent = (hook: Hook) => hook.event === event.name;
  if (loaded.some(isOnEvent) && !configuration.hooks.some(isOnEvent) && expect.fires !== false)
    throw new BadInput(`"only" is ${quote(only ?? '')}, and no ${event.name} hook holds that text.`);

  const isApart = places.project !== project;
  if (isApart) {
    const more = Array.isArray(scratchProject) ? scratchProject : [];
    makeScratchProject(project, places.project, more);
    detach(places.project, workingFolder);
    if (isInside(places.project, workingFolder)) mkdirSync(workingFolder, { recursive: true });
    const hooks = withScratchData(configuration.hooks, scratch);
    const copy = (root: string, to: string) => copyOfRoot(root, to, project, places.project, more);
    configuration.hooks = scratchProject ? withScratchRoots(hooks, scratch, copy) : hooks;
  }
  const folder = scratchProject ? SCRATCH_PROJECT : '';
  const request: RunRequest = {
    event: event.name,
    payload: payloadFor(event, { cwd: workingFolder, ...input }, { ...places, scratch }),
    with: paths,
    limitedTo: configuration.hooks.length < loaded.length ? 'hooks' : 'files',
    // What a hook keeps in the temporary folder must not reach the next run.
    env: { TMPDIR: scratch, TEMP: scratch, ...(isApart && envApart(scratch, configuration.hooks)), ...env },
    without,
    files: files && Object.fromEntries(Object.entries(files).map(([path, text]) => [join(folder, path), text])),
    answers: answer === undefined ? undefined : { '*': typeof answer === 'string' ? answer : JSON.stringify(answer) },
  };
  const readBack = Object.keys(expect.files ?? {}).map(path => join(places.scratch, path));
  return { configuration, request, readBack, unattended: true };
}

/** Keeps git, and real Claude Code's plugins, within the scratch folder. */
function envApart(scratch: string, hooks: Hook[]): RunRequest['env'] {
  const hasPlugin = hooks.some(({ source }) => source.plugin);
  return {
    ...confinedGitEnv(scratch),
    ...(hasPlugin && { CLAUDE_CODE_PLUGIN_CACHE_DIR: scratchPluginsFolder(scratch) }),
  };
}

export type CaseEnding =
  | { request: RunRequest; scratch: string; result: JudgedRun; readBack: Record<string, string | undefined> }
  | { error: string };

export function judgeCase(found: FoundCase, project: string, reader: ProjectReader, ending: CaseEnding): Judgement {
  if ('fault' in found) return { passed: false, message: found.fault };
  if ('error' in ending) return { passed: false, message: ending.error };
  const places = placesOf(found, { project, home: reader.machine.home, scratch: ending.scratch });
  const asked = Object.keys(found.case.expect.files ?? {});
  const files = Object.fromEntries(asked.map(path => [path, ending.readBack[join(places.scratch, path)]]));
  const { report } = ending.result;
  const judgement = judge(withFolders(found.case, places), ending.result, { listed: found.listed, files });
  if (judgement.passed || found.inAnotherProject) return judgement;
  const hints = sourcesLeftOut(reader, project, report, ending.request.with ?? []).map(({ name }) => {
    const sources = JSON.stringify([...(found.case.sources ?? []), name]);
    return `${name} has a ${report.event} hook that this case leaves out. To run it, write "sources": ${sources}.`;
  });
  return { ...judgement, message: [judgement.message, ...hints].join(' ') };
}

export type ConfirmedJudgement = Judgement & { real?: Confirmation };

/** Judges a case by what real Claude Code did, and by the dry run where Confirm cannot tell. */
export function judgeConfirmed(
  found: FoundCase,
  project: string,
  reader: ProjectReader,
  dry: CaseEnding,
  confirmed: { scratch: string; result: ConfirmResult } | { error: string },
): ConfirmedJudgement {
  if ('error' in dry) return judgeCase(found, project, reader, dry);
  if ('error' in confirmed) return judgeCase(found, project, reader, confirmed);

  const real = confirmationOf(dry.result.report, confirmed.result);
  // Each run has a scratch folder of its own, and <scratch> in the case stands for the dry run's.
  const claudeSees = real.claudeSees.map(text => text.replaceAll(confirmed.scratch, dry.scratch));
  const report = overruled(dry.result.report, { ...real, claudeSees });
  const { shown } = dry.result;
  return { ...judgeCase(found, project, reader, { ...dry, result: { report, shown } }), real: shown(real) };
}
