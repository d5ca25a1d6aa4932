export type JsonObject = Record<string, unknown>;
export type JsonType = 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object' | 'null';

/** The part of JSON Schema in which the spec describes values, so one table serves validation, schemas and forms. */
export interface Shape {
  type?: JsonType | JsonType[];
  description?: string;
  enum?: (string | null)[];
  minimum?: number;
  exclusiveMinimum?: number;
  items?: Shape;
  properties?: Fields;
  required?: string[];
  additionalProperties?: Shape;
  /** Not JSON Schema, and so only for validation: a further test of a value that fits the rest, and its wording. */
  condition?: { holds: (value: never) => boolean; wanted: string };
  /** Likewise: the shape that a value of the right type must have, where that depends on the value. */
  variant?: (value: unknown) => Shape | undefined;
}

export type Fields = Record<string, Shape>;

export const text = (description?: string): Shape => ({ type: 'string', description });
export const flag = (description?: string): Shape => ({ type: 'boolean', description });
export const number = (description?: string): Shape => ({ type: 'number', description });
export const object = (description?: string): Shape => ({ type: 'object', description });
export const list = (description?: string): Shape => ({ type: 'array', description });
export const texts = (description?: string): Shape => ({ type: 'array', items: text(), description });
export const oneOf = (values: string[], description?: string): Shape => ({ type: 'string', enum: values, description });
export const record = (properties: Fields, required?: string[]): Shape => ({ type: 'object', properties, required });

export const listOf = (items: Shape): Shape => ({ type: 'array', items });
export const mapOf = (additionalProperties: Shape): Shape => ({ type: 'object', additionalProperties });
export const where = (shape: Shape, wanted: string, holds: (value: never) => boolean): Shape => ({
  ...shape,
  condition: { holds, wanted },
});
export const matching = (pattern: RegExp, wanted: string): Shape =>
  where(text(), wanted, (value: string) => pattern.test(value));

export const filled = matching(/[^]/, 'a string that is not empty');
export const positive: Shape = { type: 'integer', minimum: 1 };
export const UNKNOWN_KEY = where({}, 'left out', () => false);

/** An object that may have no other keys. */
export const closed = (properties: Fields, required?: string[]): Shape => ({
  ...record(properties, required),
  additionalProperties: UNKNOWN_KEY,
});

export function hasType(value: unknown, type: JsonType): boolean {
  if (type === 'integer') return Number.isInteger(value);
  return type === (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
}

/** One of several shapes, each of another type. */
export const anyOf = (...shapes: Shape[]): Shape => ({
  type: shapes.flatMap(({ type }) => type ?? []),
  variant: value => shapes.find(({ type = [] }) => [type].flat().some(one => hasType(value, one))),
});

/** An object whose shape is named by the value of one of its keys. */
export const tagged = (key: string, shapes: Fields): Shape => ({
  type: 'object',
  variant: value => {
    const tag = valueAt(value, key);
    return (typeof tag === 'string' && own(shapes, tag)) || record({ [key]: oneOf(Object.keys(shapes)) }, [key]);
  },
});

/** What a plugin's option can be set to. */
export const optionValue = anyOf(text(), number(), flag(), texts());

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const objectsIn = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** The value at a dotted path such as `tool_input.command`. */
export function valueAt(value: unknown, path: string): unknown {
  const step = (inner: unknown, key: string) =>
    typeof inner === 'object' && inner !== null && Object.hasOwn(inner, key) ? (inner as JsonObject)[key] : undefined;
  return path.split('.').reduce(step, value);
}

/** Looks up a name that a user wrote, which may well be `constructor`. */
export function own<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** A table in which each of these names, written with white space between them, has the same entry. */
export const sameFor = <T>(names: string, entry: T): Record<string, T> =>
  Object.fromEntries(names.split(/\s+/).map(name => [name, entry]));
