// The files that hooks keep in a project between runs. A case must not depend on what they happen to hold.
import { basename, join } from 'node:path';
import type { Configuration } from '../../core/configuration/configuration';
import type { Hook } from '../../core/configuration/hook';
import { mentionedNames, writtenNames } from '../../core/running/cases/written-names';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { valueAt } from '../../core/spec/shape';
import { savedReadings } from '../check/disk-facts';
import { entriesOf } from '../files/paths';
import { textOf } from '../files/read-text';
import type { Machine } from '../machine';
import { mayCopy } from '../probe/scratch-setup';
import { gitWith } from './ask-git';

const NOT_SEARCHED = /^(node_modules|__pycache__|\.?venv|\.git|worktrees|hookwright|skills|agents|commands|rules)$/;
const CODE_OR_SETTINGS = /\.([cm]?[jt]s|py|sh|bash|ps1)$|^settings(\.local)?\.json$|^CLAUDE\.md$/;
const LONGEST_SAVED = 2000;

/** As paths in the project, with slashes. */
function dataFilesIn(project: string, folder: string): string[] {
  return (entriesOf(join(project, folder)) ?? []).flatMap(entry => {
    if (entry.isDirectory())
      return NOT_SEARCHED.test(entry.name) ? [] : dataFilesIn(project, `${folder}${entry.name}/`);
    return entry.isFile() && !CODE_OR_SETTINGS.test(entry.name) ? folder + entry.name : [];
  });
}

function untracked(paths: string[], project: string, { env }: Machine): string[] {
  if (paths.length === 0) return [];
  const tracked = new Set(gitWith(env)(project, 'ls-files', '-z', '--', '.claude').stdout?.split('\0'));
  return paths.filter(path => !tracked.has(path));
}

/** What the hooks write under `.claude` and git does not track: by its name, or in a folder that they make. */
export function stateFiles(project: string, hooks: Hook[], machine: Machine): string[] {
  const files = dataFilesIn(project, '.claude/');
  if (files.length === 0) return [];
  const readings = savedReadings(hooks, project, machine);
  const [written, mentioned] = [writtenNames(readings), mentionedNames(readings)];
  // A file that the code names and never writes is someone's list or setting, wherever it lies.
  const isState = (path: string) =>
    mentioned.has(basename(path)) ? written.has(basename(path)) : path.split('/').some(name => written.has(name));
  return untracked(files.filter(isState), project, machine);
}

/** The texts, by path, of the state that this input's hooks may read. A case that is saved from the run needs them. */
export function stateFor({ event, payload }: RunRequest, { project, hooks }: Configuration, machine: Machine) {
  const files = dataFilesIn(project, '.claude/');
  const ofEvent = files.length > 0 ? hooks.filter(hook => hook.event === event) : [];
  const readings = savedReadings(ofEvent, project, machine);
  const mentioned = mentionedNames(readings);
  const named = stateFiles(project, hooks, machine).filter(path => mentioned.has(basename(path)));
  const session = readings.some(({ live }) => live.includes('session_id')) && valueAt(payload, 'session_id');
  const ofSession = session && typeof session === 'string' ? files.filter(path => path.includes(session)) : [];
  const state: Record<string, string> = {};
  for (const path of [...named, ...ofSession]) {
    const text = mayCopy(project, path) ? textOf(join(project, path)) : undefined;
    if (text !== undefined && text.length <= LONGEST_SAVED) state[path] = text;
  }
  return state;
}
