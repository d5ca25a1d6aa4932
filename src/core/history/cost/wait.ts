import type { Configuration } from '../../configuration/configuration';
import { hookName, inBackground, type Hook } from '../../configuration/hook';
import type { RegexTester } from '../../configuration/matching/matcher';
import { groupBy } from '../../group-by';
import { preparePayload } from '../../running/dry-run/payload';
import { planRun } from '../../running/dry-run/plan';
import { payloadFor, type Places } from '../../running/dry-run/samples';
import { eventNamed, isToolEvent } from '../../spec/events';
import type { JsonObject } from '../../spec/shape';
import { EDITING_TOOLS } from '../../spec/tools';
import type { Call } from '../call';
import { safeText, type Outcome } from '../outcomes/outcome';
import { sum, timesOf } from '../outcomes/statistics';
import type { Measurement } from './measurement';

export type TimeSource = 'recorded' | 'measured';

/** What today's hooks add to a typical call of one kind. */
export interface Wait {
  kind: keyof typeof KINDS;
  ms: number;
  /** Where the times come from. */
  bases: TimeSource[];
  /** The hooks on that call whose time is not known, so that the wait is at least `ms`. */
  unknown: { id: string; name: string }[];
  /** How many hooks the call waits for. */
  hooks: number;
  /** How many real calls it is the median of. With none, it is the sample's. */
  calls: number;
}

export interface Timings {
  /** Newest first. */
  calls: readonly Call[];
  runs: readonly (Outcome & { hookId?: string })[];
  measured: ReadonlyMap<string, Measurement>;
}

const KINDS = { 'Bash call': ['Bash'], edit: EDITING_TOOLS };
/** What a call meets when it succeeds with no permission prompt. */
const EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolBatch'];
const LATEST_CALLS = 25;

/** Without a debug log, only the runs that printed something are recorded, so a measurement outranks those. */
function timeOf(runs: readonly Outcome[], tools: readonly string[], measured?: Measurement) {
  const onKind = runs.filter(({ matched }) => tools.includes(matched ?? ''));
  const relevant = onKind.length > 0 ? onKind : runs;
  const choices: [TimeSource, number | null | undefined][] = [
    ['recorded', timesOf(relevant.filter(({ loggedAs }) => loggedAs)).medianMs],
    ['measured', measured?.medianMs],
    ['recorded', timesOf(relevant).medianMs],
  ];
  return choices.flatMap(([basis, ms]) => (typeof ms === 'number' ? { basis, ms } : []))[0];
}

/** Works out the waits, remembering which hooks each call meets under one configuration. */
export function waitFinder(
  configuration: Configuration,
  places: Places,
  tryRegex: RegexTester,
): (timings: Timings) => Wait[] {
  const known = new WeakMap<Call, Hook[][]>();

  /** For each event in turn, the hooks that run side by side. */
  function awaitedBy(fields: JsonObject): Hook[][] {
    return EVENTS.flatMap(name => eventNamed(name) ?? []).map(event => {
      const payload = preparePayload(event, payloadFor(event, isToolEvent(event) ? fields : {}, places), places);
      const { steps } = planRun(event, configuration, { event: event.name, payload }, places, tryRegex);
      return steps.flatMap(({ hook, skipped }) => (skipped || inBackground(hook) ? [] : hook));
    });
  }

  function stagesOf(call: Call): Hook[][] {
    const stages = known.get(call) ?? awaitedBy({ ...call.matchable, cwd: call.cwd });
    known.set(call, stages);
    return stages;
  }

  function waitOn(kind: Wait['kind'], { calls, runs, measured }: Timings): Wait {
    const tools = KINDS[kind];
    const latest = calls.filter(({ tool = '' }) => tools.includes(tool)).slice(0, LATEST_CALLS);
    const paths = latest.length > 0 ? latest.map(stagesOf) : [awaitedBy({ tool_name: tools[0] })];
    const byHook = groupBy(runs, ({ hookId }) => hookId);
    const met = [...new Set(paths.flat(2))];
    const times = new Map(met.map(hook => [hook, timeOf(byHook.get(hook.id) ?? [], tools, measured.get(hook.id))]));
    const waits = paths.map(stages => ({
      hooks: stages.flat(),
      ms: sum(stages.map(hooks => Math.max(0, ...hooks.map(hook => times.get(hook)?.ms ?? 0)))),
    }));
    const sorted = waits.sort((a, b) => a.ms - b.ms || a.hooks.length - b.hooks.length);
    const { ms = 0, hooks = [] } = sorted[sorted.length >> 1] ?? {};
    return {
      kind,
      ms,
      bases: [...new Set(hooks.flatMap(hook => times.get(hook)?.basis ?? []))],
      unknown: hooks.filter(hook => !times.get(hook)).map(hook => ({ id: hook.id, name: safeText(hookName(hook)) })),
      hooks: hooks.length,
      calls: latest.length,
    };
  }

  return timings => [waitOn('Bash call', timings), waitOn('edit', timings)];
}
