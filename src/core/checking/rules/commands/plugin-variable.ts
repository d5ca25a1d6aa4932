import { pathVariables } from '../../../configuration/commands/launch';
import { shellLineOf, spanAt } from '../../../configuration/commands/invocations';
import type { Hit, Rule } from '../rule';

const PLUGIN_VARIABLE =
  /\$\{(CLAUDE_PLUGIN_(?:ROOT|DATA))\}|\$(CLAUDE_PLUGIN_(?:ROOT|DATA))\b|\$\{user_config\.[^}]{0,100}\}/g;

export const pluginVariable: Rule = {
  id: 'plugin-variable',
  severity: 'error',
  description:
    '`CLAUDE_PLUGIN_ROOT` or `CLAUDE_PLUGIN_DATA` is used outside a plugin, or a plugin uses `${user_config.*}` in a hook without `args`. Claude Code then does not start the hook, or the path is empty.',
  check: ({ file, project, policy }) => {
    const set = pathVariables(file.source, project);
    return file.sites.flatMap(site => {
      const { handler } = site.hook;
      if (handler?.type !== 'command') return [];
      return [handler.command, ...(handler.args ?? [])].flatMap((text, index) =>
        [...text.matchAll(PLUGIN_VARIABLE)]
          .flatMap(({ 0: whole, 1: braced, 2: bare, index: start }): Hit | [] => {
            const name = braced ?? bare;
            const isOwn = bare && (bare in policy.env || shellLineOf(site.hook)?.defined.has(bare));
            if (name ? name in set || isOwn : !file.source.plugin || handler.args) return [];
            return {
              span: spanAt(file, site, { arg: index > 0 ? index - 1 : undefined, start, end: start + whole.length }),
              message: name
                ? `${whole} is set only in a plugin's hooks, so ${braced ? 'Claude Code does not start this hook' : 'here it is empty'}. Use \${CLAUDE_PROJECT_DIR}.`
                : `${whole} works only in exec form, so Claude Code does not start this hook. Add "args", or read $CLAUDE_PLUGIN_OPTION_<KEY>.`,
            };
          })
          .slice(0, 1),
      );
    });
  },
};
