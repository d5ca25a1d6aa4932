import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from '../../core/configuration/configuration';
import { withSlashes } from '../../core/paths';
import { DETACHED, type GitState } from '../../core/running/cases/case-shape';
import { BadInput } from '../../core/running/dry-run/payload';
import { makeScratchProject } from '../cases/scratch-project';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { detach, restoreScratch } from '../scratch';
import { stateFiles } from './hook-state';

const TIME_LIMIT_MS = 60_000;
/** A repository cannot start without a branch. No worktree will ask for this one. */
const FIRST_BRANCH = 'hookwright-start';

export interface ScratchContents {
  /** Paths to copy from the project, besides `.claude`. */
  more?: readonly string[];
  files?: Record<string, string>;
  git?: GitState;
}

/** Makes a scratch project at `folder`, without the state of these hooks. With `git`, its files are committed. */
export function setUpScratchProject(
  { project, hooks }: Pick<Configuration, 'project' | 'hooks'>,
  folder: string,
  { more = [], files, git }: ScratchContents,
  machine: Machine,
): void {
  makeScratchProject(project, folder, more, stateFiles(project, hooks, machine));
  restoreScratch(folder, files, {});
  if (git) commitScratchProject(folder, git, machine.env);
}

/** Commits all that a scratch project holds to a new repository, and adds its worktrees. */
function commitScratchProject(folder: string, state: GitState, machineEnv: NodeJS.ProcessEnv): void {
  const { branch = 'main', worktrees = {} } = state;
  const program = onPath('git', machineEnv);
  if (!program) throw new BadInput('This needs git, which is not on PATH.');
  // No configuration, hook, template or list of ignored files of the person's or the system's takes part.
  const nowhere = join(folder, '.git', 'none');
  const env = {
    ...Object.fromEntries(Object.entries(machineEnv).filter(([name]) => !/^GIT_/i.test(name))),
    ...{ HOME: nowhere, XDG_CONFIG_HOME: nowhere, GIT_CONFIG_NOSYSTEM: '1', GIT_ATTR_NOSYSTEM: '1' },
  };
  const git = (...args: string[]) => {
    const options = { cwd: folder, env, encoding: 'utf8', windowsHide: true, timeout: TIME_LIMIT_MS } as const;
    const { status, stderr, error } = spawnSync(program, ['-c', 'maintenance.auto=false', ...args], options);
    if (status !== 0)
      throw new BadInput(`git ${args[0]} failed in the scratch project: ${error?.message ?? stderr.trim()}`);
  };

  rmSync(join(folder, '.git'), { recursive: true, force: true });
  git('init', '--quiet', '--template=', `--initial-branch=${branch === DETACHED ? FIRST_BRANCH : branch}`);
  // In the repository, so that a hook can commit too.
  writeFileSync(join(folder, '.git', 'config'), '[user]\n\tname = Hookwright\n\temail = hookwright@example.invalid\n', {
    flag: 'a',
  });
  // A worktree within the project must not make it look changed.
  const excluded = Object.keys(worktrees).map(path => `/${withSlashes(join(path)).replace(/[*?[]/g, '\\$&')}\n`);
  mkdirSync(join(folder, '.git', 'info'));
  writeFileSync(join(folder, '.git', 'info', 'exclude'), excluded.join(''));
  git('add', '--all');
  git('commit', '--quiet', '--allow-empty', '--message=Start');
  if (branch === DETACHED) git('checkout', '--quiet', '--detach');
  for (const [path, name] of Object.entries(worktrees)) {
    detach(folder, join(folder, path));
    git('worktree', 'add', '--quiet', ...(name === DETACHED ? ['--detach'] : ['-b', name]), '--', join(folder, path));
  }
}
