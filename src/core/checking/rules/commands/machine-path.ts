import { groupBy } from '../../../group-by';
import { below, isRooted, ONE_MACHINES_FOLDER } from '../../../paths';
import { spanAt } from '../../../configuration/commands/invocations';
import { quote } from '../../../wording';
import type { Hit, Rule } from '../rule';
import { anchoring, isShared, scriptUses } from './script-uses';

export const machinePath: Rule = {
  id: 'machine-path',
  severity: 'warning',
  description:
    "A shared file names a path that exists only on one person's machine, so the hook fails for everyone else. If the path leads into the project or the plugin, the fix starts it at `CLAUDE_PROJECT_DIR` or `CLAUDE_PLUGIN_ROOT`.",
  fixes: 'safe',
  check: context => {
    if (!isShared(context)) return [];
    const { file, project } = context;
    const [variable, root] = file.source.plugin
      ? ['CLAUDE_PLUGIN_ROOT', file.source.plugin.root]
      : ['CLAUDE_PROJECT_DIR', project];
    const message = (path: string, remedy: string) =>
      `${quote(path)} is a path on one machine, and this file is shared, so the hook fails for everyone else. ${remedy}`;
    const inside = scriptUses(context).filter(
      ({ use }) => isRooted(use.text.replace(/^["']/, '')) && below(root, use.path),
    );

    const insideBySite = groupBy(inside, ({ site }) => site.hook.id);

    return file.sites.flatMap((site): Hit | [] => {
      const { handler } = site.hook;
      if (handler?.type !== 'command') return [];
      const placed = insideBySite.get(site.hook.id)?.[0];
      if (placed) {
        const fix = anchoring(placed, context, variable, below(root, placed.use.path) ?? '', {
          safe: true,
          runsToday: true,
        });
        return { span: placed.span, message: message(root, `Start it at \${${variable}}.`), fix };
      }
      for (const [index, text] of [handler.command, ...(handler.args ?? [])].entries()) {
        const found = ONE_MACHINES_FOLDER.exec(text);
        if (!found) continue;
        const at = { arg: index > 0 ? index - 1 : undefined, start: found.index, end: found.index + found[0].length };
        return {
          span: spanAt(file, site, at),
          message: message(found[0], `Use \${${variable}} or $HOME.`),
          cause: found[0],
        };
      }
      return [];
    });
  },
};
