import { eventNamed } from '../../src/core/spec/events';
import { HANDLERS, isHandlerType, type HandlerType } from '../../src/core/spec/handlers';
import type { JsonObject } from '../../src/core/spec/shape';
import type { Draft, FormRequest, HookRow, Overview } from '../../src/protocol/sidebar-view';

export const draftOf = ({ file, event, matcher, handler }: HookRow): Draft => ({ file, event, matcher, handler });

export function firstDraft(
  { event = 'PreToolUse', mode }: FormRequest,
  row: HookRow | undefined,
  { destinations }: Overview,
): Draft {
  const fileOf = (wanted: string) => destinations.find(({ scope }) => scope === wanted)?.file;
  const usual = fileOf('project') ?? fileOf('user') ?? '';
  if (!row) return { file: usual, event, matcher: '', handler: { type: 'command' } };
  if (mode !== 'copy') return draftOf(row);
  const home = destinations.find(({ file }) => file === row.home);
  return { ...draftOf(row), file: home?.file ?? usual, event: row.listedUnder };
}

/** An undefined value takes the field out. */
export function withField(draft: Draft, name: string, value: unknown): Draft {
  const fields = Object.entries({ ...draft.handler, [name]: value }).filter(([, inner]) => inner !== undefined);
  return { ...draft, handler: Object.fromEntries(fields) };
}

/** These fields together say how a script is started, so none of the earlier ones may stay. */
export const withScript = (draft: Draft, { command, args, shell }: JsonObject): Draft =>
  withField(withField(withField(draft, 'command', command), 'args', args), 'shell', shell);

/** Leaves out the old type's own fields, and takes back from `earlier` those that the new type last had. */
export function withType(draft: Draft, type: HandlerType, earlier: JsonObject): Draft {
  const old = isHandlerType(draft.handler.type) ? HANDLERS[draft.handler.type].fields : {};
  const { fields } = HANDLERS[type];
  const kept = Object.entries(draft.handler).filter(([name]) => name in fields || !(name in old));
  const restored = Object.entries(earlier).filter(([name]) => name in fields && !(name in old));
  return { ...draft, handler: { ...Object.fromEntries([...kept, ...restored]), type } };
}

/** What the form held before its type or event changed, so that going through a list of them loses nothing. */
export interface SetAside {
  fields: JsonObject;
  /** By what they are matched against. */
  matchers: Record<string, string>;
}

const matchedAgainst = (event: string) => eventNamed(event)?.matcher?.noun ?? '';

export function setAside({ event, matcher, handler }: Draft, earlier?: SetAside): SetAside {
  const shown = isHandlerType(handler.type) ? HANDLERS[handler.type].fields : {};
  const hidden = Object.entries(earlier?.fields ?? {}).filter(([name]) => !(name in shown));
  return {
    fields: { ...Object.fromEntries(hidden), ...handler },
    matchers: { ...earlier?.matchers, [matchedAgainst(event)]: matcher },
  };
}

/** A matcher means something else on an event that is matched on another field, so each field has its own. */
export function withEvent(draft: Draft, event: string, matchers: SetAside['matchers']): Draft {
  return {
    ...draft,
    event,
    matcher: eventNamed(draft.event) ? (matchers[matchedAgainst(event)] ?? '') : draft.matcher,
  };
}
