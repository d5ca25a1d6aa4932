import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { BadInput } from '../../core/running/dry-run/payload';
import { isInside } from '../../core/paths';
import { absolutePath, isFolder, realPathOf } from '../files/paths';
import { detach } from '../scratch';
import { copyTree } from './copy-tree';

/** In the scratch folder. It lies apart from the samples' files, so that it holds only what the case asks for. */
export const SCRATCH_PROJECT = 'project';

/** Git sets these for its own hooks, such as a pre-commit hook that runs the cases. */
const GIT_LOCATIONS = [
  ...['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'],
  ...['GIT_OBJECT_DIRECTORY', 'GIT_ALTERNATE_OBJECT_DIRECTORIES'],
];

/** The variables with which git finds no repository outside the scratch folder. */
export const confinedGitEnv = (scratch: string): Record<string, string | undefined> => ({
  ...Object.fromEntries(GIT_LOCATIONS.map(name => [name, undefined])),
  GIT_CEILING_DIRECTORIES: absolutePath(scratch, '..'),
});

/** Claude Code keeps whole checkouts there. */
const worktreesOf = (project: string) => join(project, '.claude', 'worktrees');

/** The project's `.claude`, where its scripts are, and the other paths that a case names. */
const pathsToCopy = (project: string, more: readonly string[]) =>
  [...new Set(['.claude', ...more].map(path => absolutePath(join(project, path))))].filter(path => existsSync(path));

export function makeScratchProject(project: string, folder: string, more: readonly string[]): void {
  const missing = more.find(path => !existsSync(join(project, path)));
  if (missing) throw new BadInput(`"scratchProject" names ${missing}, which is not in the project.`);
  mkdirSync(folder, { recursive: true });
  // A path within another comes after it, and takes the place of a link that the other has left.
  for (const path of pathsToCopy(project, more).sort((a, b) => a.length - b.length)) {
    const copy = join(folder, relative(project, path));
    if (existsSync(copy) && isInside(folder, realPathOf(copy)) && copy !== folder) continue;
    detach(folder, copy);
    if (isFolder(path) && copy !== folder) rmSync(copy, { recursive: true, force: true });
    copyTree(path, copy, source => source === worktreesOf(project));
  }
}

/** Copies a plugin's or a skill's folder to `to`, unless the scratch project holds it. Gives the copy's path. */
export function copyOfRoot(root: string, to: string, project: string, folder: string, more: readonly string[]): string {
  const inProject = join(folder, relative(project, root));
  const isHeld = pathsToCopy(project, more).some(path => isInside(path, root)) && existsSync(inProject);
  if (isHeld && isInside(folder, realPathOf(inProject))) return inProject;
  copyTree(root, to, source => source === worktreesOf(root) || basename(source) === '.git');
  return to;
}
