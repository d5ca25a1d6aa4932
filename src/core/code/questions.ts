import type { Key, ObjectLiteral, Print, Reading, Step } from './reading';

export const keyNamed = (object: ObjectLiteral | undefined, name: string): Key | undefined =>
  object?.keys.find(key => key.name === name);

/** The objects that it prints to stdout as JSON. */
export const answersIn = ({ prints }: Reading): ObjectLiteral[] =>
  prints.flatMap(({ stream, objects }) => (stream === 'stdout' ? objects : []));

/** The key by which an answer decides, such as `permissionDecision`, if it has one of these values. */
export function decisionIn(answer: ObjectLiteral, values: readonly string[]): Key | undefined {
  const specific = keyNamed(answer, 'hookSpecificOutput')?.object;
  const keys = [
    keyNamed(answer, 'decision'),
    keyNamed(specific, 'permissionDecision'),
    keyNamed(keyNamed(specific, 'decision')?.object, 'behavior'),
  ];
  return keys.find(key => key?.text !== undefined && values.includes(key.text));
}

/** Each place where the code blocks, or means to: by exit 2, then by a JSON answer. */
export function blocksIn({ exits, prints }: Reading): Step[] {
  const refusals = prints.flatMap(print =>
    print.objects.flatMap(answer => {
      const key = print.stream === 'stdout' && decisionIn(answer, ['block', 'deny']);
      const conditions = [...print.path.conditions, ...(answer.conditions ?? [])];
      return key ? { at: key, order: print.order, path: { ...print.path, conditions } } : [];
    }),
  );
  return [...exits.filter(({ code, final }) => code === 2 && final), ...refusals];
}

/** What is printed just before a step: in the branch that it is in, or in a function that is called there. */
export function printsBefore({ path: { surely, conditions } }: Step): Print[] {
  const innermost = conditions.findLast(({ kind }) => kind !== 'loop');
  return surely.filter(({ path }) => !innermost || path.conditions.includes(innermost));
}

export const lastWords = (step: Step): string =>
  printsBefore(step)
    .map(({ words }) => words)
    .join('\n');
