import type { Configuration } from '../../../core/configuration/configuration';
import type { Hook } from '../../../core/configuration/hook';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import { PRETEND, verifyStop, type Verification } from '../../../core/running/dry-run/verify-stop';
import { scriptsOf } from '../../../core/configuration/commands/scripts';
import { readContent } from '../../../node/files/read-content';
import { dryRun, type DryRun, type ScratchHost } from '../../../node/run/gate';

/** The pass that says most, to be shown in full, and the conclusion from all of them. */
export interface VerifiedRun extends DryRun {
  verification: Verification;
  /** The variables that the pass was given. */
  env: Record<string, string>;
  /** The conclusion from the same passes, had the models and MCP tools answered so. */
  verifyWithAnswers(answers: RunRequest['answers']): Promise<Verification>;
}

type Pass = DryRun & Pick<VerifiedRun, 'env'>;

/** Verifies one Stop hook, or all of the event's. */
export async function verify(
  configuration: Configuration,
  hook: Hook | undefined,
  request: RunRequest,
  host: ScratchHost,
): Promise<VerifiedRun> {
  const scripts = hook ? scriptsOf(hook, { project: configuration.project, home: host.machine.home }) : [];
  const isBuiltGate = scripts.some(({ path }) => readContent(path)?.text.includes(PRETEND));
  // A hook may count its blocks by session.
  const session_id = crypto.randomUUID();
  const runs: Pass[] = [];
  const verification = await verifyStop(async (stop_hook_active, env) => {
    const payload = { ...request.payload, session_id, stop_hook_active };
    const run = await dryRun(configuration, { ...request, env, payload }, host);
    runs.push({ ...run, env });
    return run.report;
  }, isBuiltGate);

  const verifyWithAnswers = (answers: RunRequest['answers']) => {
    const replay = [...runs];
    return verifyStop(() => Promise.resolve((replay.shift() as DryRun).withAnswers(answers)), isBuiltGate);
  };
  return { ...(runs[verification.telling] as Pass), verification, verifyWithAnswers };
}
