// The one way to run hooks. Nothing here starts anything before trust and consent are checked.
import type { Configuration } from '../../core/configuration/configuration';
import type { RunRequest } from '../../core/running/dry-run/plan';
import type { ConfirmResult } from '../../core/running/confirm/confirmation';
import { askModel, type ModelCall } from './ask-model';
import { inheritedEnv } from './attempt';
import { confirmRunner } from './claude/confirm-runner';
import { versionOf } from './claude/version';
import { dryRunner, type DryRun } from './dry-runner';
import { requireTrust, type RunHost } from './permission';
import { runOne, type Executor } from './run-one';

export { startedByAll } from './claude/loading';
export { dryRunner, type DryRun } from './dry-runner';
export { gitIgnored } from './git-ignored';
export { RunRefused, type RunHost } from './permission';
export { runProbe } from './probe';
export { runMany, type Batch, type FinishedRun } from './run-many';

/** For runs that share a scratch folder, so that one input can be edited and run again. */
export type ScratchHost = RunHost & { scratch: string };

export function dryRun(configuration: Configuration, request: RunRequest, host: ScratchHost): Promise<DryRun> {
  return runOne({ configuration, request }, host.scratch, dryRunner, host);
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
