/** Offsets into a file's text, less any byte order mark. */
export interface Span {
  start: number;
  end: number;
}

/** A JSON or YAML value with its place in the text. */
export interface Node extends Span {
  value: unknown;
  parent?: Node;
  /** For an object, in the order written, repeated keys included. */
  entries?: Entry[];
  items?: Node[];
  /** A key appears more than once in it. */
  repeats: boolean;
}

export interface Entry {
  key: string;
  keySpan: Span;
  node: Node;
}

export type Path = readonly (string | number)[];

export const MAX_FILE_SIZE = 5 * 1024 * 1024;
export const MAX_DEPTH = 200;
export const MAX_PARTS = 100_000;

/** Every node has the same fields in the same order, which keeps the code that walks them fast. */
export function scalarNode({ start, end }: Span, value: unknown): Node {
  return { start, end, value, parent: undefined, entries: undefined, items: undefined, repeats: false };
}

export function objectNode(span: Span, entries: Entry[]): Node {
  const value: Record<string, unknown> = {};
  const node = scalarNode(span, value);
  node.entries = entries;
  for (const { key, node: inner } of entries) {
    inner.parent = node;
    if (Object.hasOwn(value, key)) node.repeats = true;
    if (key === '__proto__')
      Object.defineProperty(value, key, { value: inner.value, enumerable: true, configurable: true });
    else value[key] = inner.value;
  }
  return node;
}

export function arrayNode(span: Span, items: Node[]): Node {
  const node = scalarNode(
    span,
    items.map(item => item.value),
  );
  node.items = items;
  for (const item of items) item.parent = node;
  return node;
}

/** Of a repeated key, Claude Code reads the last. */
export const entryNamed = (node: Node | undefined, key: string): Entry | undefined =>
  node?.entries?.findLast(entry => entry.key === key);

export const child = (node: Node | undefined, key: string): Node | undefined => entryNamed(node, key)?.node;

/** The entries that Claude Code reads: those that no later key repeats. */
export function liveEntries(node: Node | undefined): readonly Entry[] {
  return node?.repeats ? [...new Map(node.entries?.map(entry => [entry.key, entry])).values()] : (node?.entries ?? []);
}

/** The entry whose value this node is. */
export const entryOf = (node: Node): Entry | undefined => node.parent?.entries?.find(entry => entry.node === node);

export function pathTo(node: Node): Path {
  const { parent } = node;
  return parent ? [...pathTo(parent), parent.items?.indexOf(node) ?? entryOf(node)?.key ?? ''] : [];
}

/** The node at the path or, where the path leads nowhere, the last one on the way. */
export function nearestNode(root: Node, path: Path): Node {
  let node = root;
  for (const step of path) {
    const next = node.items ? node.items[Number(step)] : child(node, String(step));
    if (!next) break;
    node = next;
  }
  return node;
}

/** A short span that stands for the node: a scalar itself, and a container's key or first key. */
export function headOf(node: Node): Span {
  if (!node.entries && !node.items && node.end > node.start) return { start: node.start, end: node.end };
  return entryOf(node)?.keySpan ?? node.entries?.[0]?.keySpan ?? { start: node.start, end: node.start + 1 };
}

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
