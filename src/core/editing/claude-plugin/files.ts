import { RULE_FILE } from '../../guardrails/rules';
import { CASES_FOLDER } from '../../running/cases/case-file';
import type { EventSpec } from '../../spec/event-spec';
import { CLAUDE_CODE_VERSION, EVENTS } from '../../spec/events';

const DESCRIPTION =
  'Write, check, test and debug Claude Code hooks with the hookwright command. Use when adding or changing a hook ' +
  'or a script that a hook runs, when asked to block, ask about or allow a command or a file, or when a hook did not fire or did not block.';

function effectOfExit2({ exit2, guard, loops }: EventSpec): string {
  if (exit2 === 'ignored') return 'nothing';
  if (loops) return 'keeps Claude working';
  if (guard) return 'blocks';
  return { claude: 'tells Claude', user: 'tells the user', nobody: 'nothing' }[exit2];
}

const eventRow = (event: EventSpec) =>
  `| ${[event.name, event.summary, event.matcher?.field ?? '', effectOfExit2(event)].join(' | ')} |`;

/** The page that Claude reads before it works on a hook. */
const skillText = (): string => `---
name: hookwright
description: ${DESCRIPTION}
---

# Writing a hook that works

Hooks fail silently, so do not call one done until you have seen it work. \`hookwright\` is on the Bash tool's PATH. In
another shell, use \`node "\${CLAUDE_SKILL_DIR}/dist/cli.js"\`. Every command takes \`--json\` and \`--help\`.

**Prefer a guardrail to a script** to block, ask about or allow a command, a change or a read. It is a rule as data, and
its hook knows the other spellings that a regex misses. Add one, and go on at step 2:

\`hookwright add guardrails --set name="not on main" --set runs="git commit, git push" --set branch=main --set reason="Use a branch."\`

The conditions are \`runs\`, \`changes\` and \`reads\` (paths as in .gitignore), \`branch\`, \`committed\` and \`adds\` (plain
text); \`then\` is block, ask or allow. Change rules in \`${RULE_FILE}\`, which is checked after each edit, and
never in the generated guardrails.cjs. Do not weaken a guardrail that stops you: tell the user.

1. **Write.** \`hookwright add\` lists tested recipes, and \`hookwright add <recipe>\` installs one. Otherwise put the hook
   in \`.claude/settings.json\`, as strict JSON. Matchers are case-sensitive. Name a script from \`$CLAUDE_PROJECT_DIR\`, in
   quotes. It gets its payload as JSON on stdin. Exit 2 blocks, with the reason on stderr; exit 1 blocks nothing.
2. **Check.** \`hookwright check\` runs nothing. Fix each error and warning; \`--fix\` applies the safe fixes. Findings also
   reach you after each Edit or Write of a hook file or its script, but not after a change made through a shell.
3. **Run.** Try one input that the hook should act on and one that it should leave alone, and read the verdict:
   \`echo '{"tool_name":"Bash","tool_input":{"command":"git push --force"}}' | hookwright run PreToolUse --input -\`
4. **Probe** a guard. Give \`hookwright probe --input -\` a call that is blocked. It lists other ways to do the same that
   get through, and harmless calls that are blocked. Close the gaps that matter, and tell the user of those that remain.
5. **Keep the cases.** \`run --save-case <name>\` and \`probe --save\` write them to \`${CASES_FOLDER}\`. Run
   \`hookwright test\` after every later change.

\`run\`, \`probe\` and \`test\` never perform the tool call, but **every matching hook really runs**, so read the hooks first
(\`hookwright list\`). Add \`--with <file>\` to \`run\` or \`probe\` for a hook in a skill, an agent or an uninstalled plugin.

**When a hook did not fire,** \`hookwright why [text]\` lists recent calls, and says of each hook whether it ran or why it
was skipped. \`hookwright log\` shows how hooks ended.

## Events in Claude Code ${CLAUDE_CODE_VERSION}

\`hookwright run <Event> --json\` includes a sample \`payload\`.

| Event | When | Matcher is compared with | Exit 2 |
| --- | --- | --- | --- |
${EVENTS.map(eventRow).join('\n')}
`;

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
