import type { Source } from '../../configuration/hook';
import type { EventSpec } from '../../spec/event-spec';
import { EVENTS } from '../../spec/events';
import { formFields } from '../../spec/form-fields';
import { HANDLERS, isHandlerType } from '../../spec/handlers';
import { MOD_FIELDS } from '../../spec/mods';
import { HOOK_SETTINGS } from '../../spec/settings';
import { oneOf, own, type Fields, type JsonObject } from '../../spec/shape';
import { describeEvent } from '../schema/describe-event';
import { choicesOf, GROUP_FIELDS, groupSkeleton, handlerSkeleton, valueSkeleton } from '../schema/skeletons';
import type { Cursor } from './cursor';

/** A key with its value, a value, or an item of a list. */
export interface StructureOffer {
  label: string;
  documentation?: string;
  /** Skeletons, by key. A value is under its field, and an item is the whole of this. */
  entries: JsonObject;
}

const isGroup = ({ keys }: Cursor) => keys.length === 2;
const isHandler = ({ keys }: Cursor) => keys.length === 3 && keys[2] === 'hooks';

/** The fields that the cursor's object may have. */
export function fieldsAt(cursor: Cursor, event: EventSpec | undefined, source: Source): Fields {
  if (cursor.keys.length === 0 && source.format === 'settings') return HOOK_SETTINGS;
  if (cursor.keys.length === 0 && source.format === 'plugin-hooks') return MOD_FIELDS;
  if (event && isGroup(cursor)) return Object.fromEntries(Object.entries(GROUP_FIELDS).slice(event.matcher ? 0 : 1));
  if (!event || !isHandler(cursor)) return {};
  const type = cursor.objects.at(-1)?.type;
  const fields = isHandlerType(type) ? formFields(type, event, source.scope === 'skill', []) : [];
  return {
    type: oneOf([...event.handlerTypes], 'What the hook does.'),
    ...Object.fromEntries(fields.map(({ name, shape }) => [name, shape])),
  };
}

/** Each type of handler, with the fields that it needs and `present` lacks. */
function handlers(event: EventSpec, present: JsonObject, prefix: string): StructureOffer[] {
  return event.handlerTypes.map(type => {
    const missing = Object.entries(handlerSkeleton(type)).filter(([key]) => key === 'type' || !(key in present));
    return { label: prefix + type, documentation: HANDLERS[type].summary, entries: Object.fromEntries(missing) };
  });
}

function everyKey({ keys }: Cursor, fields: Fields): StructureOffer[] {
  const offer = (key: string, value: unknown, documentation?: string) => ({
    label: key,
    documentation,
    entries: { [key]: value },
  });
  if (keys.join() === 'hooks') return EVENTS.map(spec => offer(spec.name, [groupSkeleton(spec)], describeEvent(spec)));
  return [
    ...(keys.length === 0 ? [offer('hooks', {}, 'What to run on each event.')] : []),
    ...Object.entries(fields).map(([key, shape]) => offer(key, valueSkeleton(shape), shape.description)),
  ];
}

function keyOffers(cursor: Cursor, event: EventSpec | undefined, fields: Fields): StructureOffer[] {
  const present = cursor.objects.at(-1) ?? {};
  if (event && !cursor.hasColon) {
    if (isHandler(cursor) && !('type' in present)) return handlers(event, present, 'type: ');
    if (isGroup(cursor) && Object.keys(present).length === 0) {
      const entries = groupSkeleton(event);
      return Object.keys(entries).map(label => ({
        label,
        documentation: fields[label]?.description,
        entries: label === 'hooks' ? { hooks: entries.hooks } : entries,
      }));
    }
  }
  return everyKey(cursor, fields).filter(({ label }) => !(label in present));
}

function wholeValues(cursor: Cursor, event: EventSpec | undefined, fields: Fields): StructureOffer[] {
  const { field, objects, span } = cursor;
  if (event && isHandler(cursor) && field === 'type') return handlers(event, objects.at(-1) ?? {}, '');
  const shape = own(fields, field) ?? {};
  const choices = choicesOf(shape).map(choice => ({ label: String(choice), entries: { [field]: choice } }));
  // A skeleton never takes the place of something that is written.
  if (choices.length > 0 || span.end > span.start || shape.type === 'string') return choices;
  return everyKey(cursor, fields)
    .filter(({ label }) => label === field)
    .map(offer => {
      const collection = Array.isArray(offer.entries[field]) ? 'New list' : 'New object';
      return { ...offer, label: shape.type === 'number' ? 'Number of seconds' : collection };
    });
}

function itemOffers(cursor: Cursor, event: EventSpec | undefined): StructureOffer[] {
  if (!event || cursor.span.end > cursor.span.start) return [];
  if (cursor.keys.length === 1) return [{ label: 'Matcher group', entries: groupSkeleton(event) }];
  return isGroup(cursor) && cursor.field === 'hooks' ? handlers(event, {}, 'type: ') : [];
}

/** What follows from the spec alone. */
export function structureOffers(cursor: Cursor, event: EventSpec | undefined, fields: Fields): StructureOffer[] {
  if (cursor.place === 'item') return itemOffers(cursor, event);
  return (cursor.place === 'key' ? keyOffers : wholeValues)(cursor, event, fields);
}
