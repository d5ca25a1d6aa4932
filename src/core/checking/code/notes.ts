import type { Flow } from './flow';
import type { Comparison, Condition } from './reading';
import { itemsOf, optionsOf, textOf, type Value } from './value';

/** The whole payload is left out, since all hooks share that value. */
const readsIn = (value: Value) =>
  optionsOf(value).flatMap(option => (option.kind === 'field' && option.read.path.length > 0 ? option.read : []));

/** Notes the name under which the code keeps a field or a value from outside, which tells what it expects there. */
export function noteName(name: string, value: Value): void {
  for (const option of optionsOf(value)) if (option.kind === 'outside') option.use.keptAs ??= name;
  for (const read of readsIn(value)) read.keptAs ??= name;
}

export function noteFieldDefault(value: Value): void {
  for (const read of readsIn(value)) read.hasDefault = true;
}

export function noteFallback(value: Value, fallback: Value): void {
  noteFieldDefault(value);
  const defaultText = fallback.kind === 'constant' && fallback.value === null ? '' : textOf(fallback);
  for (const option of optionsOf(value))
    if (option.kind === 'outside') Object.assign(option.use, { hasDefault: true, defaultText });
}

const DECISIONS = new Set(['allow', 'approve', 'deny', 'block', 'ask', 'defer']);

/** Has a decision remember the tests around each place that names it, since it may be printed far from them. */
export function withChoice(value: Value, flow: Flow, inner: readonly Condition[] = []): Value {
  if (value.kind !== 'literal' || !DECISIONS.has(value.text)) return value;
  const conditions = [...new Set([...(value.choice?.conditions ?? []), ...flow.path.conditions, ...inner])];
  return {
    ...value,
    choice: { text: value.text, conditions, chosen: { path: { ...flow.path, conditions }, order: flow.count() } },
  };
}

const OPTION_OR_SUBCOMMAND = /^-{0,2}[a-z][a-z-]*$/;

/** Notes that a value from outside is compared with a word such as `install`. */
export function noteTest(subject: Value, how: Comparison['how'], patterns: Value): void {
  const isWord = (pattern: Value) => OPTION_OR_SUBCOMMAND.test(textOf(pattern) ?? '');
  for (const option of optionsOf(subject))
    if (option.kind === 'outside' && (how === 'equals' || how === 'glob') && itemsOf(patterns).some(isWord))
      option.use.picksMode = true;
}
