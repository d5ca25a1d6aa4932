import type { Node, Span } from './tree';

/**
 * Where the characters from `start` to `end` of a string value are in the file, past quotes and escapes.
 * For YAML that is folded over lines, it is the first place that reads the same, or else the whole value.
 */
export function spanInString(text: string, node: Node, start: number, end: number): Span {
  const value = String(node.value);
  const source = text.slice(node.start, node.end);
  const quote = /^["']/.exec(source)?.[0];
  const characters = quote === '"' ? /\\u[\da-fA-F]{4}|\\.|[^]/g : quote ? /''|[^]/g : /[^]/g;
  const inner = quote ? source.slice(1, -1) : source;
  const offsets = [...Array.from(inner.matchAll(characters), match => match.index), inner.length];
  const base = node.start + (quote ? 1 : 0);
  if (offsets.length === value.length + 1)
    return { start: base + (offsets[start] ?? 0), end: base + (offsets[end] ?? inner.length) };
  const found = source.indexOf(value.slice(start, end));
  return found < 0
    ? { start: node.start, end: node.end }
    : { start: node.start + found, end: node.start + found + end - start };
}
