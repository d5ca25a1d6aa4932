// The one way to run hooks. Nothing here starts anything before trust and consent are checked.
import type { Configuration } from '../../core/config/configuration';
import type { RunRequest } from '../../core/dry-run/plan';
import { askModel, type ModelCall } from './ask-model';
import { inheritedEnv } from './attempt';
import { dryRunner, type DryRun } from './dry-runner';
import { requireTrust, type RunHost } from './permission';
import { runOne } from './run-one';

export { dryRunner, type DryRun } from './dry-runner';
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
