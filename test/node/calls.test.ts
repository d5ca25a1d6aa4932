import fs from 'node:fs';
import { expect, it } from 'vitest';
import { addSession, copyDemo } from '../../scripts/demo.mjs';
import { configure } from '../../src/core/configuration/configuration';
import { diagnose } from '../../src/core/history/calls/diagnosis';
import { callExplainer } from '../../src/core/history/calls/explain';
import { callRow } from '../../src/core/history/calls/rows';
import { eventNamed } from '../../src/core/spec/events';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { recallCall } from '../../src/node/transcripts/history';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { todayOf } from '../../src/node/transcripts/today';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import {
  append,
  callLine,
  debugLine,
  debugPath,
  hookLine,
  resultLine,
  runLine,
  transcriptPath,
} from '../support/transcripts.mjs';

const LATER = Date.now() + 3600_000;
const bash = line => ['Bash', { command: line }];
const write = file_path => ['Write', { file_path, content: '' }];

/** A project with these settings, and a later session of calls that succeeded. */
function sessionWith(content, calls, start = LATER) {
  const place = placeWith({ files: { '.claude/settings.json': content } });
  const lines = calls.map(
    ([tool, input], index) =>
      callLine(place.project, `t${index}`, input, start + index, tool) +
      resultLine(place.project, `t${index}`, '', start + index),
  );
  append(transcriptPath(place), lines.join(''));
  return place;
}

async function read(place) {
  const machine = thisMachine(place.env);
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project, { everything: true }));
  const log = new OutcomeLog(machine.configDir, place.project);
  await log.readHistory();
  const today = todayOf(configuration, place.home, []);
  const calls = callExplainer(today)(log.calls, log.outcomes);
  return { calls, diagnosis: configuration.hooks[0] && diagnose(configuration.hooks[0], calls, today, 0) };
}

it.each([
  ['Edit', undefined, write('.env'), 'Edit|Write', undefined],
  ['^(Edit|MultiEdit)$', undefined, write('.env'), '^(Edit|MultiEdit)$|^Write$', undefined],
  ['edit|write', undefined, write('.env'), 'edit|Write', undefined],
  ['Bash(git *)', undefined, bash('git log'), 'Bash', 'Bash(git *)'],
  ['mcp__github', undefined, ['mcp__github__search', {}], 'mcp__github__.*', undefined],
  ['Bash', 'Bash(git commit *)', bash('git -C . commit -m x'), 'Bash', 'Bash(git *commit*)'],
  ['Edit|Write', 'Edit(*.ts)', write('a.ts'), 'Write', 'Write(*.ts)'],
])('offers a fix for the near miss of %s with %s', async (matcher, rule, call, fixedMatcher, fixedRule) => {
  const hook = settings('PreToolUse', command('guard', { if: rule }), matcher);
  const { diagnosis } = await read(sessionWith(hook, [call, ['Glob', { pattern: '*' }]]));
  expect(diagnosis.sentence).toMatch(/^Matched 0 of the last 2 calls\. 1 was a near miss: /);
  const { draft } = diagnosis.fix.intent;
  expect([draft.matcher, draft.handler.if]).toEqual([fixedMatcher, fixedRule]);
});

it.each([
  ['Edit', undefined, bash('ls')],
  ['Edit(src/.*)', undefined, write('src/a')],
  ['TaskGet', undefined, ['TaskList', {}]],
  ['mcp__db__get_user', undefined, ['mcp__db__set_user', {}]],
  ['Bash', 'Bash(git commit *)', bash('git log --grep commit')],
  ['Edit|Write', 'Edit(*.ts)', write('a.md')],
  ['Bash(git *)', undefined, bash('ls')],
])('sees no near miss of %s with %s, and gives the reason', async (matcher, rule, call) => {
  const { diagnosis } = await read(
    sessionWith(settings('PreToolUse', command('guard', { if: rule }), matcher), [call]),
  );
  expect(diagnosis).toMatchObject({ sentence: expect.stringMatching(/1 call\. .*does not match/), fix: undefined });
});

it("counts the calls that a hook's copy takes, and offers no second one", async () => {
  const copies = ['Edit(*.ts)', 'Write(*.ts)'].map(rule => command('guard', { if: rule }));
  const { calls, diagnosis } = await read(sessionWith(settings('PreToolUse', copies), [write('a.ts')]));
  const [original, copy] = calls[0].hooks.map(({ hook }) => hook.id);
  expect(diagnosis).toMatchObject({ fix: undefined, silentOn: { hookId: copy } });
  expect(diagnosis.sentence).toMatch(/^Matched 1 of the last 1 call, 1 through a copy of it\./);
  expect(callRow(calls[0], original).own.status).toBe('matched');
});

it.each([
  [
    { ...settings('PreToolUse', command('a')), disableAllHooks: true },
    /^It cannot fire\. "disableAllHooks".* Matched 0/,
  ],
  [{ ...settings('PreToolUse', command('a')), model: null }, /^It cannot fire\. Claude Code ignores all of/],
  [settings('Stop', command('a', { if: 'Bash' })), /^It cannot fire\. A hook with "if" never runs on Stop/],
  [settings('SessionStart', command('a'), 'Startup'), /^It cannot fire\..* write "startup"/],
  [settings('SessionStart', command('a'), 'resume'), /^Calls do not show when SessionStart fires\. No run/],
  [settings('Stop', command('a')), /No run of it is recorded, though a transcript lists even a silent/],
  [settings('UserPromptSubmit', command('a')), /no prompts yet/],
  [settings('PermissionRequest', command('a'), 'Write'), /does not match the tool "Bash"/],
])('says what keeps a hook from firing: %j', async (content, sentence) => {
  expect((await read(sessionWith(content, [bash('ls')]))).diagnosis.sentence).toMatch(sentence);
});

it('says "ran" only with a record, and when the settings are newer than the call', async () => {
  const place = sessionWith(settings('PreToolUse', command('guard.sh')), [bash('a'), bash('b')], Date.now() - 60_000);
  append(transcriptPath(place), hookLine(place.project, 'fine', { toolUseID: 't0' }));
  const { calls, diagnosis } = await read(place);
  expect(calls.map(({ hooks }) => hooks)).toMatchObject([
    [{ status: 'matched', changedSince: true }],
    [{ status: 'ran', why: 'fine', changedSince: false }],
  ]);
  expect(diagnosis.silentOn.id).toBe(calls[0].call.id);
  expect(diagnosis.sentence).toMatch(/^Matched 2 of the last 2 calls\. A run is recorded for 1\./);
});

it('tries "if" on the whole command, shows it masked, and gives a rerun the real one', async () => {
  const line = `TOKEN=hunter2 echo ${'x'.repeat(3000)} && git push`;
  const hook = settings('PostToolUse', command('a', { if: 'Bash(git push*)' }));
  const [explained] = (await read(sessionWith(hook, [bash(line)]))).calls;
  expect(explained.hooks[0].status).toBe('matched');
  expect(JSON.stringify(callRow(explained))).not.toContain('hunter2');
  expect(recallCall(eventNamed('PostToolUse'), explained.call)).toMatchObject({ tool_input: { command: line } });
  fs.writeFileSync(explained.call.origin.file, '');
  expect(recallCall(eventNamed('PostToolUse'), explained.call)).toBeUndefined();
});

it('lists a prompt that was typed during a turn, with its own outcome', async () => {
  const place = placeWith({});
  const shared = { cwd: place.project, sessionId: 's', timestamp: new Date().toISOString() };
  const lines = [
    { type: 'user', message: { content: 'first' } },
    { type: 'user', message: { content: '[Request interrupted by user]' } },
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'second', commandMode: 'prompt' } },
  ].map(line => `${JSON.stringify({ ...line, ...shared })}\n`);
  const event = { hookEvent: 'UserPromptSubmit', hookName: 'UserPromptSubmit' };
  append(transcriptPath(place), lines.join('') + hookLine(place.project, 'hi', event));
  const { calls } = await read(place);
  expect(calls.map(({ call, hooks }) => [call.input, hooks.length])).toEqual([
    ['second', 1],
    ['first', 0],
  ]);
});

it('keeps the newest 1,000 calls with their endings, even from a result that is too long to parse', async () => {
  const place = sessionWith(
    {},
    Array.from({ length: 2500 }, (_, index) => bash(`echo ${index}`)),
  );
  const time = LATER + 5000;
  append(
    transcriptPath(place, 'other.jsonl'),
    callLine(place.project, 'big', { command: 'cat' }, time) + resultLine(place.project, 'big', 'x'.repeat(2e6), time),
  );
  const calls = (await read(place)).calls.map(({ call }) => call);
  expect([calls.length, calls[0].input, calls[999].input]).toEqual([1000, 'cat', 'echo 1501']);
  expect(calls.filter(({ ending }) => ending?.kind !== 'succeeded')).toEqual([]);
});

it("explains the demo's session on the command line", async () => {
  const place = placeWith({});
  const demo = copyDemo(place.root);
  addSession(demo);
  const why = (...args) => hookwright(place, ['why', '-C', demo.project, ...args], { env: demo.env });
  const [byCall, byHook] = await Promise.all([why('force', '--json'), why('check-syntax')]);
  expect(byCall.json.calls).toMatchObject([{ tool: 'Bash', ending: 'denied' }]);
  expect(byCall.json.calls[0].hooks.map(({ name, status, changedSince }) => [name, status, changedSince])).toEqual([
    ['guard.sh', 'ran', false],
    ['no-rm.sh', 'matched', false],
    ['protect-env.sh', 'skipped', false],
    [expect.any(String), 'skipped', false],
    ['check-syntax.sh', 'skipped', false],
  ]);
  expect(byHook.stdout).toMatch(/^check-syntax.sh on PostToolUse: Matched 0 of the last 5 calls. 2 were near misses/);
  expect(byHook.stdout.match(/case counts: write "Write"/g)).toHaveLength(2);
});

it("shows a hook's near miss behind many unrelated calls, by its path in the project", async () => {
  const place = sessionWith(settings('PreToolUse', command('guard.sh'), 'Edit'), []);
  const long = `${'folder/'.repeat(10)}.env`;
  const calls = [write(`${place.project}/${long}`), ...Array(30).fill(bash('ls'))];
  const lines = calls.map(([tool, input], index) => callLine(place.project, `t${index}`, input, LATER + index, tool));
  append(transcriptPath(place), lines.join(''));
  const { stdout } = await hookwright(place, ['why', 'guard.sh']);
  expect(stdout.match(/(?<=Z {2}).*/g)).toEqual([`Write  ${long}`]);
  expect(stdout).toContain('30 other calls left out.');
});

it.for(['why', 'log'])('%s names the project above a folder that has no sessions', async name => {
  const place = placeWith({ files: { '.claude/settings.json': {}, 'src/a': '' } });
  expect((await hookwright(place, [name, '-C', 'src'])).stderr).toContain('The nearest project above it');
});

it('finds a call on a Windows path by a text with slashes', async () => {
  const { json } = await hookwright(sessionWith({}, [bash('type src\\a.ts'), bash('ls')]), ['why', 'src/a', '--json']);
  expect(json.calls).toHaveLength(1);
});

it('says what it takes to see a SessionEnd hook run', async () => {
  const { diagnosis } = await read(sessionWith(settings('SessionEnd', command('true')), []));
  expect(diagnosis.sentence).toContain('"claude --debug"');
});

it.each([
  ['covers the call', '2.1.358', [-500, 100], [], 'skipped'],
  ['has a run that may be of either parallel call', '2.1.358', [-500, 100], [20], 'matched'],
  ['was started after the call', '2.1.358', [100], [], 'matched'],
  ['ended before the session was resumed', '2.1.358', [-500, 60_000], [], 'matched'],
  ['is of a version that logs no runs', '2.1.240', [-500, 100], [], 'matched'],
])('judges a missing record when the debug log %s', async (_, version, heartbeats, runs, status) => {
  const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', command('guard.sh')) } });
  const lines = ['a', 'b'].flatMap(id => [
    callLine(place.project, id, { command: id }, LATER),
    resultLine(place.project, id, '', LATER + 50),
  ]);
  append(
    transcriptPath(place, 's.jsonl'),
    lines.map(line => `${JSON.stringify({ ...JSON.parse(line), version })}\n`).join(''),
  );
  const logged = [
    ...heartbeats.map(ms => debugLine('Hooks: checkForNewResponses returning 0 responses', LATER + ms)),
    ...runs.map(ms => runLine('guard.sh', LATER + ms)),
  ];
  append(debugPath(place), logged.sort().join(''));
  const { calls, diagnosis } = await read(place);
  expect(calls.map(({ hooks }) => hooks[0].status)).toEqual([status, status]);
  expect(!!diagnosis.silentOn).toBe(status === 'matched');
});
