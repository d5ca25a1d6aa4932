import type { Path, Span } from '../tree';

/** An edit in terms of values, the same for JSON and for frontmatter. Of a repeated key, a path means the last. */
export type Change =
  /** Replaces a value or adds a key, with any objects that are missing on the way. */
  | { op: 'set'; path: Path; value: unknown }
  /** Puts an item into a list, which is created if missing. The path ends in the item's index. */
  | { op: 'insert'; path: Path; value: unknown; verbatim?: Verbatim }
  /** Takes an item out of a list, or a key, with all its repetitions, out of an object. */
  | { op: 'remove'; path: Path }
  /** Takes an item out of a list with the comments above it, to be put somewhere else. */
  | { op: 'cut'; path: Path }
  /** Gives the last key of the path another name, in its place. */
  | { op: 'rename'; path: Path; key: string };

/** How an item of a list was written. It is used only where it gives the intended value. */
export interface Verbatim {
  text: string;
  /** In brackets: what stood between it and its neighbour, or the bracket. */
  before?: string;
  after?: string;
}

export interface TextEdit extends Span {
  text: string;
}

/** The file was left as it is. The message says why. */
export class EditRefused extends Error {}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const lastFirst = edits.toSorted((a, b) => b.start - a.start);
  const tails = lastFirst.map((edit, index) => edit.text + text.slice(edit.end, lastFirst[index - 1]?.start));
  return text.slice(0, lastFirst.at(-1)?.start) + tails.reverse().join('');
}

/** The one smallest edit that turns `before` into `after`. */
export function editBetween(before: string, after: string): TextEdit {
  const splits = (text: string, at: number) =>
    /^(\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])$/.test(text.slice(Math.max(0, at - 1), at + 1));
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  if (splits(before, start) || splits(after, start)) start--;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (tail > 0 && (splits(before, before.length - tail) || splits(after, after.length - tail))) tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
