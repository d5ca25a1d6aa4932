import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside, samePath } from '../../core/paths';
import type { Machine } from '../machine';
import { ancestors } from './paths';
import { manifestOf } from './locations';
import { ProjectReader } from './project-reader';

const isWorktree = (folder: string) =>
  folder === join(dirname(dirname(dirname(folder))), '.claude', 'worktrees', basename(folder));

/** Inside `.claude`, the project that holds it. A worktree, a plugin or a project that is kept there stands for itself. */
export function projectAround(folder: string): string {
  const isOwnRoot = (one: string) => isWorktree(one) || existsSync(join(one, '.claude')) || existsSync(manifestOf(one));
  const nearest = [folder, ...ancestors(folder)].find(one => basename(one) === '.claude' || isOwnRoot(one));
  return nearest && basename(nearest) === '.claude' ? dirname(nearest) : folder;
}

const PROJECT_MARKS = ['settings.json', 'settings.local.json', 'hookwright'];

const isProject = (folder: string) =>
  PROJECT_MARKS.some(name => existsSync(join(folder, '.claude', name))) || existsSync(manifestOf(folder));

/** For a folder with no hooks of its own, the nearest project above it. The user's Claude folder makes no project. */
export function projectAbove(folder: string, machine: Machine): string | undefined {
  const isUsers = (one: string) => samePath(one, machine.home) || samePath(join(one, '.claude'), machine.configDir);
  const above = ancestors(folder).find(one => !isUsers(one) && isProject(one));
  if (!above) return undefined;
  const files = new ProjectReader(machine).files(folder, { everything: true });
  return files.some(({ source, sites }) => sites.length > 0 && isInside(folder, source.path)) ? undefined : above;
}
