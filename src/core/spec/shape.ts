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
