import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { converse, modelEnv, play } from '../support/claude-code.mjs';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

async function setUp(layout = {}) {
  const place = placeWith({ dir: 'my shop', ...layout });
  const { folder } = (await hookwright(place, ['setup-claude', '--json'])).json;
  return { place, folder };
}

const write = (place, name, content) => ({ tool: 'Write', input: { file_path: `${place.project}/${name}`, content } });
const told = turn => JSON.stringify(turn.messages);

it('tells Claude of a "bash" matcher in its next request, and nothing of an unrelated edit', async () => {
  const { place } = await setUp();
  const mistaken = JSON.stringify(settings('PreToolUse', command('exit 2'), 'bash'));
  const { turns } = await converse(place, {
    person: true,
    steps: [write(place, 'cart.js', ''), write(place, '.claude/settings.json', mistaken)],
  });
  expect(place.read('.claude/settings.json')).toBe(mistaken);
  expect(told(turns[1])).not.toContain('Hookwright found');
  expect(told(turns[2])).toMatch(/\.claude\/settings\.json:1:\d+: error: .*\[matcher-case\]/);
});

it('gives Claude the skill once, and the command line in Bash', async () => {
  const { place, folder } = await setUp({ home: { 'package.json': { type: 'module' } } });
  const { turns } = await play(place, {
    args: ['--allowedTools', 'Bash,Skill'],
    steps: [
      { tool: 'Skill', input: { skill: 'hookwright' } },
      { tool: 'Bash', input: { command: 'hookwright add protect-files' } },
    ],
  });
  expect(JSON.stringify(turns[0]).match(/Write, check, test and debug/g)).toHaveLength(1);
  expect(told(turns[1])).toContain('| PreToolUse |');
  expect(told(turns[1])).toContain(`${folder}/dist/cli.js`);
  expect(place.has('.claude/hooks/guardrails.cjs')).toBe(true);
});

it('passes claude plugin validate, without a warning', async () => {
  const { place, folder } = await setUp();
  const options = { cwd: place.project, env: modelEnv(place, 1), encoding: 'utf8' };
  const { status, stdout } = spawnSync(
    process.env.CLAUDE_CODE_BIN,
    ['plugin', 'validate', '--strict', folder],
    options,
  );
  expect(stdout).toContain('Validation passed');
  expect(status).toBe(0);
});
