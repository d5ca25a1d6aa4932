import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from '../../core/configuration/configuration';
import { handlerText, type Hook } from '../../core/configuration/hook';
import { isInside } from '../../core/paths';
import { DEFAULT_SOURCE, type FoundCase } from '../../core/running/cases/case-file';
import { withFolders } from '../../core/running/cases/placeholders';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { payloadFor } from '../../core/running/dry-run/samples';
import { eventNamed } from '../../core/spec/events';
import { quote } from '../../core/wording';
import { eventsOf, filledIn, hasScratchProject, placesOf, sessionIdOf } from '../cases/case-places';
import { copyTree } from '../cases/copy-tree';
import {
  confinedGitEnv,
  copyOfRoot,
  makeScratchHome,
  scratchPluginsFolder,
  withScratchData,
  withScratchRoots,
} from '../cases/scratch-project';
import { absolutePath, isFolder } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { placesOn } from '../machine';
import { detach } from '../scratch';
import type { Play } from './run-one';
import { setUpScratchProject } from './scratch-git';

/** What to run for a case. Throws `BadInput` for one that cannot run. */
export function caseJob(found: FoundCase, project: string, scratch: string, reader: ProjectReader) {
  if ('fault' in found) throw new BadInput(found.fault);
  const event = eventNamed(found.case.event);
  if (!event) throw new BadInput(`${found.case.event} is not an event.`);

  const { configDir } = reader.machine;
  const real = placesOn(reader.machine, project, scratch);
  const places = placesOf(found, real);
  const { input, cwd, env, without, files, scratchProject, answer, expect, git, steps } = filledIn(
    found.case,
    places,
    scratch,
  );
  const inScratchProject = hasScratchProject(found.case);
  const { only, sources } = withFolders(found.case, { ...real, project });
  const paths = (sources ?? [DEFAULT_SOURCE]).map(source =>
    source === 'user' ? join(configDir, 'settings.json') : absolutePath(project, source),
  );
  const missing = paths.find(path => path !== absolutePath(project, DEFAULT_SOURCE) && !reader.content(path));
  if (missing) throw new BadInput(`The source ${missing} does not exist.`);

  const named = reader
    .files(project, { also: paths })
    .filter(({ source }) => paths.includes(source.path))
    // A case must pass whatever this machine's Claude Code starts with.
    .map(file => ({ ...file, startingEnv: undefined }));
  const workingFolder = absolutePath(places.project, cwd ?? '');
  const isApart = places.project !== real.project;
  const configuration = configure(isApart ? places.project : project, named);
  const loaded = configuration.hooks;
  configuration.hooks = loaded.filter(({ written }) => handlerText(written).includes(only ?? ''));
  const isOnEvent = (hook: Hook) => eventsOf(found.case).includes(hook.event);
  if (loaded.some(isOnEvent) && !configuration.hooks.some(isOnEvent) && expect.fires !== false)
    throw new BadInput(`"only" is ${quote(only ?? '')}, and no ${steps ? '' : `${event.name} `}hook holds that text.`);

  if (isApart) {
    const more = Array.isArray(scratchProject) ? scratchProject : [];
    setUpScratchProject(
      { project, hooks: loaded },
      places.project,
      { more, git, files: inScratchProject ? files : {} },
      reader.machine,
    );
    detach(places.project, workingFolder);
    if (isInside(places.project, workingFolder)) mkdirSync(workingFolder, { recursive: true });
    const hooks = withScratchData(configuration.hooks, scratch);
    const copy = (root: string, to: string) => copyOfRoot(root, to, project, places.project, more);
    configuration.hooks = inScratchProject ? withScratchRoots(hooks, scratch, copy) : hooks;
  }
  const homeEnv = steps && makeScratchHome(scratch);
  // The user's hooks name their scripts from the home folder.
  const userScripts = join(configDir, 'hooks');
  if (steps && sources?.includes('user') && isFolder(userScripts))
    copyTree(userScripts, join(places.home, '.claude', 'hooks'), () => false);
  const sessionId = (name?: string) => sessionIdOf(found.case, scratch, name);
  const request: RunRequest = {
    event: event.name,
    payload: payloadFor(event, { session_id: sessionId(), cwd: workingFolder, ...input }, { ...places, scratch }),
    with: paths,
    limitedTo: configuration.hooks.length < loaded.length ? 'hooks' : 'files',
    // What a hook keeps in the temporary folder must not reach the next run.
    env: { TMPDIR: scratch, TEMP: scratch, ...(isApart && envApart(scratch, configuration.hooks)), ...homeEnv, ...env },
    without,
    files: inScratchProject ? undefined : files,
    answers: answer === undefined ? undefined : { '*': typeof answer === 'string' ? answer : JSON.stringify(answer) },
  };
  const readBack = Object.keys(expect.files ?? {}).map(path => join(places.scratch, path));
  const play: Play | undefined = steps && { steps, places, cwd: workingFolder, git, sessionId };
  return { configuration, request, readBack, play, unattended: true };
}

/** Keeps git, and real Claude Code's plugins, within the scratch folder. */
function envApart(scratch: string, hooks: Hook[]): RunRequest['env'] {
  const hasPlugin = hooks.some(({ source }) => source.plugin);
  return {
    ...confinedGitEnv(scratch),
    ...(hasPlugin && { CLAUDE_CODE_PLUGIN_CACHE_DIR: scratchPluginsFolder(scratch) }),
  };
}
