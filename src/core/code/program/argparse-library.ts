import { noteName } from '../notes';
import { emptyObject, textOf, UNKNOWN, type Call, type ObjectValue, type Value } from '../value';
import { orElse } from './binding';
import type { LibraryFunction } from './machine';
import { argument } from './members';

/** A parser of `argparse`, as far as it tells that a script expects an argument which the hook does not pass. */
export const argumentParser: LibraryFunction = (machine, { at }) => {
  const parsed: ObjectValue = { ...emptyObject(at), open: true };
  const add = ({ args: [name], named, at }: Call): Value => {
    const key = textOf(name) ?? '';
    if (!/^\w+$/.test(key) || named.choices || textOf(named.nargs) === '*' || machine.process.args.length > 1)
      return UNKNOWN;
    const value = argument(machine, parsed.entries.size + 1, at);
    noteName(key, value);
    parsed.entries.set(key, { value: named.default ? orElse(machine, value, named.default) : value });
    return UNKNOWN;
  };
  const entries: ObjectValue['entries'] = new Map([
    ['add_argument', { value: { kind: 'function', call: add } }],
    ['parse_args', { value: { kind: 'function', call: () => parsed } }],
  ]);
  return { ...emptyObject(at), open: true, entries };
};
