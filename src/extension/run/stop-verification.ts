import type { Configuration } from '../../core/config/configuration';
import type { Hook } from '../../core/config/hook';
import type { RunRequest } from '../../core/dry-run/plan';
import { PRETEND, verifyStop, type Verification } from '../../core/dry-run/verify-stop';
import { scriptsOf } from '../../core/shell/scripts';
import { readContent } from '../../node/files/read-content';
import { dryRun, type DryRun, type ScratchHost } from '../../node/run/gate';

/** Verifies one Stop hook, or all of the event's. Also gives the run that says most, to be shown in full. */
export async function verify(
  configuration: Configuration,
  hook: Hook | undefined,
  request: RunRequest,
  host: ScratchHost,
): Promise<DryRun & { verification: Verification }> {
  const scripts = hook ? scriptsOf(hook, { project: configuration.project, home: host.machine.home }) : [];
  const isBuiltGate = scripts.some(({ path }) => readContent(path)?.text.includes(PRETEND));
  // A hook may count its blocks by session.
  const session_id = crypto.randomUUID();
  const runs: DryRun[] = [];
  const verification = await verifyStop(async (stop_hook_active, env) => {
    const run = await dryRun(
      configuration,
      { ...request, env, payload: { ...request.payload, session_id, stop_hook_active } },
      host,
    );
    runs.push(run);
    return run.report;
  }, isBuiltGate);
  return { ...(runs[isBuiltGate ? 1 : 0] as DryRun), verification };
}
