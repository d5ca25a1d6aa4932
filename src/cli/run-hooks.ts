import type { Configuration } from '../core/configuration/configuration';
import { measure } from '../core/history/cost/measurement';
import { sentenceFor, type ConfirmResult } from '../core/running/confirm/confirmation';
import { eventsOnTheWay } from '../core/running/confirm/scene';
import { BadInput } from '../core/running/dry-run/payload';
import type { RunRequest } from '../core/running/dry-run/plan';
import { payloadFor, type Places } from '../core/running/dry-run/samples';
import { readConfiguration } from '../node/files/project-reader';
import { confirmInClaude, dryRun, dryRunner, runMany, type DryRun, type RunHost } from '../node/run/gate';
import { inTemporaryFolder } from '../node/scratch';
import { announce } from './confirm';
import { unlessInterrupted } from './host';
import { sampleNamed, type RunArguments } from './run-arguments';
import type { Measured } from './run-report';

export interface Ran extends Pick<DryRun, 'report' | 'shown'> {
  places: Places;
  configuration: Configuration;
}

function requestFor({ event, input, sample, joining, answer }: RunArguments, places: Places): RunRequest {
  const start = sample === undefined ? {} : sampleNamed(event, sample, places).input;
  const answers = answer === undefined ? undefined : { '*': answer };
  return { event: event.name, payload: payloadFor(event, { ...start, ...input }, places), with: joining, answers };
}

const configurationFor = ({ project, joining }: RunArguments, { machine }: RunHost) =>
  readConfiguration(project, machine, { also: joining });

/** Undefined after Ctrl+C. */
export function confirmed(program: string, asked: RunArguments, host: RunHost): Promise<ConfirmResult | undefined> {
  return inTemporaryFolder(async scratch => {
    const request = requestFor(asked, { project: asked.project, home: host.machine.home, scratch });
    const consent: RunHost['consent'] = (hooks, mods = []) => {
      const others = eventsOnTheWay(request, mods);
      return announce(
        hooks.filter(({ event }) => others.includes(event)),
        mods,
      );
    };
    const observed = await confirmInClaude(program, configurationFor(asked, host), request, {
      ...host,
      scratch,
      consent,
    });
    if (observed.refused) throw new BadInput(sentenceFor(request.event, observed));
    return observed;
  }).catch(unlessInterrupted(host));
}

export function runOnce(asked: RunArguments, host: RunHost): Promise<Ran> {
  const { project } = asked;
  const configuration = configurationFor(asked, host);
  return inTemporaryFolder(async scratch => {
    const places = { project, home: host.machine.home, scratch };
    const { report, shown } = await dryRun(configuration, requestFor(asked, places), { ...host, scratch });
    return { report, shown, places, configuration };
  });
}

/** The first run counts as one of them. */
export async function repeated(count: number, asked: RunArguments, first: Ran, host: RunHost): Promise<Measured> {
  const { configuration, places } = first;
  const prepare = (_: unknown, scratch: string) => ({
    configuration,
    request: requestFor(asked, { ...places, scratch }),
  });
  const later = await runMany({ inputs: Array.from({ length: count - 1 }), prepare, executor: dryRunner }, host);
  const reports = [first.report, ...later.flatMap(run => ('result' in run ? run.result.report : []))];
  return { runs: reports.length, ...measure(reports, configuration.hooks) };
}
