import { entryNamed, pathTo } from '../../../configuration/tree';
import { eachHook, type Rule } from '../rule';

export const onceOutsideSkill: Rule = {
  id: 'once-outside-skill',
  severity: 'warning',
  description:
    "`once` anywhere but in a skill's frontmatter. Claude Code ignores it, and the hook runs every time. The fix removes it.",
  fixes: 'unsafe',
  check: eachHook(({ node }, { file }) => {
    const once = entryNamed(node, 'once');
    if (file.source.scope === 'skill' || once?.node.value !== true) return [];
    return {
      span: once.keySpan,
      message:
        '"once" works only in a skill, so this hook runs every time. Have the script keep a marker file instead.',
      habit: 'once',
      fix: { title: 'Remove "once"', safe: false, changes: [{ op: 'remove', path: pathTo(once.node) }] },
    };
  }),
};
