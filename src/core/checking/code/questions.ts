import type { Choice, Key, ObjectLiteral, Print, Reading, Step } from './reading';

export const keyNamed = (object: ObjectLiteral | undefined, name: string): Key | undefined =>
  object?.keys.find(key => key.name === name);

/** The objects that it prints to stdout as JSON. */
export const answersIn = ({ prints }: Reading): ObjectLiteral[] =>
  prints.flatMap(({ stream, objects }) => (stream === 'stdout' ? objects : []));

export interface PrintedDecision extends Choice {
  /** The key that holds it, such as `permissionDecision`. */
  key: Key;
}

/** What an answer may decide, each with the tests under which it was made or chosen. */
export function decisionsIn(answer: ObjectLiteral): PrintedDecision[] {
  const specific = keyNamed(answer, 'hookSpecificOutput')?.object;
  const keys = [
    keyNamed(answer, 'decision'),
    keyNamed(specific, 'permissionDecision'),
    keyNamed(keyNamed(specific, 'decision')?.object, 'behavior'),
  ];
  return keys.flatMap(key => {
    const choices = key?.choices ?? (key?.text ? [{ text: key.text, conditions: [] }] : []);
    return choices.flatMap(choice =>
      key ? { ...choice, key, conditions: [...(answer.conditions ?? []), ...choice.conditions] } : [],
    );
  });
}

export const refuses = ({ text }: PrintedDecision): boolean => text === 'block' || text === 'deny';

/** Each place where the code blocks, or means to: by exit 2, then by a JSON answer. */
export function blocksIn({ exits, prints }: Reading): Step[] {
  const refusals = prints.flatMap(({ stream, objects, order, path }) =>
    (stream === 'stdout' ? objects.flatMap(decisionsIn) : []).filter(refuses).map(({ key, conditions }) => ({
      at: key,
      order,
      path: { ...path, conditions: [...path.conditions, ...conditions] },
    })),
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

/** The key by which an answer to a Stop hook keeps Claude working: a block, or context that is not empty. */
export function sendsBack(answer: ObjectLiteral): Key | undefined {
  const context = keyNamed(keyNamed(answer, 'hookSpecificOutput')?.object, 'additionalContext');
  return decisionsIn(answer).find(refuses)?.key ?? (context?.text === '' ? undefined : context);
}
