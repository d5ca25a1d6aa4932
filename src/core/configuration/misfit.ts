import { HANDLER_TYPES, HANDLERS, isHandlerType, type HandlerType } from '../spec/handlers';
import {
  hasType,
  isObject,
  oneOf,
  own,
  text,
  UNKNOWN_KEY,
  type Fields,
  type JsonObject,
  type JsonType,
  type Shape,
} from '../spec/shape';
import { either, quote } from '../wording';
import type { Path } from './tree';

/** A value that lacks the shape that the spec gives it. */
export interface Misfit {
  path: Path;
  expected: Shape;
  message: string;
}

const TYPE_NAMES: Record<JsonType, string> = {
  string: 'a string',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  null: 'null',
};

function describeShape(shape: Shape): string {
  if (shape.condition) return shape.condition.wanted;
  if (shape.enum) return either(shape.enum.filter(value => value !== null).map(quote));
  const types = [shape.type ?? []].flat().filter(type => type !== 'null');
  const name = shape.items?.type === 'string' ? 'a list of strings' : either(types.map(type => TYPE_NAMES[type]));
  if (shape.minimum !== undefined) return `${name} from ${shape.minimum} up`;
  return shape.exclusiveMinimum === undefined ? name : `${name} above ${shape.exclusiveMinimum}`;
}

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  return typeof value === 'string' ? `the string ${quote(value)}` : String(value);
}

/** By hand, since a Shape has few keywords and a schema library would take a large part of a check's time. */
export function fits(value: unknown, shape: Shape): boolean {
  const variant = shape.variant?.(value);
  if (variant) return fits(value, variant);
  return fitsKeywords(value, shape) && (shape.condition?.holds(value as never) ?? true);
}

function fitsKeywords(value: unknown, shape: Shape): boolean {
  const { type, minimum, exclusiveMinimum, properties, required, items, additionalProperties } = shape;
  if (type && !(Array.isArray(type) ? type.some(one => hasType(value, one)) : hasType(value, type))) return false;
  if (shape.enum && !shape.enum.includes(value as string)) return false;
  if (typeof value === 'number') return value >= (minimum ?? -Infinity) && value > (exclusiveMinimum ?? -Infinity);
  if (Array.isArray(value)) return !items || value.every(item => fits(item, items));
  if (!isObject(value)) return true;
  const fitsField = ([name, inner]: [string, unknown]) =>
    fits(inner, own(properties ?? {}, name) ?? additionalProperties ?? {});
  return (
    (required ?? []).every(name => Object.hasOwn(value, name)) &&
    (!(properties ?? additionalProperties) || Object.entries(value).every(fitsField))
  );
}

/** The misfits among an object's known fields, each traced to the innermost value at fault. */
export function misfits(value: unknown, fields: Fields, required: string[] = [], path: Path = []): Misfit[] {
  if (!isObject(value)) return [];
  const missing = required
    .filter(name => value[name] === undefined)
    .map(name => misfit(undefined, fields[name] ?? {}, [...path, name]));
  const wrong = Object.keys(value)
    .filter(name => value[name] !== undefined && Object.hasOwn(fields, name) && !fits(value[name], fields[name] ?? {}))
    .flatMap(name => within(value[name], fields[name], [...path, name]));
  return [...missing, ...wrong];
}

function within(value: unknown, shape: Shape | undefined, path: Path): Misfit[] {
  if (!shape || value === undefined || fits(value, shape)) return [];
  const variant = shape.variant?.(value);
  if (variant) return within(value, variant, path);
  const others = membersOf(value, shape).flatMap(([key, member]) =>
    within(member, shape.items ?? shape.additionalProperties, [...path, key]),
  );
  const inner = shape.properties ? [...misfits(value, shape.properties, shape.required, path), ...others] : others;
  return inner.length > 0 ? inner : [misfit(value, shape, path)];
}

/** The items of a list, or the entries of an object that its shape does not name. */
function membersOf(
  value: unknown,
  { items, properties = {}, additionalProperties }: Shape,
): [string | number, unknown][] {
  if (Array.isArray(value)) return items ? [...value.entries()] : [];
  if (!isObject(value) || !additionalProperties) return [];
  return Object.entries(value).filter(([key]) => !Object.hasOwn(properties, key));
}

function misfit(value: unknown, expected: Shape, path: Path): Misfit {
  const name = quote(
    path
      .map(step => (typeof step === 'number' ? `[${step}]` : `.${step}`))
      .join('')
      .slice(1),
  );
  if (value === undefined) return { path, expected, message: `${name} is missing.` };
  if (expected === UNKNOWN_KEY) return { path, expected, message: `${name} is not a key that may stand here.` };
  // "Must be an object with a source, not an object" would puzzle.
  const isRightKind = typeof value === 'object' && expected.condition && fitsKeywords(value, expected);
  const instead = isRightKind ? '' : `, not ${describeValue(value)}`;
  return { path, expected, message: `${name} must be ${describeShape(expected)}${instead}.` };
}

/** Where what Claude Code checks differs from the fields that a handler is meant to have. */
const CHECKED: Partial<Record<HandlerType, Fields>> = {
  command: { ...HANDLERS.command.fields, rewakeMessage: text() },
  mcp_tool: { ...HANDLERS.mcp_tool.fields, onFailure: {} },
};

/** Why Claude Code would refuse this handler. It ignores fields that it does not know. */
export function checkHandler(handler: JsonObject): Misfit[] {
  const { type, url } = handler;
  if (!isHandlerType(type)) return misfits(handler, { type: oneOf([...HANDLER_TYPES]) }, ['type']);
  const found = misfits(handler, CHECKED[type] ?? HANDLERS[type].fields, HANDLERS[type].required);
  if (type === 'http' && typeof url === 'string' && !URL.canParse(url)) {
    found.push({ path: ['url'], expected: text(), message: `"url" must be a full URL, not ${quote(url)}.` });
  }
  return found;
}
