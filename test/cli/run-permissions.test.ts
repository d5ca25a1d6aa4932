import { expect, onTestFinished, test } from 'vitest';
import { hookwright } from '../support/cli.mjs';
import { reportIn } from '../support/dry-run';
import { scratch } from '../support/scratch.mjs';

const on = (event, command) => ({ [event]: [{ hooks: [{ type: 'command', command }] }] });
const answering = permissionDecision =>
  on(
    'PreToolUse',
    `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } })}'`,
  );
const BLOCKING = on('PreToolUse', 'echo No. >&2; exit 2');
const TOUCH = { tool_name: 'Bash', tool_input: { command: 'touch made' } };
const write = file_path => ({ tool_name: 'Write', tool_input: { file_path, content: '' } });

function placeWith(permissions, hooks, layout = {}) {
  const place = scratch({ files: { '.claude/settings.json': { permissions, hooks } }, ...layout });
  onTestFinished(place.remove);
  return place;
}

const run = (place, input, ...args) =>
  hookwright(place, ['run', 'PreToolUse', '--input', '-', ...args], { stdin: JSON.stringify(input) });

test.for([
  [{ deny: ['Bash(touch *)'] }, {}, 'no', 'Refused, though no hook blocks: the command would not run.'],
  [{ deny: ['Bash(touch *)'] }, answering('ask'), 'no', 'Refused, though no hook blocks: the command would not run.'],
  [{ ask: ['Bash(touch *)'] }, answering('allow'), 'asks', 'No hook blocks, but you would be asked first.'],
  [{ deny: ['Bash(rm *)'] }, answering('allow'), 'yes', 'Allowed: it would go ahead without asking you.'],
  [{}, {}, 'unknown', 'Not blocked: the command goes on to the permission check.'],
  [{}, { ...answering('ask'), ...on('PermissionRequest', 'true') }, 'unknown', 'A hook wants you to be asked first.'],
  [{ denyInsteadOfPrompting: true, ask: ['Bash'] }, answering('allow'), 'unknown', 'Allowed by a hook: the command'],
])('the verdict beside %j claims no more than is known (%#)', async ([permissions, hooks, proceeds, sentence]) => {
  const report = await reportIn(placeWith(permissions, hooks), 'PreToolUse', TOUCH);
  expect(report).toMatchObject({ proceeds, blocked: false, verdict: { sentence: expect.stringContaining(sentence) } });
});

// Claude Code does not let root use this mode, so these are not among the recorded cases.
test.for([
  [{}, {}, 'yes'],
  [{}, answering('ask'), 'asks'],
  [{ ask: ['Bash(touch *)'] }, {}, 'asks'],
  [{ deny: ['Bash(touch *)'] }, {}, 'no'],
])('bypassPermissions beside %j (%#)', async ([permissions, hooks, proceeds]) => {
  const input = { ...TOUCH, permission_mode: 'bypassPermissions' };
  expect((await reportIn(placeWith(permissions, hooks), 'PreToolUse', input)).proceeds).toBe(proceeds);
});

test('managed settings can set all other rules aside', async () => {
  const managed = { 'managed-settings.json': { allowManagedPermissionRulesOnly: true } };
  const place = placeWith({ deny: ['Bash'] }, answering('allow'), { managed });
  expect((await reportIn(place, 'PreToolUse', TOUCH)).proceeds).toBe('yes');
});

test("a rule on the project's file leaves a sample's copy in doubt", async () => {
  const place = placeWith({ deny: ['Read(./.env)'] }, answering('allow'));
  const input = { tool_name: 'Read', tool_input: { file_path: `${place.root}/scratch/.env` } };
  expect((await reportIn(place, 'PreToolUse', input)).proceeds).toBe('unknown');
});

test('a rule that comes first is named with its line, and the hook can still be tried', async () => {
  const place = placeWith({ deny: ['Edit(.env)'] }, BLOCKING);
  const { stdout } = await run(place, write('.env'));
  expect(stdout).toContain('Refused before any hook is asked: the tool call would not run.');
  expect(stdout).toContain('.claude/settings.json:4: The deny rule "Edit(.env)" (Project) refuses this call');
  expect(stdout).toContain('add --anyway');
  const { json } = await run(place, write('.env'), '--anyway', '--json');
  expect(json).toMatchObject({ blocked: true, proceeds: 'no', handlers: [{ ran: true }] });
  const anyway = [json.handlers[0].id];
  expect(await reportIn(place, 'PreToolUse', write('.env'), { anyway })).toMatchObject({ blocked: true });
});

test('a case tests the hook behind such a rule', async () => {
  const place = placeWith({ deny: ['Bash'] }, BLOCKING);
  expect((await run(place, TOUCH, '--save-case', 'touch', '--json')).json.blocked).toBe(true);
  expect((await hookwright(place, ['test'])).code).toBe(0);
});

test.for([
  ['plan', {}, 'plan', 'asks'],
  ['plan', { permission_mode: 'acceptEdits' }, 'acceptEdits', 'yes'],
  ['bypassPermissions', {}, 'default', 'unknown'],
])("a project's defaultMode of %s, and the input %j", async ([defaultMode, given, permission_mode, proceeds]) => {
  const { json } = await run(placeWith({ defaultMode }, {}), { ...write('a.txt'), ...given }, '--json');
  expect(json).toMatchObject({ payload: { permission_mode }, proceeds });
});

test('a PermissionRequest hook is said to count only at a prompt, where a rule allows the call', async () => {
  const answer = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny' } } };
  const place = placeWith({ allow: ['Bash(touch *)'] }, on('PermissionRequest', `echo '${JSON.stringify(answer)}'`));
  const { blocked, proceeds, verdict } = await reportIn(place, 'PermissionRequest', TOUCH);
  expect([blocked, proceeds]).toEqual([true, 'unknown']);
  expect(verdict.sentence).toContain('This holds only if Claude Code asks about the call.');
  expect(verdict.reasons).toContainEqual(expect.objectContaining({ rule: 'Bash(touch *)', line: 4 }));
});
