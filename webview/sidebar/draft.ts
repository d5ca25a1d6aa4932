import { useEffect, useState } from 'preact/hooks';
import { eventNamed } from '../../src/core/spec/events';
import { HANDLERS, isHandlerType, type HandlerType } from '../../src/core/spec/handlers';
import type { JsonObject } from '../../src/core/spec/shape';
import type {
  Draft,
  DraftPreview,
  FormRequest,
  HookRow,
  Overview,
  ToSidebarView,
} from '../../src/protocol/sidebar-view';
import { useHostMessages } from '../host';
import { send } from './send';

export function firstDraft(
  { event = 'PreToolUse', mode }: FormRequest,
  row: HookRow | undefined,
  { destinations }: Overview,
): Draft {
  const usual = (destinations.find(({ scope }) => scope === 'project') ?? destinations[0])?.file ?? '';
  if (!row) return { file: usual, event, matcher: '', handler: { type: 'command' } };
  const { file, event: own, matcher, handler } = row;
  if (mode !== 'copy') return { file, event: own, matcher, handler };
  const home = destinations.find(destination => destination.file === row.home);
  return { file: home?.file ?? usual, event: row.listedUnder, matcher, handler };
}

/** An undefined value takes the field out. */
export function withField(draft: Draft, name: string, value: unknown): Draft {
  const fields = Object.entries({ ...draft.handler, [name]: value }).filter(([, inner]) => inner !== undefined);
  return { ...draft, handler: Object.fromEntries(fields) };
}

/** Leaves out the old type's own fields, and takes back from `earlier` those that the new type once had. */
export function withType(draft: Draft, type: HandlerType, earlier: JsonObject): Draft {
  const old = isHandlerType(draft.handler.type) ? HANDLERS[draft.handler.type].fields : {};
  const { fields } = HANDLERS[type];
  const kept = Object.entries(draft.handler).filter(([name]) => name in fields || !(name in old));
  const restored = Object.entries(earlier).filter(([name]) => name in fields && !(name in old));
  return { ...draft, handler: { ...Object.fromEntries([...kept, ...restored]), type } };
}

/** A matcher means something else on an event that is matched on another field. */
export function withEvent(draft: Draft, event: string): Draft {
  const sameField =
    eventNamed(event)?.matcher?.noun === eventNamed(draft.event)?.matcher?.noun || !eventNamed(draft.event);
  return { ...draft, event, matcher: sameField ? draft.matcher : '' };
}

/** The server's view of the draft, asked for again when the draft or anything on the disk changes. */
export function usePreview(draft: Draft, overview: Overview): DraftPreview | undefined {
  const [preview, setPreview] = useState<DraftPreview>();
  useHostMessages<ToSidebarView>(message => message.type === 'preview' && setPreview(message.preview));
  useEffect(() => {
    const timer = setTimeout(() => send({ type: 'preview', draft }), 60);
    return () => clearTimeout(timer);
  }, [draft, overview]);
  return preview;
}
