import { HANDLERS, isHandlerType } from '../../src/core/spec/handlers';
import { isObject } from '../../src/core/spec/shape';
import type { Draft, HookRow } from '../../src/protocol/sidebar-view';
import { withField } from './draft';

const sortKeys = (_: string, value: unknown) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a, sortKeys) === JSON.stringify(b, sortKeys);

const PLACE = ['file', 'event', 'matcher'] as const;
const isPlace = (name: string): name is (typeof PLACE)[number] => PLACE.some(part => part === name);

/** A part of a draft is its file, its event, its matcher or a field of its handler. */
export const partOf = (draft: Draft, name: string): unknown => (isPlace(name) ? draft[name] : draft.handler[name]);

export const takePart = (draft: Draft, name: string, from: Draft): Draft =>
  isPlace(name) ? { ...draft, [name]: from[name] } : withField(draft, name, from.handler[name]);

/** Brings the file's changes into the form. A part that both have changed keeps the form's value, and is contested. */
export function merge(base: Draft, mine: Draft, theirs: Draft): { draft: Draft; contested: string[] } {
  const differs = (a: Draft, b: Draft, name: string) => !isSame(partOf(a, name), partOf(b, name));
  const names = [...PLACE, ...Object.keys({ ...base.handler, ...theirs.handler })];
  const changed = names.filter(name => differs(base, theirs, name) && differs(mine, theirs, name));
  const contested = changed.filter(name => differs(base, mine, name));
  const taken = changed.filter(name => !contested.includes(name));
  return { draft: taken.reduce((draft, name) => takePart(draft, name, theirs), mine), contested };
}

function runsTheSame({ handler }: HookRow, other: HookRow): boolean {
  const names = isHandlerType(handler.type) ? ['type', 'args', ...HANDLERS[handler.type].required] : undefined;
  return !!names?.every(name => isSame(handler[name], other.handler[name]));
}

/**
 * What became of a hook that is gone, given the rows that have arrived since. One that runs something else may be an
 * edit of it or an unrelated hook, which only the person can tell.
 */
export function successorOf(gone: HookRow, arrived: HookRow[]): { row: HookRow; certain: boolean } | undefined {
  const only = (rows: HookRow[]) => (rows.length === 1 ? rows[0] : undefined);
  const nearby = arrived.filter(({ file, event }) => file === gone.file && event === gone.event);
  const alike = (row: HookRow) => runsTheSame(gone, row);
  const same = only(nearby.filter(alike)) ?? only(arrived.filter(alike));
  const row = same ?? only(nearby);
  return row && { row, certain: !!same };
}
