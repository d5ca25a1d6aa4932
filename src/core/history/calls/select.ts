import type { Configuration } from '../../configuration/configuration';
import { handlerText, type Hook, type Source } from '../../configuration/hook';
import type { RegexTester } from '../../configuration/matching/matcher';
import { mismatchOf, type Mismatch } from '../../running/dry-run/filters';
import { preparePayload } from '../../running/dry-run/payload';
import { planRun } from '../../running/dry-run/plan';
import type { Places } from '../../running/dry-run/samples';
import type { EventSpec } from '../../spec/event-spec';
import { eventNamed, isToolEvent } from '../../spec/events';
import { eventsOf, whyNotReached, type Call } from '../call';
import { loadedAs, whyNotLoaded, type OtherStart } from './elsewhere';
import { widened, wideningsFor, type Widening } from './near-miss';

/** Today's settings, and what else is needed to hold calls against them. */
export interface Today {
  configuration: Configuration;
  places: Places;
  tryRegex: RegexTester;
  /** By a hook file's path: when it last changed, and the name that its frontmatter gives the skill or agent. */
  files: ReadonlyMap<string, { modified: number; name?: string }>;
  /** By folder. */
  otherStarts: ReadonlyMap<string | undefined, OtherStart>;
}

/** What today's settings make of one hook on one call. */
export interface Selection {
  hook: Hook;
  /** Why it would not run. */
  skipped?: string;
  /** Where that is one of its filters. */
  mismatch?: Mismatch;
  /** Where that is a skill, an agent or a plugin that was not in use. */
  inactive: boolean;
  /** Where that is only that the session started in a folder that does not load it. */
  notLoaded: boolean;
  /** Where that is only that the call failed. */
  callFailed: boolean;
  /** Its filters fit the call, though something else may have kept it from running. */
  fits: boolean;
  /** It was plainly not meant for this call. */
  unrelated: boolean;
  widening?: Widening;
}

function isActive({ scope, name, path, condition }: Source, call: Call, { files }: Today): boolean {
  // A plugin's skill goes by "plugin:skill".
  const isNamed = (used = '') => [name, files.get(path)?.name].includes(used.replace(/.*:/, ''));
  if (scope === 'agent') return isNamed(call.agentType);
  return scope === 'skill' ? !!call.partial || call.skills.some(isNamed) : !condition;
}

export function whyInactive({ scope, condition }: Source, call: Call, calls = 'this call'): string {
  const here = call.agent ? 'this subagent' : 'this session';
  const reason = { skill: `, which had not happened in ${here}`, agent: `, and that agent did not make ${calls}` };
  return `It applies only ${condition}${scope === 'skill' || scope === 'agent' ? reason[scope] : ''}.`;
}

function selectOn(event: EventSpec, call: Call, today: Today): Selection[] {
  const { configuration, places, tryRegex } = today;
  const hooks = configuration.hooks.filter(hook => hook.event === event.name);
  if (hooks.length === 0) return [];
  const fields = { ...call.matchable, cwd: call.cwd };
  const payload = isToolEvent(event) ? preparePayload(event, fields, places) : fields;
  const active = hooks.map(({ source }) => source).filter(source => isActive(source, call, today));
  const request = { event: event.name, payload, with: active.map(({ path }) => path) };
  const start = today.otherStarts.get(call.startedIn);
  const unloaded = hooks.filter(hook => !loadedAs(hook, start));
  const inSession = {
    ...configuration,
    hooks: configuration.hooks.filter(hook => !unloaded.includes(hook)),
    policy: start?.configuration?.policy ?? configuration.policy,
  };
  const { steps } = planRun(event, inSession, request, places, tryRegex);
  const unreached = whyNotReached(event.name, call);
  // A hook that waits for a rare event is no news on each ordinary call.
  const isUsual = !unreached || event.name === 'PostToolUse' || event.name === 'PreToolUse';
  const passes = (hook: Hook) => !mismatchOf(event, hook, payload, places, tryRegex);

  const running = steps.filter(({ skipped }) => !skipped).map(({ hook }) => handlerText(hook.written));

  return hooks.map(hook => {
    const step = steps.find(other => other.hook === hook);
    const absent = start && unloaded.includes(hook) ? whyNotLoaded(hook, start, places.project) : undefined;
    const planned = step ? step.skipped : (absent ?? hook.dropped ?? whyInactive(hook.source, call));
    const fits = !planned || passes(hook);
    const hasCopyThatRuns = running.includes(handlerText(hook.written));
    const widening =
      fits || unreached || absent || hasCopyThatRuns
        ? undefined
        : wideningsFor(event, hook, payload).find(change => passes(widened(hook, change)));
    const isSameTool = fits || !!widening || passes({ ...hook, written: {} });
    return {
      hook,
      skipped: planned ?? unreached,
      mismatch: step?.mismatch,
      inactive: !step && !hook.dropped && !absent,
      notLoaded: !!absent && fits && !unreached,
      callFailed: !planned && event.name === 'PostToolUse' && call.ending?.kind === 'failed',
      fits,
      widening,
      unrelated: !isUsual || !isSameTool || (!step && !fits),
    };
  });
}

/** Every hook of the call's events, in the order of those. */
export const selectHooks = (call: Call, today: Today): Selection[] =>
  eventsOf(call).flatMap(name => {
    const event = eventNamed(name);
    return event ? selectOn(event, call, today) : [];
  });

/** It would have run, had the call not failed or had its filters been a little wider. */
export const isNearMiss = ({ callFailed, widening }: Selection): boolean => !!widening || callFailed;
