import type { HookFile } from '../config/hook-file';
import type { Span } from '../config/tree';
import { hasSchema } from '../schema/hooks-schema';
import type { EventSpec } from '../spec/event-spec';
import { eventNamed, EVENTS } from '../spec/events';
import { formFields } from '../spec/form-fields';
import { HANDLERS, isHandlerType } from '../spec/handlers';
import { HOOK_SETTINGS } from '../spec/settings';
import { oneOf, own, type Fields, type JsonObject } from '../spec/shape';
import { frontmatterCursor, jsonCursor, type Cursor } from './cursor';
import { describeEvent } from './describe-event';
import { choicesOf, GROUP_FIELDS, groupSkeleton, handlerSkeleton, valueSkeleton } from './skeletons';
import { asJson, asYaml, escapeIn } from './snippet-text';
import { valueOffers, type Surroundings } from './value-offers';

export interface Completion {
  label: string;
  kind: 'key' | 'value' | 'file';
  /** Markdown. */
  documentation?: string;
  /** A snippet for a key, and plain text otherwise. */
  text: string;
  span: Span;
  /** What the text in `span` is matched against. */
  filter: string;
}

interface KeyOffer {
  key: string;
  documentation?: string;
  value: unknown;
  /** More of the same object, for one that is still empty. */
  rest?: JsonObject;
}

function fieldsAt({ keys, objects }: Cursor, event: EventSpec | undefined, { source }: HookFile): Fields {
  if (keys.length === 0 && source.format === 'settings') return HOOK_SETTINGS;
  if (!event) return {};
  if (keys.length === 2) return Object.fromEntries(Object.entries(GROUP_FIELDS).slice(event.matcher ? 0 : 1));
  if (keys.length !== 3 || keys[2] !== 'hooks') return {};
  const type = objects.at(-1)?.type;
  const fields = isHandlerType(type) ? formFields(type, event, source.scope === 'skill', []) : [];
  return {
    type: oneOf([...event.handlerTypes], 'What the hook does.'),
    ...Object.fromEntries(fields.map(({ name, shape }) => [name, shape])),
  };
}

function keyOffers(cursor: Cursor, event: EventSpec | undefined, fields: Fields): KeyOffer[] {
  const { keys, objects } = cursor;
  const isEmpty = Object.keys(objects.at(-1) ?? {}).length === 0;
  if (keys.join() === 'hooks') {
    return EVENTS.map(spec => ({ key: spec.name, documentation: describeEvent(spec), value: [groupSkeleton(spec)] }));
  }
  const whole = (skeleton: JsonObject, documentation?: string): KeyOffer => {
    const [[key, value] = ['', ''], ...rest] = Object.entries(skeleton);
    return { key, value, rest: Object.fromEntries(rest), documentation };
  };
  if (event && isEmpty && keys.length === 2) return [whole(groupSkeleton(event))];
  if (event && isEmpty && fields.type)
    return event.handlerTypes.map(type => whole(handlerSkeleton(type), HANDLERS[type].summary));
  return [
    ...(keys.length === 0 ? [{ key: 'hooks', documentation: 'What to run on each event.', value: {} }] : []),
    ...Object.entries(fields).map(([key, shape]) => ({
      key,
      documentation: shape.description,
      value: valueSkeleton(shape),
    })),
  ];
}

export function completionsAt(file: HookFile, offset: number, surroundings: Surroundings): Completion[] {
  const isYaml = file.source.format === 'frontmatter';
  const cursor = isYaml ? frontmatterCursor(file.text, offset) : jsonCursor(file.text, offset);
  if (!cursor) return [];
  const { keys, objects, field, span, quote, typed, hasColon } = cursor;
  const event = keys[0] === 'hooks' ? eventNamed(keys[1] ?? '') : undefined;
  // Where a schema is bound, it offers keys, skeletons and fixed values.
  const isOurs = isYaml || !hasSchema(file.source.path);
  const fields = fieldsAt(cursor, event, file);

  if (field === undefined) {
    const present = (key: string) => key in (objects.at(-1) ?? {}) && key !== typed;
    return (isOurs ? keyOffers(cursor, event, fields) : [])
      .filter(({ key }) => !present(key))
      .map(({ key, value, rest, documentation }) => {
        const entries = { [key]: value, ...rest };
        const newLine = `\n${' '.repeat(file.locate(span.start).column - 1)}`;
        const whole = isYaml
          ? asYaml(entries, keys.length >= 2 && !!cursor.needsDash).replaceAll('\n', newLine)
          : asJson(entries) + (cursor.needsComma ? ',' : '');
        const label = rest && key === 'type' ? `type: ${String(value)}` : key;
        return {
          label,
          kind: 'key',
          documentation,
          span,
          filter: quote + label,
          text: hasColon ? (isYaml ? key : `"${key}"`) : whole,
        };
      });
  }

  const fixed = (isOurs ? choicesOf(own(fields, field) ?? {}) : []).map(choice => {
    const text = isYaml ? quote + String(choice) : JSON.stringify(choice);
    return { label: String(choice), kind: 'value' as const, text, span, filter: quote + String(choice) };
  });
  const offers = event && field in fields ? valueOffers(cursor, event, file.source, surroundings) : [];
  return [
    ...fixed,
    ...offers.map(({ label, kind, documentation, value, replaces }) => {
      const isWhole = replaces === typed.length && !quote;
      const needsQuotes = isWhole && (!isYaml || /^["'*$]/.test(value));
      const mark = needsQuotes ? (isYaml ? "'" : '"') : quote;
      const escaped = escapeIn(mark, value);
      const text = needsQuotes ? mark + escaped + mark : escaped;
      return { label, kind, documentation, text, span: { start: offset - replaces, end: offset }, filter: escaped };
    }),
  ];
}
