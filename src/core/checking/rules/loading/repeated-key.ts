import { child, liveEntries, pathTo, type Entry, type Node } from '../../../configuration/tree';
import { groupBy } from '../../../group-by';
import { eventNamed } from '../../../spec/events';
import { quote } from '../../../wording';
import type { Fix, Hit, Rule, RuleContext } from '../rule';

/** The fix parses the file again for each that it takes out. */
const MOST_DUPLICATES = 20;

function merged(key: string, duplicates: Entry[], last: Node): Fix | undefined {
  if (duplicates.length > MOST_DUPLICATES) return undefined;
  const values = duplicates.map(({ node }) => node.value);
  const same = new Set(values.map(value => JSON.stringify(value))).size === 1;
  if (!same && !(eventNamed(key) && values.every(Array.isArray))) return undefined;
  const path = pathTo(last);
  const changes = [
    { op: 'remove', path } as const,
    { op: 'set', path, value: same ? last.value : values.flat() } as const,
  ];
  return { title: same ? 'Keep one' : 'Merge the lists', safe: same, runsToday: same, changes };
}

function objectsWithRepeats(node: Node, found: Node[] = []): Node[] {
  if (node.repeats) found.push(node);
  if (node.items) for (const item of node.items) objectsWithRepeats(item, found);
  if (node.entries) for (const entry of liveEntries(node)) objectsWithRepeats(entry.node, found);
  return found;
}

function repeatsIn(node: Node, context: RuleContext): Hit[] {
  const live = liveEntries(node);
  const byKey = groupBy(node.entries ?? [], entry => entry.key);
  return live.flatMap(({ key, keySpan, node: last }) => {
    const duplicates = byKey.get(key) ?? [];
    const fix = duplicates.length > 1 ? merged(key, duplicates, last) : undefined;
    const losesHooks = (key === 'hooks' || !!eventNamed(key)) && !fix?.safe;
    // A key that comes from a YAML merge is meant to be overridden.
    const written = duplicates.slice(0, -1).filter(duplicate => duplicate.keySpan.start >= node.start);
    return written.map((duplicate): Hit => ({
      span: duplicate.keySpan,
      message: `${quote(key)} is repeated on line ${context.file.locate(keySpan.start).line}. Claude Code reads only the last, so this one is lost. Merge them.`,
      severity: losesHooks ? 'error' : undefined,
      fix,
    }));
  });
}

export const repeatedKey: Rule = {
  id: 'repeated-key',
  severity: 'warning',
  description:
    'A key that appears twice in one object. Claude Code reads the last; it is an error when hooks are lost that way. The fix merges the lists of a repeated event, or keeps one of two equal values.',
  fixes: { unsafeWhere: 'it merges lists, since the earlier one may have been replaced on purpose' },
  check(context) {
    const { root, source } = context.file;
    const top = source.format === 'frontmatter' && !root?.repeats ? child(root, 'hooks') : root;
    return top ? objectsWithRepeats(top).flatMap(node => repeatsIn(node, context)) : [];
  },
};
