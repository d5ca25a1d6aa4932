import { expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

it('keeps real Claude Code out of the checkout and the data of a plugin, in a scratch project', async () => {
  const line =
    'touch "$CLAUDE_PLUGIN_ROOT/log" "$CLAUDE_PLUGIN_DATA/log" && echo ran >> "$HOME/runs"; echo No >&2; exit 2';
  const sources = ['guard/hooks/hooks.json'];
  const cases = [{ name: 'a', event: 'UserPromptSubmit', scratchProject: true, sources, expect: { blocked: true } }];
  const place = placeWith({
    files: {
      'guard/.claude-plugin/plugin.json': { name: 'guard' },
      [sources[0]]: settings('UserPromptSubmit', command(line)),
      '.claude/hookwright/cases/a.json': { version: 1, cases },
    },
  });
  const { json } = await hookwright(place, ['test', '--json', '--real', '--claude', process.env.CLAUDE_CODE_BIN]);
  expect(json.cases).toMatchObject([{ passed: true, real: { blocked: true } }]);
  expect(place.read(`${place.home}/runs`)).toBe('ran\nran\n');
  expect(['guard/log', `${place.home}/.claude/plugins/data`].filter(place.has)).toEqual([]);
});
