// --real with programs that only pose as Claude Code. test/claude holds it against the real one.
import { expect, it } from 'vitest';
import { CLAUDE_CODE_VERSION } from '../../src/core/spec/events';
import { thisMachine } from '../../src/node/machine';
import { confirmRunnerFor, RunRefused } from '../../src/node/run/gate';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { hooksOn, program, runConfirm, TOUCH } from '../support/confirm.mjs';

const guarded = () => placeWith({ files: { '.claude/settings.json': hooksOn({ PreToolUse: command('touch ran') }) } });

const posing = (place, version, session = 'touch started') =>
  program(place, `#!/bin/sh\n[ "$1" = --version ] && { echo '${version}'; exit; }\n${session}\n`);
const CURRENT = `${CLAUDE_CODE_VERSION} (Claude Code)`;

it('refuses a program that is not Claude Code, and runs nothing', async () => {
  const place = guarded();
  const { code, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: posing(place, 'v20.1.0') });
  expect([code, stderr]).toEqual([2, expect.stringContaining('does not seem to be Claude Code')]);
  expect([place.has('started'), place.has('ran')]).toEqual([false, false]);
});

it.for(['2.1.99', '3.0.0'])('leaves it to the session of %s to show that it is safe', async version => {
  const place = guarded();
  await runConfirm(place, 'PreToolUse', TOUCH, { claude: posing(place, `${version} (Claude Code)`) });
  expect(place.has('started')).toBe(true);
});

it('names a program that is missing, and --claude without --real', async () => {
  const place = guarded();
  const missing = await hookwright(place, ['test', '--real', '--claude', 'no-such-claude']);
  expect([missing.code, missing.stderr]).toEqual([2, expect.stringMatching(/"no-such-claude" was not found/)]);
  expect((await hookwright(place, ['run', 'Stop', '--claude', 'x'])).stderr).toContain('--claude goes with --real');
});

it('takes ~ in the path of the program for the home folder', async () => {
  const place = guarded();
  posing(place, 'Found');
  expect((await runConfirm(place, 'Stop', {}, { claude: '~/../claude' })).stderr).toContain('it said: Found');
});

it('passes on the last words of a program that ends early', async () => {
  const place = guarded();
  const claude = posing(place, CURRENT, 'echo Broken >&2');
  expect((await runConfirm(place, 'Stop', {}, { claude })).stderr).toContain('Claude Code ended early. Broken');
});

it.for([
  ['warnings', 'for n in $(seq 40); do echo "Warning $n: a rule is ignored"; done; echo "Error: the cause"'],
  ['a stack', 'echo "Error: the cause"; for n in $(seq 40); do echo "    at step$n (/cli.js:1:1)"; done'],
])('keeps the error of a failed start beside %s', async ([, printing]) => {
  const place = guarded();
  const claude = posing(place, CURRENT, `{ ${printing}; } >&2`);
  expect((await runConfirm(place, 'Stop', {}, { claude })).stderr).toMatch(/ended early.*Error: the cause\n$/);
});

it.for([
  [{}, 'did not accept'],
  [{ hooks_applied: true, account: { apiProvider: 'bedrock' } }, 'its own provider'],
])('sends no prompt to a session that begins with %j', async ([response, message]) => {
  const place = guarded();
  const reply = JSON.stringify({ type: 'control_response', response: { request_id: 'request 1', response } });
  const claude = posing(place, CURRENT, `read -r first; : > sent; echo '${reply}'; cat > sent`);
  expect((await runConfirm(place, 'PreToolUse', TOUCH, { claude })).stderr).toContain(message);
  expect(place.read('sent')).toBe('');
});

it.for([
  ['PermissionDenied', {}, 'really happen'],
  ['PostToolUse', { tool_name: 'mcp__github__search_repositories' }, 'MCP server'],
  ['PreToolUse', { cwd: '..' }, 'really run cd'],
  ['PreToolUse', { tool_name: 'mcp__github__search_repositories' }, 'MCP server'],
  ['UserPromptSubmit', { prompt: ' /deploy' }, 'would really run'],
  ['SessionStart', { source: 'resume' }, 'transcript'],
])('refuses %s with %j, with the reason', async ([event, input, reason]) => {
  const place = guarded();
  const { code, stderr } = await runConfirm(place, event, input, { claude: posing(place, CURRENT) });
  expect([code, stderr]).toEqual([2, expect.stringContaining(reason)]);
  expect([place.has('started'), place.has('ran')]).toEqual([false, false]);
});

it('does not even ask for the version in Restricted Mode', async () => {
  const place = guarded();
  const claude = program(place, `#!/bin/sh\ntouch '${place.project}/started'\n`);
  await expect(confirmRunnerFor(claude, { machine: thisMachine(place.env), trusted: false })).rejects.toThrow(
    RunRefused,
  );
  expect(place.has('started')).toBe(false);
});
