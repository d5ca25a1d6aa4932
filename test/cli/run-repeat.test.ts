import { expect, it } from 'vitest';
import { command, hookwright, placeWith } from '../support/cli.mjs';

const CONTEXT = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'twelve chars' },
});
const placeOf = (...hooks) => placeWith({ files: { '.claude/settings.json': { hooks: { PreToolUse: [{ hooks }] } } } });

it('runs the hooks that many times, and waits only for those in the foreground', async () => {
  const place = placeOf(
    command(`echo x >> "$CLAUDE_PROJECT_DIR/runs"; sleep 0.05; echo '${CONTEXT}'`),
    command('sleep 0.2; exit 1', { async: true }),
    command('true', { if: 'Bash(git *)' }),
  );
  const { measured } = (await hookwright(place, ['run', 'PreToolUse', '--repeat', '3', '--json'])).json;
  expect(place.read('runs')).toBe('x\nx\nx\n');
  expect(measured).toMatchObject({
    runs: 3,
    waitMs: measured.hooks[0].medianMs,
    hooks: [
      { runs: 3, failures: 0, contextLength: 12, background: false },
      { runs: 3, failures: 3, background: true },
    ],
  });
  expect(measured.waitMs).toBeGreaterThanOrEqual(50);
});

it('says what it measured, and that it cannot measure a model', async () => {
  const textOf = async hook => (await hookwright(placeOf(hook), ['run', 'PreToolUse', '--repeat', '2'])).stdout;
  expect(await textOf(command('true'))).toMatch(
    /Measured in 2 runs: Claude would wait \d+ ms.*\n {2}true {2}median \d+ ms/,
  );
  expect(await textOf({ type: 'prompt', prompt: 'Fine?' })).toContain('Nothing was measured');
});

it.each(['0', '1.5', '1001'])('refuses to repeat %s times', async count => {
  const { stderr } = await hookwright(placeOf(command('true')), ['run', 'PreToolUse', '--repeat', count]);
  expect(stderr).toContain('--repeat takes a whole number from 1 to 1000.');
});
