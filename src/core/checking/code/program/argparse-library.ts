import { noteName } from '../notes';
import { constant, emptyObject, textOf, UNKNOWN, type FunctionCall, type ObjectValue, type Value } from '../value';
import { argument, orElse } from './members';
import type { LibraryFunction } from './runtime';

/** A parser of `argparse`, for a hook that passes no arguments: what it expects is absent, and its flags are off. */
export const argumentParser: LibraryFunction = (runtime, { at }) => {
  const parsed: ObjectValue = { ...emptyObject(at), open: true };
  const { args, argsOpen } = runtime.process;
  let positionals = 0;
  const add = ({ args: [name], named, at }: FunctionCall): Value => {
    const key = textOf(name) ?? '';
    const isAbsentFlag = textOf(named.action) === 'store_true' && args.length === 1 && !argsOpen;
    if (isAbsentFlag) parsed.entries.set(key.replace(/^-+/, '').replaceAll('-', '_'), { value: constant(false) });
    if (!/^\w+$/.test(key) || named.choices || textOf(named.nargs) === '*' || args.length > 1) return UNKNOWN;
    const value = argument(runtime, ++positionals, at);
    noteName(key, value);
    parsed.entries.set(key, { value: named.default ? orElse(runtime, value, named.default) : value });
    return UNKNOWN;
  };
  const entries: ObjectValue['entries'] = new Map([
    ['add_argument', { value: { kind: 'function', call: add } }],
    ['parse_args', { value: { kind: 'function', call: () => parsed } }],
  ]);
  return { ...emptyObject(at), open: true, entries };
};
