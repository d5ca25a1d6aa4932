import {
  deployWarnings,
  gateBlueprint,
  proofName,
  trialWarnings,
  type Contract,
} from '../../../core/editing/recipes/stop-gate';
import { trialJob } from '../../../core/editing/recipes/trial';
import { eventNamed } from '../../../core/spec/events';
import { installationIn } from '../../../node/recipes/prepare';
import { dryRunner, RunRefused } from '../../../node/run/gate';
import { cancellable } from '../../running/cancellable';
import { consentTo, runHost } from '../../running/run-host';
import { runLogged } from '../../running/run-logged';
import type { Services } from '../../services';

/** Runs the gate once, as it would be installed, and gives what is worth a warning. */
export async function tryGate(services: Services, project: string, contract: Contract): Promise<string[]> {
  const blueprint = gateBlueprint(contract);
  const event = eventNamed(blueprint.event);
  const deploys = deployWarnings(contract);
  if (deploys.length > 0 || !event) return [...deploys, 'For that reason, no proof was tried.'];

  const configuration = await services.server.request('hookwright/configuration', { project });
  const { home } = services.machine;
  // The proofs are what the person needs to see, more than the script that runs them.
  const consent = () => consentTo(services, contract.proofs.map(proofName));
  try {
    const [run] = await cancellable('Trying the proofs', signal =>
      runLogged(
        'Stop gate trial',
        {
          inputs: [installationIn(project, blueprint, services.context.extensionPath)],
          prepare: (installation, scratch) => trialJob(installation, event, configuration, { project, home, scratch }),
          executor: dryRunner,
        },
        { ...runHost(services, signal), consent },
      ),
    );
    if (!run) return ['The proofs were not tried to the end.'];
    if ('error' in run) return [`The proofs were not tried. ${run.error}`];
    const warnings = run.result.report.handlers.flatMap(({ counts, why, stderr, durationMs }) => [
      ...(counts ? [] : [`Claude Code would not run this gate. ${why}`]),
      ...trialWarnings(contract, stderr, durationMs ?? 0),
    ]);
    return run.result.shown(warnings);
  } catch (error) {
    if (error instanceof RunRefused) return [`The proofs were not tried. ${error.message}`];
    throw error;
  }
}
