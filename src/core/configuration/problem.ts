import type { Shape } from '../spec/shape';
import { MAX_DEPTH, MAX_FILE_SIZE, MAX_PARTS, type Node, type Span } from './tree';

export type ProblemKind =
  | 'comment'
  | 'trailing-comma'
  | 'syntax'
  | 'byte-order-mark'
  | 'unreadable'
  | 'invalid-setting'
  | 'missing-dependency'
  | 'parked-guard'
  | 'event-outside-hooks'
  | 'unknown-event'
  | 'invalid-structure'
  | 'handler-without-group'
  | 'invalid-handler';

/** A reason for Claude Code to drop part of a file, or all of it. */
export interface LoadProblem {
  kind: ProblemKind;
  span: Span;
  /** What is wrong, as a sentence. */
  message: string;
  /** `unknown`: Hookwright cannot read the file, so it cannot tell. */
  drops: 'file' | 'entry' | 'unknown';
  node?: Node;
  /** The shape that the node should have had. */
  expected?: Shape;
}

export interface Parsed {
  root?: Node;
  problems: LoadProblem[];
}

export function unreadable(message: string): LoadProblem {
  return { kind: 'unreadable', span: { start: 0, end: 0 }, message, drops: 'unknown' };
}

export const TOO_LARGE = `Hookwright does not read files over ${MAX_FILE_SIZE / 1024 / 1024} MB.`;
export const TOO_DEEP = `Hookwright does not read values nested more than ${MAX_DEPTH} deep.`;
export const TOO_MANY_PARTS = `Hookwright does not read files of over ${MAX_PARTS / 1000},000 parts.`;

/** Thrown to leave a parser before it overflows the stack or the memory. Its message says which limit was passed. */
export class TooMuch extends Error {}
