import { isInside } from '../paths';
import { eventNamed } from '../spec/events';
import { STRICT_MANIFEST, STRICT_OUTSIDE_MARKETPLACES } from '../spec/manifest';
import { MOD_FIELDS } from '../spec/mods';
import { FREE_FORM_SETTINGS, STRICT_SETTINGS } from '../spec/settings';
import { text, type Fields } from '../spec/shape';
import { quote } from '../wording';
import { isFromMarketplace, missingDependencies } from './dependencies';
import type { Source } from './hook';
import { describeValue, misfits } from './misfit';
import { declaresGuard, findParkedGuard } from './parked-guards';
import type { LoadProblem } from './problem';
import { fromMisfit, problemAt, readEvent, readEvents, type Events } from './read-events';
import { child, headOf, liveEntries, type Node } from './tree';

/** The keys beside `hooks` whose bad values void each kind of file. */
const STRICT_KEYS: Record<Source['format'], { fields: Fields; required?: string[] }> = {
  settings: { fields: STRICT_SETTINGS },
  'plugin-hooks': { fields: { description: text(), ...MOD_FIELDS } },
  'plugin-manifest': { fields: STRICT_MANIFEST, required: ['name'] },
  frontmatter: { fields: {} },
  'switched-off': { fields: { version: { type: 'integer' } }, required: ['version'] },
};

/** Finds the events of a file, and what is wrong around them. */
export function readTopLevel(root: Node, source: Source): Events {
  const { format, scope } = source;
  if (!root.entries) {
    const message = `The file must hold an object, not ${describeValue(root.value)}.`;
    return { blocks: [], problems: [{ kind: 'invalid-structure', span: headOf(root), message, drops: 'file' }] };
  }
  const parts = eventMaps(root, format).map(readEvents);
  const blocks = parts.flatMap(part => part.blocks);
  const problems = parts.flatMap(part => part.problems);

  for (const entry of liveEntries(root)) {
    if (entry.key === 'hooks' || FREE_FORM_SETTINGS.includes(entry.key)) continue;
    const isEvent = eventNamed(entry.key) !== undefined;
    if (isEvent) {
      const outside: LoadProblem = {
        kind: 'event-outside-hooks',
        span: entry.keySpan,
        message: `${quote(entry.key)} must be inside "hooks".`,
        drops: declaresGuard(entry) ? 'file' : 'entry',
        node: entry.node,
      };
      problems.push(outside);
      blocks.push(readEvent(entry, problems, outside));
    }
    const parked = findParkedGuard(entry.node, !isEvent);
    if (parked) problems.push(parked);
  }

  // In managed settings Claude Code drops a bad value alone, so that a typo cannot lift a policy.
  const drops = scope === 'managed' ? 'entry' : 'file';
  const { fields, required } = strictKeys(source);
  for (const misfit of misfits(root.value, fields, required))
    problems.push(fromMisfit('invalid-setting', root, misfit, drops));
  for (const node of hooksValues(root, format).filter(node => format === 'plugin-manifest' && leadsOut(node)))
    problems.push({ ...problemAt(node, 'This path leads out of the plugin.', 'entry'), kind: 'invalid-setting' });
  problems.push(...missingDependencies(root, source));
  const second = format === 'plugin-hooks' && child(root, 'modules')?.items?.[1];
  if (second) {
    const message = '"modules" takes one module. Import the others from it.';
    problems.push({ ...problemAt(second, message, drops), kind: 'invalid-setting' });
  }
  return { blocks, problems };
}

function strictKeys({ format, plugin }: Source) {
  const keys = STRICT_KEYS[format];
  const isStricter = format === 'plugin-manifest' && plugin?.marketplace && !isFromMarketplace(plugin);
  return isStricter ? { ...keys, fields: STRICT_OUTSIDE_MARKETPLACES } : keys;
}

/** Any folder serves as the plugin's here. */
const leadsOut = ({ value }: Node) =>
  typeof value === 'string' && value.startsWith('./') && !isInside('/plugin', `/plugin/${value}`);

/** A manifest's `hooks` may be a map of events, the path of a hooks file, or a list of both. */
function hooksValues(root: Node | undefined, format: Source['format']): Node[] {
  const hooks = child(root, 'hooks');
  return (format === 'plugin-manifest' && hooks?.items) || (hooks ? [hooks] : []);
}

export function manifestPaths(root: Node | undefined, format: Source['format']): Node[] {
  return format === 'plugin-manifest'
    ? hooksValues(root, format).filter(node => typeof node.value === 'string' && !leadsOut(node))
    : [];
}

function eventMaps(root: Node, format: Source['format']): Node[] {
  return hooksValues(root, format).filter(node => format !== 'plugin-manifest' || node.entries);
}
