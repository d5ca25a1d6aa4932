import type { Node, Span } from '../tree';
import type { TextEdit } from './change';

/** A new member of a container: an item, or a key with its value. */
export interface Member {
  key?: string;
  value: unknown;
}

/** The edits of one way to write containers: JSON's brackets, or YAML's indentation. */
export interface Layout {
  /** The span of each member, key or dash included. */
  members(container: Node): Span[];
  replace(node: Node, value: unknown): TextEdit;
  insert(container: Node, index: number, member: Member): TextEdit;
  remove(container: Node, index: number): TextEdit;
  key(name: string): string;
}

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : text[end - 1] === '\r' ? end - 1 : end;
}

export const lineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

export const insertion = (at: number, text: string): TextEdit => ({ start: at, end: at, text });
