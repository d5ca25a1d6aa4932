import { branchOf, eventNamed, EVENTS, lifecyclePosition } from '../../src/core/spec/events';
import type { GuardrailRow, HookRow, Overview } from '../../src/protocol/sidebar-view';

interface Branch {
  key: string;
  parent?: string;
  level: number;
}

/** One visible line of the tree. */
export type Item = Branch &
  (
    | { kind: 'event'; event: string; count: number; open: boolean }
    | { kind: 'matcher'; event: string; matcher: string; rows: HookRow[]; open: boolean }
    | { kind: 'hook'; row: HookRow; above?: string; below?: string }
    | { kind: 'guardrail'; rule: GuardrailRow }
    | { kind: 'unenforced'; count: number; open: boolean }
    | { kind: 'mods'; count: number; open: boolean }
    | { kind: 'mod'; mod: Overview['mods'][number] }
    | { kind: 'all'; open: boolean }
    | { kind: 'add'; event: string }
  );

const distinct = (values: string[]) => [...new Set(values)];
const matcherOf = ({ listedUnder, matcher }: HookRow) => branchOf(listedUnder, matcher) ?? '*';
const eventKey = (event: string) => `event ${event}`;
const matcherKey = (event: string, matcher: string) => `${eventKey(event)} ${matcher}`;

/** The keys of the branches that hold a hook. */
export const branchesOf = (row: HookRow): string[] => [
  eventKey(row.listedUnder),
  matcherKey(row.listedUnder, matcherOf(row)),
];

/**
 * Event, matcher, handler. `toggled` holds the branches that are not as they start: open, but for "All events".
 * The rows whose keys are in `kept` are shown whatever the filter says.
 */
export function visibleItems(
  all: HookRow[],
  filter: string,
  toggled: ReadonlySet<string>,
  kept: string[],
  allMods: Overview['mods'] = [],
  guardrails?: Overview['guardrails'],
): Item[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const passes = (...texts: string[]) => words.every(word => texts.join(' ').toLowerCase().includes(word));
  const rules = (guardrails?.rows ?? []).filter(
    rule => kept.includes(rule.key) || passes('guardrails', rule.name, rule.summary),
  );
  const ruleItems = (parent: string, level: number) =>
    rules.map((rule): Item => ({
      kind: 'guardrail',
      key: rule.key,
      parent,
      level,
      rule,
    }));
  const rows = all.filter(
    row =>
      (row.id === guardrails?.hook && rules.length > 0) ||
      kept.includes(row.key) ||
      passes(row.listedUnder, row.matcher, row.name, row.text, row.source, row.off ? 'off' : ''),
  );
  const isOpen = (key: string) => words.length > 0 || toggled.has(key) === (key === 'all');
  const items: Item[] = [];

  for (const event of distinct(rows.map(row => row.listedUnder)).sort(
    (a, b) => lifecyclePosition(a) - lifecyclePosition(b),
  )) {
    const ofEvent = rows.filter(row => row.listedUnder === event);
    const key = eventKey(event);
    items.push({ kind: 'event', key, level: 1, event, count: ofEvent.length, open: isOpen(key) });
    if (!isOpen(key)) continue;
    const hooks = (list: HookRow[], parent: string, level: number) =>
      list.flatMap((row, at): Item[] => [
        {
          kind: 'hook',
          key: row.key,
          parent,
          level,
          row,
          above: list[at - 1]?.id,
          below: list[at + 1]?.id,
        },
        ...(row.id === guardrails?.hook ? ruleItems(row.key, level + 1) : []),
      ]);
    if (!eventNamed(event)?.matcher) {
      items.push(...hooks(ofEvent, key, 2));
      continue;
    }
    for (const matcher of distinct(ofEvent.map(matcherOf))) {
      const matched = ofEvent.filter(row => matcherOf(row) === matcher);
      const inner = matcherKey(event, matcher);
      items.push({
        kind: 'matcher',
        key: inner,
        parent: key,
        level: 2,
        event,
        matcher,
        rows: matched,
        open: isOpen(inner),
      });
      if (isOpen(inner)) items.push(...hooks(matched, inner, 3));
    }
  }

  if (!guardrails?.hook && rules.length > 0) {
    items.push({ kind: 'unenforced', key: 'guardrails', level: 1, count: rules.length, open: isOpen('guardrails') });
    if (isOpen('guardrails')) items.push(...ruleItems('guardrails', 2));
  }

  const mods = allMods.filter(({ plugin, events }) => passes('mods', plugin, ...events));
  if (mods.length > 0) items.push({ kind: 'mods', key: 'mods', level: 1, count: mods.length, open: isOpen('mods') });
  if (isOpen('mods'))
    items.push(...mods.map((mod): Item => ({ kind: 'mod', key: `mod ${mod.file}`, parent: 'mods', level: 2, mod })));

  const events = EVENTS.filter(({ name, summary }) => passes(name, summary));
  if (events.length > 0) items.push({ kind: 'all', key: 'all', level: 1, open: isOpen('all') });
  if (isOpen('all'))
    items.push(
      ...events.map(({ name }): Item => ({ kind: 'add', key: `add ${name}`, parent: 'all', level: 2, event: name })),
    );
  return items;
}
