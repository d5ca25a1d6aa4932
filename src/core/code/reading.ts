import type { Span } from '../config/tree';

/** An exit with a fixed code. The span is the code's. */
export interface Exit extends Span {
  code: number;
  /** The code just before it, where its message is printed. */
  said: string;
  /** The test that leads to it. */
  condition: string;
}

export interface Key extends Span {
  name: string;
  /** Its value, when that is a fixed text. */
  text?: string;
  object?: ObjectLiteral;
}

export interface ObjectLiteral extends Span {
  keys: Key[];
  /** It takes further keys from elsewhere. */
  open: boolean;
}

/** A use of a payload field. The span is the first key's. */
export interface PayloadRead extends Span {
  path: string[];
  /** Another field is tried when this one is absent. */
  hasAlternative: boolean;
}

/** What can be told for sure about a hook's code, in any language, without running it. */
export interface Reading {
  exits: Exit[];
  /** Objects that it prints to stdout as JSON. */
  answers: ObjectLiteral[];
  reads: PayloadRead[];
  /** It hands work to code that is not in this text. */
  delegates: boolean;
  /** The text without its comments. */
  live: string;
}

/** Of each kind, no more are read. A real hook has a handful, and this keeps a generated file cheap. */
export const MOST_OF_A_KIND = 100;

export const keyNamed = (object: ObjectLiteral | undefined, name: string): Key | undefined =>
  object?.keys.find(key => key.name === name);

/** Where the code means to block: an exit 2, or an answer that refuses. */
export function blockIn({ exits, answers }: Reading): Span | undefined {
  const refusals = answers.flatMap(answer => {
    const specific = keyNamed(answer, 'hookSpecificOutput')?.object;
    const keys = [...answer.keys, ...(specific?.keys ?? []), ...(keyNamed(specific, 'decision')?.object?.keys ?? [])];
    return keys.filter(({ name, text }) =>
      /^(decision block|(permissionDecision|behavior) deny)$/.test(`${name} ${text}`),
    );
  });
  return exits.find(({ code }) => code === 2) ?? refusals[0];
}
