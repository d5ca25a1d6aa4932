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

/** How many of the latest calls a hook meets, and on how many of those no time is recorded for it. */
export interface Share {
  calls: number;
  unrecorded: number;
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

/** A hook's ordinary time. Without a debug log, only the unusual runs are recorded, so those cannot stand for it. */
function usualTime(runs: readonly Outcome[], tools: readonly string[], measured?: Measurement) {
  const onKind = runs.filter(({ matched }) => tools.includes(matched ?? ''));
  const relevant = onKind.length > 0 ? onKind : runs;
  const choices: [TimeSource, number | null | undefined][] = [
    ['recorded', timesOf(relevant.filter(({ loggedAs }) => loggedAs)).medianMs],
    ['measured', measured?.medianMs],
  ];
  return choices.flatMap(([basis, ms]) => (typeof ms === 'number' ? { basis, ms } : []))[0];
}

/** Works out the waits, remembering which hooks each call meets under one configuration. */
export function waitFinder(
  configuration: Configuration,
  places: Places,
  tryRegex: RegexTester,
): (timings: Timings) => { waits: Wait[]; shares: Map<string, Share> } {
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

  return ({ calls, runs, measured }) => {
    const byHook = groupBy(runs, ({ hookId }) => hookId);
    const shares = new Map<string, Share>();
    const runOn = (call: Call | undefined, hook: Hook) =>
      call?.toolUseId
        ? byHook.get(hook.id)?.find(run => run.toolUseId === call.toolUseId && run.session === call.session)
        : undefined;

    function count(call: Call): void {
      for (const hook of stagesOf(call).flat()) {
        const { calls: met = 0, unrecorded = 0 } = shares.get(hook.id) ?? {};
        shares.set(hook.id, {
          calls: met + 1,
          unrecorded: unrecorded + Number(typeof runOn(call, hook)?.durationMs !== 'number'),
        });
      }
    }

    function waitOn(kind: Wait['kind']): Wait {
      const tools = KINDS[kind];
      const latest = calls.filter(({ tool = '' }) => tools.includes(tool)).slice(0, LATEST_CALLS);
      latest.forEach(count);
      const usual = new Map(
        configuration.hooks.map(({ id }) => [id, usualTime(byHook.get(id) ?? [], tools, measured.get(id))]),
      );

      function waitOf(stages: Hook[][], call?: Call): Wait {
        function timeOf(hook: Hook) {
          const ms = runOn(call, hook)?.durationMs;
          return usual.get(hook.id) ?? (typeof ms === 'number' ? { basis: 'recorded' as const, ms } : undefined);
        }
        const hooks = stages.flat();
        return {
          kind,
          ms: sum(stages.map(stage => Math.max(0, ...stage.map(hook => timeOf(hook)?.ms ?? 0)))),
          bases: [...new Set(hooks.flatMap(hook => timeOf(hook)?.basis ?? []))],
          unknown: hooks.filter(hook => !timeOf(hook)).map(hook => ({ id: hook.id, name: safeText(hookName(hook)) })),
          hooks: hooks.length,
          calls: latest.length,
        };
      }

      const sorted = latest.map(call => waitOf(stagesOf(call), call)).sort((a, b) => a.ms - b.ms || a.hooks - b.hooks);
      // Of two in the middle, the lower, so that "at least" holds.
      return sorted[(sorted.length - 1) >> 1] ?? waitOf(awaitedBy({ tool_name: tools[0] }));
    }

    return { waits: [waitOn('Bash call'), waitOn('edit')], shares };
  };
}
