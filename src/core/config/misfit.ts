import { validate } from '@cfworker/json-schema';
import { isObject, own, type Fields, type JsonType, type Shape } from '../spec/shape';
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

export function describeShape(shape: Shape): string {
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

export const fits = (value: unknown, shape: Shape): boolean => validate(value, shape, '7', {}).valid;

/** The misfits among an object's known fields, each traced to the innermost value at fault. */
export function misfits(value: unknown, fields: Fields, required: string[] = [], path: Path = []): Misfit[] {
  if (!isObject(value)) return [];
  const missing = required
    .filter(name => value[name] === undefined)
    .map(name => misfit(undefined, fields[name] ?? {}, [...path, name]));
  const wrong = Object.entries(value).flatMap(([name, inner]) => within(inner, own(fields, name), [...path, name]));
  return [...missing, ...wrong];
}

function within(value: unknown, shape: Shape | undefined, path: Path): Misfit[] {
  if (!shape || value === undefined || fits(value, shape)) return [];
  const inner = shape.properties
    ? misfits(value, shape.properties, shape.required, path)
    : membersOf(value, shape).flatMap(([key, member]) =>
        within(member, shape.items ?? shape.additionalProperties, [...path, key]),
      );
  return inner.length > 0 ? inner : [misfit(value, shape, path)];
}

function membersOf(value: unknown, shape: Shape): [string | number, unknown][] {
  if (Array.isArray(value)) return shape.items ? [...value.entries()] : [];
  return isObject(value) && shape.additionalProperties ? Object.entries(value) : [];
}

function misfit(value: unknown, expected: Shape, path: Path): Misfit {
  const name = quote(
    path
      .map(step => (typeof step === 'number' ? `[${step}]` : `.${step}`))
      .join('')
      .slice(1),
  );
  const message =
    value === undefined
      ? `${name} is missing.`
      : `${name} must be ${describeShape(expected)}, not ${describeValue(value)}.`;
  return { path, expected, message };
}
