import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { hookwright } from '../../../support/cli.mjs';
import { installRecipe, shop } from '../../../support/recipes';

function session() {
  const place = shop();
  const { script } = installRecipe(place, 'tests-since-edit');
  const env = { ...place.env, TMPDIR: place.root, CLAUDE_PROJECT_DIR: place.project };
  function send(hook_event_name, fields) {
    const input = JSON.stringify({ session_id: 'a', cwd: place.project, hook_event_name, ...fields });
    const { status, stdout, stderr } = spawnSync(process.execPath, [script], { input, env, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, '']);
    return stdout ? JSON.parse(stdout) : {};
  }
  return {
    edit: (file_path = `${place.project}/a.js`) => send('PostToolUse', { tool_input: { file_path } }),
    bash: (command, more?) => send('PostToolUse', { tool_input: { command, ...more } }),
    isBlocked: (stop_hook_active = false) => send('Stop', { stop_hook_active }).decision === 'block',
  };
}

it.for([
  ['cd "my shop" && CI=1 npm  test -- --bail 2>&1 && echo "a; b"\n', true],
  ['set -euo pipefail; npm test | tail', true],
  ['sed -i s/a/b/ a.js && npm test > out.log', true],
  ['npm test || true', false],
  ['npm test &', false],
  ['npm test-all', false],
  ['echo "then; npm test"', false],
  ["cat <<'EOF'\nnpm test\nEOF", false],
  ['npm test && sed -i s/a/b/ a.js', false],
])('takes %j for a test run: %s', ([line, counts]) => {
  const { edit, bash, isBlocked } = session();
  edit();
  bash(line);
  expect(isBlocked()).toBe(!counts);
});

it('counts changes in the project alone, by a tool or by a command, and no tests in the background', () => {
  const { edit, bash, isBlocked } = session();
  edit('/elsewhere/a.js');
  bash('ls > /dev/null; echo a > /elsewhere/a.js');
  expect(isBlocked()).toBe(false);
  bash('echo a > src/a.js');
  bash('npm test', { run_in_background: true });
  expect(isBlocked()).toBe(true);
});

it('sends Claude back three times in a turn at most, and again in the next', () => {
  const { edit, isBlocked } = session();
  const tries = [false, true, true, true, false].map(active => (edit(), isBlocked(active)));
  expect(tries).toEqual([true, true, true, false, true]);
});

it('is added on all its events at once, passes its cases and leaves nothing in the project', async () => {
  const place = shop();
  expect((await hookwright(place, ['add', 'tests-since-edit'])).code).toBe(0);
  const { hooks } = JSON.parse(place.read('.claude/settings.json'));
  expect(Object.keys(hooks).sort()).toEqual(['PostToolUse', 'PostToolUseFailure', 'Stop']);
  const listing = () => fs.readdirSync(place.project, { recursive: true });
  const before = listing();
  const { cases } = (await hookwright(place, ['test', '--json'])).json;
  expect([cases.length, cases.filter(({ passed }) => !passed)]).toEqual([7, []]);
  expect(listing()).toEqual(before);
  expect((await hookwright(place, ['check', '--json'])).json.findings).toEqual([]);
  expect((await hookwright(place, ['add', 'tests-since-edit'])).stdout).toContain('already here');
}, 60_000);
