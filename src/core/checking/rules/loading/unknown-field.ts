import { howToBlock } from '../../../configuration/advice';
import { child, liveEntries, pathTo, type Entry, type Node } from '../../../configuration/tree';
import type { EventSpec } from '../../../spec/event-spec';
import { hasEffect } from '../../../spec/form-fields';
import { HANDLER_TYPES, HANDLERS } from '../../../spec/handlers';
import { FIELD_MYTHS, type Wish } from '../../../spec/myths';
import { HOOK_SETTINGS } from '../../../spec/settings';
import { own } from '../../../spec/shape';
import { all, nearestName, quote } from '../../../wording';
import type { Hit, Rule } from '../rule';

/** Whether a field does its job in the place of the entry. */
type Works = (field: string) => boolean;

function misspelled({ key, keySpan, node }: Entry, owner: Node, known: string[], works: Works): Hit | undefined {
  const meant = known.includes(key) || !/^[a-z]/i.test(key) ? undefined : nearestName(key, known);
  if (!meant || child(owner, meant)) return undefined;
  const fault = `Claude Code does not know ${quote(key)}, and ignores it.`;
  if (!works(meant))
    return { span: keySpan, message: `${fault} Remove it, since "${meant}" does not work here either.` };
  return {
    span: keySpan,
    message: `${fault} Use "${meant}".`,
    fix: {
      title: `Rename to "${meant}"`,
      safe: meant === 'statusMessage',
      runsToday: true,
      changes: [{ op: 'rename', path: pathTo(node), key: meant }],
    },
  };
}

function howToFilter(works: Works): string {
  if (works('if')) return 'Use "matcher" on the group or "if" on the handler.';
  return works('matcher') ? 'Use "matcher" on the group.' : 'Filter in the script instead.';
}

function mythical({ key, keySpan }: Entry, event: EventSpec | undefined, works: Works): Hit | undefined {
  const wish = own(FIELD_MYTHS, key);
  if (!wish) return undefined;
  const blocking = event && (howToBlock(event) ?? `${event.name} cannot be blocked.`);
  const remedies: Record<Wish, (string | false | undefined)[]> = {
    filter: [howToFilter(works)],
    timeout: ['Use "timeout", in seconds.'],
    background: [
      works('async') ? 'Use "async".' : 'Only a command hook can run in the background.',
      event?.guard && 'A hook in the background cannot block.',
    ],
    block: [blocking, works('onFailure') && '"onFailure" says what a crash does.'],
    folder: ['Start the command with cd.'],
    variables: ['Use the top-level "env" setting.'],
    order: ['Hooks run in parallel, in no order.'],
  };
  const fault = `Hooks have no ${quote(key)} field, so Claude Code ignores it.`;
  return { span: keySpan, message: [fault, ...remedies[wish]].filter(Boolean).join(' ') };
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
    const worksOn = (event: EventSpec | undefined) => (field: string) =>
      !event || hasEffect(field, event, source.scope === 'skill');
    const top = root
      ? liveEntries(root).map(entry => !explained(entry.node) && misspelled(entry, root, topKeys, () => true))
      : [];
    const groups = blocks.flatMap(({ groups, spec }) => {
      const works = worksOn(spec);
      return groups
        .filter(({ node }) => child(node, 'hooks'))
        .flatMap(({ node }) =>
          liveEntries(node).map(entry => misspelled(entry, node, ['matcher'], works) ?? mythical(entry, spec, works)),
        );
    });
    const handlers = sites.flatMap(({ hook: { handler }, node, block: { spec } }) => {
      if (!handler) return [];
      const { fields } = HANDLERS[handler.type];
      const works: Works = field => (field === 'matcher' || field in fields) && worksOn(spec)(field);
      return liveEntries(node)
        .filter(({ key }) => key !== 'type' && !own(fields, key))
        .map(
          entry =>
            mythical(entry, spec, works) ?? ofOtherType(entry) ?? misspelled(entry, node, Object.keys(fields), works),
        );
    });
    return [...top, ...groups, ...handlers].filter(hit => !!hit);
  },
};
