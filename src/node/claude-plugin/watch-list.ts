// Tells an unrelated edit from one that may concern a hook, without loading the checker. It runs after every edit, so
// it imports next to nothing.
import { readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { entriesOf, realPathOf, statsOf } from '../files/paths';
import type { Machine } from '../machine';
import { cacheFolder } from './places';

/** Not every folder in which a plugin could appear is on the list, so it is made afresh from time to time. */
export const LIFETIME_MS = 60 * 60 * 1000;

/** All that the last check of a project looked at. */
export interface WatchList {
  project: string;
  expires: number;
  /** By path, including paths at which there was nothing. */
  stamps: Record<string, string>;
  /** The same paths, with their links followed. */
  targets: string[];
}

/** Two projects may share a name, which costs them time and nothing else. */
export const watchListFile = (project: string, machine: Machine): string =>
  join(cacheFolder(machine), `${project.replace(/\W/g, '-').slice(-200)}.json`);

const HOLDS_HOOK_FILES = /[\\/](skills|agents|commands|cases|managed-settings\.d)([\\/]|$)/;

/** Changes when a check would find something else at the path. Other folders are only searched for plugins. */
export function stampOf(path: string, project: string): string {
  const stats = statsOf(path);
  if (!stats) return '';
  if (!stats.isDirectory() || HOLDS_HOOK_FILES.test(path.replace(project, ''))) return `${stats.ctimeMs} ${stats.size}`;
  const subfolders = (entriesOf(path) ?? []).filter(entry => entry.isDirectory());
  return `/${subfolders.map(({ name }) => name).join('/')}`;
}

/** The worktree that a file is in, or else the project in whose `.claude` folder it is. */
function holderOf(path: string, { configDir }: Machine): string | undefined {
  const steps = path.split(sep);
  const at = steps.lastIndexOf('.claude');
  const dotClaude = steps.slice(0, at + 1).join(sep);
  if (at < 0 || realPathOf(dotClaude) === realPathOf(configDir)) return undefined;
  return steps[at + 1] === 'worktrees' && steps.length > at + 3 ? steps.slice(0, at + 3).join(sep) : dirname(dotClaude);
}

/** The projects whose hooks an edit may concern, the file's own first. */
export const projectsOfEdit = (path: string, sessionProject: string, machine: Machine): string[] => [
  ...new Set([holderOf(path, machine) ?? sessionProject, sessionProject]),
];

/** Such a file can be part of a skill or a plugin that no search has found. */
const NAMED_LIKE_A_HOOK_FILE = /[\\/](SKILL\.md|hooks\.json|plugin\.json)$/;

function readWatchList(project: string, machine: Machine): Partial<WatchList> | undefined {
  try {
    return JSON.parse(readFileSync(watchListFile(project, machine), 'utf8')) as WatchList;
  } catch {
    return undefined;
  }
}

/** True only when the last check did not look at this file, and all that it did look at is as it was. */
function isUnwatched(path: string, project: string, machine: Machine): boolean {
  const { project: listed, expires = 0, stamps, targets } = readWatchList(project, machine) ?? {};
  if (listed !== project || expires < Date.now() || !stamps || !targets) return false;
  return (
    !targets.includes(realPathOf(path)) &&
    Object.entries(stamps).every(([watched, stamp]) => stampOf(watched, project) === stamp)
  );
}

export const isUnrelated = (path: string, sessionProject: string, machine: Machine): boolean =>
  !NAMED_LIKE_A_HOOK_FILE.test(path) &&
  projectsOfEdit(path, sessionProject, machine).every(project => isUnwatched(path, project, machine));
