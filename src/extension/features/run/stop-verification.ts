import type { Configuration } from '../../../core/configuration/configuration';
import { hookName } from '../../../core/configuration/hook';
import { planRun, type RunRequest } from '../../../core/running/dry-run/plan';
import { PRETEND, verifyStop, type RunPass, type Verification } from '../../../core/running/dry-run/verify-stop';
import type { EventSpec } from '../../../core/spec/event-spec';
import { all } from '../../../core/wording';
import { isBuiltGate } from '../../../node/cases/lasting';
import { tryRegex } from '../../../node/regex';
import { dryRun, type DryRun, type ScratchHost } from '../../../node/run/gate';

/** The pass that says most, to be shown in full, and the conclusion from all of them. */
export interface VerifiedRun extends DryRun {
  verification: Verification;
  /** What that pass was given, but for the session id that was made up for it. */
  pass: Pick<RunRequest, 'env' | 'payload'>;
  /** The conclusion from the same passes, had the models and MCP tools answered so. */
  verifyWithAnswers(answers: RunRequest['answers']): Promise<Verification>;
}

type Pass = DryRun & Pick<VerifiedRun, 'pass'>;

/** Verifies one Stop hook, or all of the event's. No built gate runs a proof. */
export async function verify(
  event: EventSpec,
  configuration: Configuration,
  request: RunRequest,
  host: ScratchHost,
): Promise<VerifiedRun> {
  const places = { project: configuration.project, home: host.machine.home, scratch: host.scratch };
  const { steps } = planRun(event, configuration, request, places, tryRegex);
  const firing = steps.flatMap(({ hook, skipped }) => (skipped ? [] : hook));
  const gates = firing.filter(hook => isBuiltGate(hook, places));

  /** Beside other hooks, a gate stays out of the way, so that the passes show what those do. */
  async function conclude(run: RunPass): Promise<Verification> {
    if (gates.length === 0 || gates.length === firing.length) return verifyStop(run, gates.length > 0);
    const { details = [], ...verification } = await verifyStop(active => run(active, { [PRETEND]: 'passed' }), false);
    const pretended = `The proofs of ${all(gates.map(hookName))} were not run, and count as passed. Verify a gate alone to see it block.`;
    return { ...verification, details: [...details, pretended] };
  }

  // A hook may count its blocks by session.
  const session_id = crypto.randomUUID();
  const runs: Pass[] = [];
  const verification = await conclude(async (stop_hook_active, env) => {
    const payload = { ...request.payload, stop_hook_active };
    const run = await dryRun(configuration, { ...request, env, payload: { ...payload, session_id } }, host);
    runs.push({ ...run, pass: { env, payload } });
    return run.report;
  });

  const verifyWithAnswers = (answers: RunRequest['answers']) => {
    const replay = [...runs];
    return conclude(() => Promise.resolve((replay.shift() as DryRun).withAnswers(answers)));
  };
  return { ...(runs[verification.telling] as Pass), verification, verifyWithAnswers };
}
