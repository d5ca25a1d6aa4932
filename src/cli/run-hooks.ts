import { existsSync } from 'node:fs';
import type { Configuration } from '../core/configuration/configuration';
import { handlerText } from '../core/configuration/hook';
import { measure } from '../core/history/cost/measurement';
import { isInside } from '../core/paths';
import type { CaseSeed } from '../core/running/cases/new-case';
import { sentenceFor, type ConfirmResult } from '../core/running/confirm/confirmation';
import { eventsOnTheWay } from '../core/running/confirm/scene';
import { inDefaultMode } from '../core/running/dry-run/call-rules';
import { defaultSample } from '../core/running/dry-run/default-sample';
import { mismatchOf } from '../core/running/dry-run/filters';
import { BadInput } from '../core/running/dry-run/payload';
import type { RunRequest } from '../core/running/dry-run/plan';
import { payloadFor, type Places } from '../core/running/dry-run/samples';
import { valueAt, type JsonObject } from '../core/spec/shape';
import { quote } from '../core/wording';
import { readConfiguration } from '../node/files/project-reader';
import { confirmInClaude, dryRun, dryRunner, runMany, stateBefore, type DryRun, type RunHost } from '../node/run/gate';
import { placesOn } from '../node/machine';
import { tryRegex } from '../node/regex';
import { inTemporaryFolder } from '../node/scratch';
import { announce } from './confirm';
import { unlessInterrupted } from './host';
import { sampleNamed, type RunArguments } from './run-arguments';
import type { Measured } from './run-report';

export interface Ran extends Pick<DryRun, 'report' | 'shown'> {
  places: Places;
  configuration: Configuration;
  state?: CaseSeed['state'];
}

/** The editor's choice for the event's first hook, unless the input says what to match, or the first sample fires a hook. */
function fittingSample(
  { event, input, joining }: RunArguments,
  configuration: Configuration,
  places: Places,
): JsonObject {
  if (input.tool_input || (event.matcher && event.matcher.field in input)) return {};
  const hooks = configuration.hooks.filter(
    ({ event: name, dropped, source }) =>
      name === event.name && !dropped && (!source.condition || joining.includes(source.path)),
  );
  const plain = payloadFor(event, input, places);
  if (hooks.some(hook => !mismatchOf(event, hook, plain, places, tryRegex))) return {};
  const { input: chosen } = defaultSample(event, hooks[0], places, tryRegex);
  // To match an `if`, a sample may name a real file, which a hook could change.
  const path = valueAt(chosen, 'tool_input.file_path');
  const isReal = typeof path === 'string' && !isInside(places.scratch, path) && existsSync(path);
  return hooks[0] && !isReal ? chosen : {};
}

function requestFor(asked: RunArguments, configuration: Configuration, places: Places): RunRequest {
  const { event, input, sample, joining, answer, anyway, only } = asked;
  const start =
    sample === undefined ? fittingSample(asked, configuration, places) : sampleNamed(event, sample, places).input;
  const answers = answer === undefined ? undefined : { '*': answer };
  const payload = { ...inDefaultMode(payloadFor(event, { ...start, ...input }, places), configuration), ...input };
  const limitedTo = only === undefined ? undefined : 'hooks';
  return { event: event.name, payload, with: joining, answers, despiteRules: anyway, limitedTo };
}

function configurationFor({ project, joining, event, only }: RunArguments, { machine }: RunHost): Configuration {
  const configuration = readConfiguration(project, machine, { also: joining });
  if (only === undefined) return configuration;
  const hooks = configuration.hooks.filter(({ written }) => handlerText(written).includes(only));
  if (!hooks.some(hook => hook.event === event.name))
    throw new BadInput(`--only is ${quote(only)}, and no ${event.name} hook holds that text.`);
  return { ...configuration, hooks };
}

/** Undefined after Ctrl+C. */
export function confirmed(program: string, asked: RunArguments, host: RunHost): Promise<ConfirmResult | undefined> {
  return inTemporaryFolder(async scratch => {
    const configuration = configurationFor(asked, host);
    const request = requestFor(asked, configuration, placesOn(host.machine, asked.project, scratch));
    const consent: RunHost['consent'] = (hooks, mods = []) => {
      const others = eventsOnTheWay(request);
      return announce(
        hooks.filter(({ event }) => others.includes(event)),
        mods,
      );
    };
    const observed = await confirmInClaude(program, configuration, request, {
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
    const places = placesOn(host.machine, project, scratch);
    const request = { ...requestFor(asked, configuration, places), trace: asked.trace };
    // Hooks that --only leaves out write state too.
    const everyHook = () => readConfiguration(project, host.machine, { also: asked.joining });
    const state = asked.caseName ? stateBefore(everyHook(), request, host) : undefined;
    const { report, shown } = await dryRun(configuration, request, { ...host, scratch });
    return { report, shown, places, configuration, state };
  });
}

/** The first run counts as one of them, unless it was traced. */
export async function repeated(count: number, asked: RunArguments, first: Ran, host: RunHost): Promise<Measured> {
  const { configuration, places } = first;
  const prepare = (_: unknown, scratch: string) => ({
    configuration,
    request: requestFor(asked, configuration, { ...places, scratch }),
  });
  const done = asked.trace ? [] : [first.report];
  const later = await runMany(
    { inputs: Array.from({ length: count - done.length }), prepare, executor: dryRunner },
    host,
  );
  const reports = [...done, ...later.flatMap(run => ('result' in run ? run.result.report : []))];
  return { runs: reports.length, ...measure(reports, configuration.hooks) };
}
