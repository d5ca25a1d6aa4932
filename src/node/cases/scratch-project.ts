import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { BadInput } from '../../core/dry-run/payload';
import { copyTree } from './copy-tree';

/** In the scratch folder. It lies apart from the samples' files, so that it holds only what the case asks for. */
export const SCRATCH_PROJECT = 'project';

/** Fills `folder` with the project's `.claude`, where its scripts are, and the other paths that a case names. */
export function makeScratchProject(project: string, folder: string, more: readonly string[]): void {
  const missing = more.find(path => !existsSync(join(project, path)));
  if (missing) throw new BadInput(`"scratchProject" names ${missing}, which is not in the project.`);
  mkdirSync(folder, { recursive: true });
  // Claude Code keeps whole checkouts there.
  const worktrees = join(project, '.claude', 'worktrees');
  for (const path of ['.claude', ...more].filter(one => existsSync(join(project, one))))
    copyTree(join(project, path), join(folder, path), source => source === worktrees);
}
