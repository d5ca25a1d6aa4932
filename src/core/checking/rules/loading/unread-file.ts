import { entryNamed, headOf } from '../../../configuration/tree';
import type { Rule } from '../rule';

export const unreadFile: Rule = {
  id: 'unread-file',
  severity: 'error',
  description:
    "The hooks are in a file from which Claude Code reads none, so they never run. Such files are `.claude/hooks.json`, `.claude/hooks/hooks.json`, `~/.claude/settings.local.json`, a plugin's agents, and all files of a plugin whose manifest does not load.",
  check({ file: { source, root, sites } }) {
    if (!source.unread || !root || sites.length === 0) return [];
    return [
      { span: entryNamed(root, 'hooks')?.keySpan ?? headOf(root), message: `These hooks never run. ${source.unread}` },
    ];
  },
};
