import { pathTo } from '../../../configuration/edit/change';
import { child, liveEntries, type Entry, type Node } from '../../../configuration/tree';
import { HANDLER_TYPES, HANDLERS } from '../../../spec/handlers';
import { FIELD_MYTHS } from '../../../spec/myths';
import { HOOK_SETTINGS } from '../../../spec/settings';
import { own } from '../../../spec/shape';
import { all, nearestName, quote } from '../../../wording';
import type { Hit, Rule } from '../rule';

function misspelled({ key, keySpan, node }: Entry, owner: Node, known: string[]): Hit | undefined {
  const meant = known.includes(key) || !/^[a-z]/i.test(key) ? undefined : nearestName(key, known);
  if (!meant || child(owner, meant)) return undefined;
  return {
    span: keySpan,
    message: `Claude Code does not know ${quote(key)}, and ignores it. Use "${meant}".`,
    fix: {
      title: `Rename to "${meant}"`,
      safe: meant === 'statusMessage',
      runsToday: true,
      changes: [{ op: 'rename', path: pathTo(node), key: meant }],
    },
  };
}

function mythical({ key, keySpan }: Entry): Hit | undefined {
  const advice = own(FIELD_MYTHS, key);
  return advice
    ? { span: keySpan, message: `Hooks have no ${quote(key)} field, so Claude Code ignores it. ${advice}` }
    : undefined;
}

function ofOtherType({ key, keySpan, node }: Entry): Hit | undefined {
  const types = HANDLER_TYPES.filter(type => own(HANDLERS[type].fields, key));
  if (types.length === 0 || node.value === false) return undefined;
  return {
    span: keySpan,
    message: `Only ${all(types)} hooks take ${quote(key)}, so Claude Code ignores it here. Remove it, or change the type.`,
  };
}

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'warning',
  description:
    'A misspelled field, a field of another handler type, or a well-known field that does not exist, such as `cwd`. Claude Code ignores it and runs the hook. Other unknown fields are left alone. The fix corrects a misspelling.',
  fixes: { unsafeWhere: 'the field is any but `statusMessage`, since it then takes effect' },
  check({ file: { root, source, blocks, sites, problems } }) {
    const topKeys = ['hooks', ...(source.format === 'settings' ? Object.keys(HOOK_SETTINGS) : [])];
    const explained = (node: Node) => problems.some(problem => problem.node === node);
    const top = root ? liveEntries(root).map(entry => !explained(entry.node) && misspelled(entry, root, topKeys)) : [];
    const groups = blocks
      .flatMap(block => block.groups)
      .filter(({ node }) => child(node, 'hooks'))
      .flatMap(({ node }) => liveEntries(node).map(entry => misspelled(entry, node, ['matcher']) ?? mythical(entry)));
    const handlers = sites.flatMap(({ hook: { handler }, node }) => {
      if (!handler) return [];
      const { fields } = HANDLERS[handler.type];
      return liveEntries(node)
        .filter(({ key }) => key !== 'type' && !own(fields, key))
        .map(entry => mythical(entry) ?? ofOtherType(entry) ?? misspelled(entry, node, Object.keys(fields)));
    });
    return [...top, ...groups, ...handlers].filter(hit => !!hit);
  },
};
