import { handlerText, hookName, inBackground, type Hook } from '../../configuration/hook';
import { mismatchOf } from '../../running/dry-run/filters';
import { handlerEffect } from '../../running/dry-run/handler-effect';
import { nearMisses } from '../../running/dry-run/near-misses';
import type { Places } from '../../running/dry-run/samples';
import { groupBy } from '../../group-by';
import type { RegexTester } from '../../configuration/matching/matcher';
import { eventNamed } from '../../spec/events';
import type { Handler } from '../../spec/handlers';
import { own } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { MASK } from '../../secrets';
import { safeText, type Outcome } from './outcome';

export interface Attribution {
  /** Set only when the transcript leaves no doubt. */
  hook?: Hook;
  /** The hooks that could have caused it, as they are now. */
  candidates: Hook[];
}

function namesOf({ written, source }: Hook): string[] {
  const text = handlerText(written);
  return [
    text,
    written.statusMessage,
    source.plugin && text.replaceAll('${CLAUDE_PLUGIN_ROOT}', source.plugin.root),
  ].map(safeText);
}

/** What today's settings add when the transcript and the debug log are compared. */
export interface KnownHooks {
  has(name: string): boolean;
  /** Whether two names may stand for one hook. */
  isSame(one: string, other: string): boolean;
  /** Whether the event has hooks, and only of the kind whose runs the debug log tells. */
  hasOnlyCommands(event: string): boolean;
}

export function knownHooks(hooks: readonly Hook[]): KnownHooks {
  const known = hooks.map(namesOf);
  const byEvent = groupBy(hooks, ({ event }) => event);
  return {
    has: name => known.some(names => names.includes(name)),
    isSame: (one, other) => one === other || known.some(names => names.includes(one) && names.includes(other)),
    hasOnlyCommands: event => !!byEvent.get(event)?.every(({ written }) => written.type === 'command'),
  };
}

/** Finds the hooks behind outcomes, remembering the answers for one configuration. */
export function attributor(
  hooks: readonly Hook[],
  places: Places,
  tryRegex: RegexTester,
): (outcome: Outcome) => Attribution {
  const loaded = hooks.filter(hook => !hook.dropped).map(hook => ({ hook, names: namesOf(hook) }));
  const known = new Map<string, Attribution>();

  function find({ event: name, command, matched, input, cwd, background }: Outcome): Attribution {
    const event = eventNamed(name);
    const named = loaded.filter(({ hook, names }) => hook.event === name && (!command || names.includes(command)));
    const field = own(TOOL_INPUTS, matched ?? '')?.required[0];
    const hasInput = field && input && !input.endsWith('…') && !input.includes(MASK);
    const payload = { cwd, [event?.matcher?.field ?? '']: matched, tool_input: hasInput && { [field]: input } };
    const fires = (hook: Hook) =>
      !event || !mismatchOf(event, hasInput ? hook : { ...hook, written: {} }, payload, places, tryRegex);
    const candidates = named
      .map(({ hook }) => hook)
      .filter(hook => (command && named.length === 1) || (fires(hook) && !!background === inBackground(hook)));
    return { hook: command && candidates.length === 1 ? candidates[0] : undefined, candidates };
  }

  return outcome => {
    const key = JSON.stringify([outcome.event, outcome.command, outcome.matched, outcome.input, outcome.background]);
    const attribution = known.get(key) ?? find(outcome);
    known.set(key, attribution);
    return attribution;
  };
}

export function outcomeName({ command }: Outcome, hook: Hook | undefined): string | undefined {
  return hook ? safeText(hookName(hook)) : command ? hookName({ written: { command } }) : undefined;
}

/** Tells apart endings that the transcript writes alike, by the kind of hook. */
export function corrected(outcome: Outcome, hook: Hook | undefined): Outcome {
  if (!hook) return outcome;
  // A model's "no" is written like an exit 2.
  if (hook.written.type !== 'command' && outcome.exitCode === 2) return { ...outcome, exitCode: null, stderr: '' };
  // A Stop summary lists every hook that was started, and gives a time to those that answered.
  const isOnlyListed =
    outcome.result === 'ok' && outcome.durationMs === null && outcome.exitCode === null && !outcome.message;
  if (!isOnlyListed || !eventNamed(outcome.event)?.loops) return outcome;
  if (hook.written.type === 'agent') return { ...outcome, result: 'error', message: 'The agent gave no answer' };
  return inBackground(hook) ? { ...outcome, background: true, message: 'Started in the background' } : outcome;
}

/** What a dry run would say of a hook that ended this way. */
export function explain(outcome: Outcome, hook: Hook | undefined): string[] {
  const { command, result, exitCode, stdout, stderr, durationMs, timeoutMs, background, failedClosed } = outcome;
  if (outcome.logOnly) return outcome.unsure ? [outcome.message] : [];
  const event = eventNamed(outcome.event);
  if (!event || (exitCode === null && result !== 'timeout') || stdout.endsWith('…')) return [];
  const ran: Handler = {
    type: 'command',
    command: command ?? '',
    async: background,
    onFailure: failedClosed && exitCode !== 2 ? 'block' : undefined,
    timeout: timeoutMs ? timeoutMs / 1000 : hook?.handler?.timeout,
  };
  const ending = result === 'timeout' ? 'timeout' : 'finished';
  const execution = { ending, exitCode: exitCode ?? undefined, stdout, stderr, durationMs: durationMs ?? 0 } as const;
  return nearMisses(
    event,
    ran,
    outcomeName(outcome, hook) ?? 'The hook',
    execution,
    handlerEffect(event, ran, execution),
  );
}
