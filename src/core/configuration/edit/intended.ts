import { canonicalJson } from '../../canonical-json';
import { isObject, own } from '../../spec/shape';
import type { Path } from '../tree';
import { EditRefused, type Change } from './change';

const step = (value: unknown, key: string | number) =>
  Array.isArray(value) ? (value[Number(key)] as unknown) : isObject(value) ? own(value, String(key)) : undefined;
const at = (value: unknown, path: Path) => path.reduce(step, value);

/** The change as changes of single members that exist, or whose container does. */
export function smallSteps(value: unknown, change: Change): Change[] {
  const { path } = change;
  const [parent, key] = [path.slice(0, -1), path.at(-1) ?? ''];
  if (change.op !== 'set' && change.op !== 'insert') return [change];
  if (parent.length > 0 && (at(value, parent) ?? null) === null) {
    return smallSteps(value, {
      op: 'set',
      path: parent,
      value: change.op === 'insert' ? [change.value] : { [key]: change.value },
    });
  }
  if (change.op === 'insert') return [change];

  const [before, after] = [at(value, path), change.value];
  if (canonicalJson(before) === canonicalJson(after)) return [];
  const sameLists = Array.isArray(before) && Array.isArray(after) && before.length === after.length;
  if (!sameLists && !(isObject(before) && isObject(after))) return [change];
  // Additions first, so that a map is never empty on the way.
  return [
    ...Object.entries(after as object).flatMap(([name, inner]: [string, unknown]) =>
      smallSteps(value, { op: 'set', path: [...path, name], value: inner }),
    ),
    ...Object.keys(before)
      .filter(name => step(after, name) === undefined)
      .map((name): Change => ({ op: 'remove', path: [...path, name] })),
  ];
}

/** The value after one small step. */
export function intended(value: unknown, change: Change, depth = 0): unknown {
  const key = change.path[depth] ?? '';
  const isLast = depth === change.path.length - 1;
  const inner = () => (isLast && 'value' in change ? change.value : intended(step(value, key), change, depth + 1));
  const adds = isLast && (change.op === 'insert' || (change.op === 'set' && isObject(value)));
  if (!adds && step(value, key) === undefined)
    throw new EditRefused(`There is no "${change.path.slice(0, depth + 1).join('.')}" in the file.`);

  if (Array.isArray(value)) {
    const [list, index] = [value as unknown[], Number(key)];
    if (!isLast || change.op === 'set') return list.with(index, inner());
    if (change.op === 'insert') return list.toSpliced(index, 0, change.value);
    return list.toSpliced(index, 1);
  }
  if (!isObject(value) || (isLast && change.op === 'insert'))
    throw new EditRefused(`"${change.path.slice(0, depth).join('.')}" is not a list.`);
  if (!isLast || change.op === 'set') return { ...value, [key]: inner() };
  const others = Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
  return change.op === 'rename' ? { ...others, [change.key]: value[key] } : others;
}
