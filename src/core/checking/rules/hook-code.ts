import { withLoopWarning } from '../../configuration/advice';
import { nodeAt, scriptsOf, spanAt, type At } from '../../configuration/commands/invocations';
import type { Hook } from '../../configuration/hook';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import { parseMatcher } from '../../configuration/matching/matcher';
import type { Span } from '../../configuration/tree';
import { groupBy } from '../../group-by';
import { memoize } from '../../memo';
import type { EventSpec } from '../../spec/event-spec';
import { eventNamed } from '../../spec/events';
import type { CommandHandler } from '../../spec/handlers';
import { own } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { placeWithin, type Place, type Unit } from '../code/place';
import type { MeteredReading } from '../code/read-hook';
import type { CodeEdit, Reading } from '../code/reading';
import type { Readings } from '../code/readings';
import { setting, type Fix, type FixLabel, type Hit, type Rule, type RuleContext } from './rule';
import { hasOwnLimit } from './scripts/own-limit';

type Offer = FixLabel & { edit: CodeEdit | undefined };

export interface Served {
  events: ReadonlySet<string>;
  /** The tools that the matchers take, where the inputs of all are known. */
  tools?: string[];
}

/** All the code that one hook runs: its own command line, and the scripts to which that leads. */
export interface HookCode {
  site: HookSite;
  handler: CommandHandler;
  event: EventSpec;
  reading: MeteredReading;
  /** It serves this event alone, so all that it does is meant for this event. */
  dedicated: boolean;
  /** What the hooks that lead to a script serve, this one included. By default, to its main script. */
  served(path?: string): Served;
  /** A finding at a place in the code, wherever that is kept. */
  hit(at: Place, message: string, fix?: Offer): Hit;
}

/** A fix that replaces part of the hook's command or of one of its arguments. */
export function replacing(site: HookSite, at: At, text: string, label: FixLabel): Fix {
  const node = nodeAt(site, at);
  const old = String(node.value);
  return setting(node, old.slice(0, at.start) + text + old.slice(at.end), label);
}

function hitMaker(file: HookFile, site: HookSite): HookCode['hit'] {
  const inHook = ({ file: { arg }, start, end }: Place): At => ({ arg, start, end });
  function fixOf({ edit, ...label }: Offer, at: Place): Fix | undefined {
    if (!edit || edit.inexact || edit.file !== at.file) return undefined;
    const { start, end, text } = edit;
    const { path } = edit.file;
    const edits = [...(edit.import ? [edit.import] : []), { start, end, text }];
    return path ? { ...label, file: path, edits } : replacing(site, inHook(edit), text, label);
  }
  return (at, message, offer) => {
    const { path, text } = at.file;
    const fix = offer && fixOf(offer, at);
    return path
      ? { span: at, message, fix, script: { path, text, site } }
      : { span: spanAt(file, site, inHook(at)), message, fix };
  };
}

/** The hooks that lead to each script. */
export function usersOfScripts(files: readonly HookFile[], readings: Readings): Map<string, Hook[]> {
  const uses = files.flatMap(({ sites }) =>
    sites.flatMap(({ hook }) => {
      const { units = [], overLimit } = readings.find(hook) ?? {};
      // A hook that was not read still shares the script that it names.
      const named = overLimit ? scriptsOf(hook, readings.places).map(({ path }) => path) : [];
      return [...named, ...units.flatMap(({ whole }) => whole.file.path ?? [])].map(path => ({ path, hook }));
    }),
  );
  return new Map([...groupBy(uses, ({ path }) => path)].map(([path, group]) => [path, group.map(({ hook }) => hook)]));
}

/** The script that does the hook's work: what a wrapper goes on to start, or else the first. */
const mainScript = ({ units }: Reading) =>
  units.findLast(({ start }) => start === 'direct' || start === 'handed')?.whole.file.path;

/** Worked out once for a script, since each of its hooks asks. */
export const servedBy = memoize((hooks: readonly Hook[]): Served => {
  const matchers = hooks.map(({ matcher }) => parseMatcher(matcher, { tools: true }));
  const names = matchers.flatMap(matcher => (matcher.kind === 'names' ? matcher.names : '*'));
  const tools = [...new Set(names)].filter(tool => tool !== 'MultiEdit');
  return {
    events: new Set(hooks.map(({ event }) => event)),
    tools: tools.length > 0 && tools.every(tool => own(TOOL_INPUTS, tool)) ? tools : undefined,
  };
}, new WeakMap());

/** The code of each command hook in the file, as far as it can be read. */
export const codeOf = memoize(findCode, new WeakMap());

function findCode({ file, readings, scriptUsers }: RuleContext): HookCode[] {
  return file.sites.flatMap((site): HookCode | [] => {
    const { handler } = site.hook;
    const event = eventNamed(site.hook.event);
    if (handler?.type !== 'command' || !event) return [];
    const reading = readings.of(site.hook, handler);
    const served = (path = mainScript(reading)) => servedBy(scriptUsers.get(path ?? '') ?? [site.hook]);
    const { events } = served();
    const dedicated = events.size === 1 && events.has(event.name) && !reading.live.includes('hook_event_name');
    return { site, handler, event, reading, dedicated, served, hit: hitMaker(file, site) };
  });
}

/** The check of a rule that looks at the code of each command hook by itself. */
export function eachCode(find: (code: HookCode, context: RuleContext) => Hit | Hit[]): Rule['check'] {
  return context => codeOf(context).flatMap(code => find(code, context));
}

/** A piece of a hook's code that a shell reads, for the rules on its syntax. */
export interface ShellText extends Unit {
  code: HookCode;
  place: (span: Span) => Place;
}

export const shellTextsOf = (context: RuleContext): ShellText[] =>
  codeOf(context).flatMap(code =>
    code.reading.units
      .filter(({ language }) => language === 'sh' || language === 'bash')
      .map(unit => ({ ...unit, code, place: (span: Span) => placeWithin(unit, span) })),
  );

/** Whether exit 2 does something on this hook's event, and Claude Code waits for it. */
export const heedsExit2 = ({ event, handler }: HookCode): boolean =>
  event.exit2 !== 'ignored' && (!handler.async || !!handler.asyncRewake);

/** Whether a block by this hook would send Claude back again and again. */
export function wouldLoop({ event, handler, reading }: HookCode): boolean {
  if (!event.loops) return false;
  const code = `${reading.live}\n${handler.command}`;
  return !/stop_?hook_?active/i.test(code) && !hasOwnLimit(code);
}

/** For a finding whose remedy brings a block into effect. Where that would loop, a warning replaces the fix. */
export const unlessItLoops = (code: HookCode, hit: Hit): Hit =>
  wouldLoop(code) ? { ...hit, message: withLoopWarning(code.event, hit.message), fix: undefined } : hit;
