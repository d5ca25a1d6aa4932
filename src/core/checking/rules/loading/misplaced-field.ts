import type { Change } from '../../../configuration/edit/change';
import { parseIfRule } from '../../../configuration/matching/if-rule';
import { fits } from '../../../configuration/misfit';
import type { Group } from '../../../configuration/read-events';
import { child, entryNamed, liveEntries, pathTo } from '../../../configuration/tree';
import { hasEffect } from '../../../spec/form-fields';
import { HANDLER_OPTIONS, HANDLERS, isHandlerType } from '../../../spec/handlers';
import { own } from '../../../spec/shape';
import type { Hit, Rule } from '../rule';

/** Whether a field would do its job in the right place. */
type Works = (field: string) => boolean;

const uselessAnywhere = (field: string, owner: string) =>
  `Claude Code ignores "${field}" on a ${owner}. Remove it, since it does not work for this hook in any place.`;

function optionsOnGroup({ node, handlers }: Group, works: Works): Hit[] {
  return liveEntries(node)
    .filter(({ key }) => HANDLER_OPTIONS.includes(key))
    .map(({ key, keySpan, node: option }) => {
      if (!works(key)) return { span: keySpan, message: uselessAnywhere(key, 'group') };
      // A rule that no call matches would switch the hooks off.
      const isSound = key !== 'if' || /^([A-Z]\w*|mcp__\S+)$/.test(parseIfRule(String(option.value))?.tool ?? '');
      const fitsAll =
        isSound &&
        handlers.every(handler => {
          const type = child(handler.node, 'type')?.value;
          const shape = isHandlerType(type) ? own(HANDLERS[type].fields, key) : undefined;
          return shape && fits(option.value, shape) && !child(handler.node, key);
        });
      const changes: Change[] = [
        ...handlers.map((handler): Change => ({
          op: 'set',
          path: [...pathTo(handler.node), key],
          value: option.value,
        })),
        { op: 'remove', path: pathTo(option) },
      ];
      const effect = key === 'if' ? ', so its hooks run on every call that the matcher takes' : '';
      const remedy = isSound
        ? 'Put it on each handler.'
        : 'On a handler it takes only a rule such as Bash(git *), so make this test in the script.';
      return {
        span: keySpan,
        message: `Claude Code ignores "${key}" on a group${effect}. ${remedy}`,
        fix:
          fitsAll && handlers.length > 0
            ? { title: `Move "${key}" to the handlers`, safe: key === 'statusMessage', runsToday: true, changes }
            : undefined,
      };
    });
}

function matchersOnHandlers({ node, handlers, matcher }: Group, works: Works): Hit[] {
  return handlers.flatMap(handler => {
    const entry = entryNamed(handler.node, 'matcher');
    const value = entry?.node.value;
    if (!entry || typeof value !== 'string' || value === (matcher ?? '')) return [];
    if (!works('matcher')) return { span: entry.keySpan, message: uselessAnywhere('matcher', 'handler') };
    const changes: Change[] = [
      { op: 'remove', path: pathTo(entry.node) },
      { op: 'set', path: [...pathTo(node), 'matcher'], value },
    ];
    return {
      span: entry.keySpan,
      message:
        'Claude Code ignores "matcher" on a handler, so it filters nothing. Put it on the group, beside "hooks".',
      fix:
        handlers.length === 1 && !matcher ? { title: 'Move "matcher" to the group', safe: false, changes } : undefined,
    };
  });
}

export const misplacedField: Rule = {
  id: 'misplaced-field',
  severity: 'warning',
  description:
    '`if`, `timeout` or another handler field on a group, or `matcher` on a handler. Claude Code ignores it there. The fix moves it, if it works on that event.',
  fixes: { unsafeWhere: 'it moves any field but `statusMessage`, since the field then takes effect' },
  check: ({ file }) =>
    file.blocks.flatMap(({ groups, spec }) => {
      const works: Works = field => !spec || hasEffect(field, spec, file.source.scope === 'skill');
      return groups
        .filter(({ node }) => child(node, 'hooks'))
        .flatMap(group => [...optionsOnGroup(group, works), ...matchersOnHandlers(group, works)]);
    }),
};
