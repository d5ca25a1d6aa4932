import { skillText } from './skill';

const HOOKS = {
  description: "Tells Claude of mistakes in the hook file or the hook's script that it has just edited.",
  hooks: {
    PostToolUse: [
      {
        matcher: 'Edit|Write',
        hooks: [{ type: 'command', command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/dist/edit-hook.js'], timeout: 30 }],
      },
    ],
  },
};

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The files that make a plugin of the command line, by their paths in it. The manifest, which makes it load, is last. */
export const pluginTexts = (version: string): Record<string, string> => ({
  'hooks/hooks.json': asJson(HOOKS),
  'SKILL.md': skillText(),
  // Otherwise a package.json in a folder above could make Node take the bundles for ES modules.
  'package.json': asJson({ private: true, type: 'commonjs' }),
  '.claude-plugin/plugin.json': asJson({
    name: 'hookwright',
    version,
    description: 'Checks the hooks that Claude writes, and lets it run and probe them.',
    author: { name: 'Hookwright' },
    license: 'MIT',
  }),
});
