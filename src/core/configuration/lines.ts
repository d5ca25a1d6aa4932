import type { Span } from './tree';

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

export type Locate = (offset: number) => Position;

export function locator(text: string): Locate {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), match => match.index + match[0].length)];
  return offset => {
    const line = Math.max(1, countBelow(starts, offset + 1));
    return { line, column: offset - (starts[line - 1] ?? 0) + 1 };
  };
}

/** A span as a finding holds it: without the node that it may be, and with its positions. */
export function located({ start, end }: Span, locate: Locate): { span: Span; start: Position; end: Position } {
  return { span: { start, end }, start: locate(start), end: locate(end) };
}

/** How many of these offsets, which must be in order, come before another. */
export function countBelow(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
