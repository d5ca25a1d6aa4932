import { emptyObject, UNKNOWN, type FunctionCall, type ObjectValue, type Value } from '../value';
import { library, type Runtime } from './runtime';
import type { LexicalScope } from './scope';

const constructorIn = ({ entries }: ObjectValue) => (entries.get('__init__') ?? entries.get('constructor'))?.value;

/** A class is a function that makes an object with its members, and with those that it inherits. */
export function defineClass(own: ObjectValue, base: Value): Value {
  const inherited = base.kind === 'function' ? (base.members?.entries ?? []) : [];
  const members: ObjectValue = { ...own, entries: new Map([...inherited, ...own.entries]), open: true };
  const construct = (given: FunctionCall): Value => {
    const self: ObjectValue = { ...emptyObject(), entries: new Map(members.entries), open: true };
    const constructor = constructorIn(members);
    if (constructor?.kind === 'function') constructor.call({ ...given, self });
    else {
      // A data class takes its fields by name, or in an order that is not followed.
      for (const [name, { value }] of members.entries) if (value.kind !== 'function') self.entries.delete(name);
      for (const [name, value] of Object.entries(given.named)) self.entries.set(name, { value });
    }
    return self;
  };
  return { kind: 'function', call: construct, members };
}

/** What `super` is in a method: the members of the base class, called on the present object. */
export function superIn({ isPython }: Runtime, scope: LexicalScope): Value {
  const base = scope.find('super')?.value;
  if (base?.kind !== 'function' || !base.members) return library('super');
  const self = scope.find(isPython ? 'self' : 'this')?.value ?? UNKNOWN;
  const members: ObjectValue = { ...emptyObject(), open: true };
  for (const [name, { value }] of base.members.entries)
    if (value.kind === 'function')
      members.entries.set(name, { value: { kind: 'function', call: given => value.call({ ...given, self }) } });
  const constructor = constructorIn(members);
  const construct = (given: FunctionCall) => (constructor?.kind === 'function' ? constructor.call(given) : UNKNOWN);
  return { kind: 'function', members, call: isPython ? () => members : construct };
}
