// The one way to run hooks. Nothing here starts anything before trust and consent are checked.
import { spawnSync } from 'node:child_process';
import type { Configuration } from '../../core/configuration/configuration';
import type { Facts } from '../../core/guardrails/facts';
import type { ConfirmResult } from '../../core/running/confirm/confirmation';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { factsOfMachine } from '../files/machine-facts';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { onPath } from '../programs';
import { gitWith } from './ask-git';
import { inheritedEnv } from './attempt';
import { confirmRunner } from './claude/confirm-runner';
import { askModel, versionOf, type ModelCall } from './claude/program';
import { dryRunner as oneInputRunner, type DryRun } from './dry-runner';
import { stateFor } from './hook-state';
import { requireTrust, runOne, type Executor, type RunHost } from './run-one';
import type { CoverageMeter } from './trace/coverage';

export { caseJob } from './case-job';
export { startedByAll } from './claude/loading';
export type { DryRun } from './dry-runner';
export { RunRefused, type RunHost } from './run-one';
export { runProbe } from './probe';
export { runInSituation } from './situation';
export { runMany, type Batch, type FinishedRun } from './run-many';

export type { CoverageMeter };

/** The executor of dry runs, for one input or for a case's steps. */
export const dryRunner: Executor<DryRun> = {
  ...oneInputRunner,
  play: async (...args) => (await import('./play-steps')).playSteps(...args),
};

export const coverageMeter = async (reader: ProjectReader): Promise<CoverageMeter> =>
  new (await import('./trace/coverage')).CoverageMeter(reader);

/** For runs that share a scratch folder, so that one input can be edited and run again. */
export type ScratchHost = RunHost & { scratch: string };

/** One input that a person gave, followed through the permission rules too. */
export function dryRun(configuration: Configuration, request: RunRequest, host: ScratchHost): Promise<DryRun> {
  return runOne({ configuration, request, withRules: true }, host.scratch, dryRunner, host);
}

/** Has the person's own Claude Code answer a prompt or an agent hook. This spends their tokens. */
export async function consultModel(call: ModelCall, host: RunHost): Promise<string> {
  requireTrust(host);
  return askModel(call, inheritedEnv(host.machine), host.signal);
}

export type ConfirmRunner = Executor<ConfirmResult>;

/** The executor that runs inputs in the person's own Claude Code. Throws `ClaudeFailed` for one that will not do. */
export async function confirmRunnerFor(program: string, host: RunHost): Promise<ConfirmRunner> {
  requireTrust(host);
  const { machine, signal } = host;
  return confirmRunner(program, await versionOf(program, { cwd: machine.home, env: inheritedEnv(machine), signal }));
}

/** `configuration` is that of the saved files, which are what Claude Code reads. */
export async function confirmInClaude(
  program: string,
  configuration: Configuration,
  request: RunRequest,
  host: ScratchHost,
): Promise<ConfirmResult> {
  return runOne({ configuration, request }, host.scratch, await confirmRunnerFor(program, host), host);
}

/** What a new case or a probe needs to know of the project. A question that starts git needs trust. */
export const factsOf = (project: string, host: RunHost): Facts =>
  factsOfMachine(project, host.machine.home, (...asked) => {
    requireTrust(host);
    return gitWith(host.machine.env)(...asked);
  });

/** To be asked before a run that may be saved as a case, since the run may change it. */
export function stateBefore(configuration: Configuration, request: RunRequest, host: RunHost): Record<string, string> {
  requireTrust(host);
  return stateFor(request, configuration, host.machine);
}

const LIST_IGNORED = [
  'ls-files',
  '-z',
  '--others',
  '--ignored',
  '--directory',
  '--exclude-standard',
  '--exclude=node_modules',
];

/**
 * What a clone of the folder would lack: all that git ignores, and packages that were never committed. Outside a
 * repository, that is nothing. A repository's settings can make git start a program, so this needs trust.
 */
export function gitIgnored(folder: string, host: RunHost): string[] {
  requireTrust(host);
  const { env } = host.machine;
  const git = onPath('git', env);
  const listing =
    git && spawnSync(git, LIST_IGNORED, { cwd: folder, env, encoding: 'utf8', maxBuffer: Infinity }).stdout;
  return (listing ?? '').split('\0').flatMap(name => (name ? absolutePath(folder, name) : []));
}
