import { liveEntries, type Node } from '../../configuration/tree';

/** The digits of the first integer in `node` that is too long to be read exactly. */
export function roundedNumber(text: string, node: Node): string | undefined {
  if (typeof node.value === 'number') {
    const written = text.slice(node.start, node.end);
    return /^-?[1-9]\d{15,}$/.test(written) && written !== String(node.value) ? written : undefined;
  }
  const inner = node.items ?? liveEntries(node).map(entry => entry.node);
  return inner.map(each => roundedNumber(text, each)).find(Boolean);
}
