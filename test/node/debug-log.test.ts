import fs from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { readDebugLine } from '../../src/core/history/outcomes/debug-line';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { placeWith } from '../support/cli.mjs';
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

const T = Date.now() - 60_000;
const session = place => transcriptPath(place, 's.jsonl');
const oneCall = ({ project }) => callLine(project, 'a', { command: 'ls' }, T) + resultLine(project, 'a', '', T + 1000);

async function logOf(place, hooks = [], onChange?) {
  const log = new OutcomeLog(`${place.home}/.claude`, place.project, onChange);
  onTestFinished(() => log.dispose());
  log.useHooks(hooks);
  await log.readHistory();
  return log;
}
const rowsOf = log => log.outcomes.map(({ command, input, logOnly }) => [command, input, logOnly ? 'log' : 'both']);

it.each([
  ['Hooks: PostToolUse:Edit [a] finished with status 2 (1ms)', 'feedback'],
  ['Hooks: PreToolUse:Bash [a] finished with status 2 (1ms)', 'blocked'],
  ['Hooks: PermissionRequest:Bash [a] finished with status 2 (1ms)', 'error'],
  ['ConfigChange:policy_settings [a] completed with status 2', 'error'],
  ['SessionEnd:other [a] cancelled', 'timeout'],
  ['PreCompact:auto [a] cancelled', undefined],
  ['Hooks: PreToolUse:Bash [a] did something new (1ms)', undefined],
  ['Tool output: Hooks: PreToolUse:Bash [a] finished with status 2 (1ms)', undefined],
  ['"Hooks: PreToolUse:Bash [cut', undefined],
])('reads %s as %s', (message, result) => {
  expect(readDebugLine(debugLine(message))?.run?.result).toBe(result);
});

it('reads only hook lines, masks them, and takes CRLF', async () => {
  const place = placeWith({});
  const token = `ghp_${'a1'.repeat(18)}`;
  append(session(place), oneCall(place));
  const lines = debugLine('private words', T) + runLine(`notify ${token}`, T + 10) + 'no time at all\n';
  append(debugPath(place), lines.replaceAll('\n', '\r\n'));
  const log = await logOf(place);
  expect(rowsOf(log)).toEqual([[expect.stringMatching(/^notify /), 'ls', 'log']]);
  expect(JSON.stringify(log.outcomes)).not.toMatch(new RegExp(`${token}|private`));
  expect([log.unreadLines, log.hasDebugLog]).toEqual([0, true]);
});

it("leaves another project's log alone, though its transcripts share the folder", async () => {
  const place = placeWith({});
  append(session(place), oneCall({ project: '/elsewhere' }));
  append(debugPath(place), runLine('theirs', T + 10));
  append(debugPath(place, 'other'), runLine('theirs', T + 10));
  expect((await logOf(place)).outcomes).toEqual([]);
});

it('tells a hook with a status message from another that took just as long', async () => {
  const place = placeWith({});
  append(
    session(place),
    oneCall(place) + hookLine(place.project, 'hi', { command: 'Checking', toolUseID: 'a' }, T + 10),
  );
  append(debugPath(place), runLine('check', T + 10) + runLine('silent', T + 10));
  const hooks = [{ written: { command: 'check', statusMessage: 'Checking' }, source: {} }];
  expect(rowsOf(await logOf(place, hooks))).toEqual([
    ['Checking', 'ls', 'both'],
    ['silent', 'ls', 'log'],
  ]);
});

it.each([
  [['command'], [['guard.sh', 'blocked']]],
  [
    ['command', 'http'],
    [
      ['guard.sh', 'ok'],
      [null, 'blocked'],
    ],
  ],
])('among hooks of the types %j, lays a deny that the log does not quote on %j', async (types, expected) => {
  const place = placeWith({});
  const result = JSON.parse(resultLine(place.project, 'a', 'PreToolUse:Bash hook error: no', T + 20));
  const denied = JSON.stringify({ ...result, permissionDecision: { source: 'hook', decision: 'reject' } });
  append(session(place), `${callLine(place.project, 'a', { command: 'ls' }, T)}${denied}\n`);
  append(debugPath(place), runLine('guard.sh', T + 10));
  const log = await logOf(
    place,
    types.map(type => ({ event: 'PreToolUse', written: { type }, source: {} })),
  );
  expect(log.outcomes.map(({ command, result }) => [command, result])).toEqual(expected);
});

it('does not suspect a quick run that began after the deny was written', async () => {
  const place = placeWith({});
  const result = JSON.parse(resultLine(place.project, 'a', 'PreToolUse:Bash hook error: no', T + 20));
  const denied = JSON.stringify({ ...result, permissionDecision: { source: 'hook', decision: 'reject' } });
  append(session(place), `${callLine(place.project, 'a', { command: 'ls' }, T)}${denied}\n`);
  append(debugPath(place), runLine('guard.sh', T + 10) + runLine('next', T + 35));
  const log = await logOf(place, [{ event: 'PreToolUse', written: { type: 'command' }, source: {} }]);
  expect(log.outcomes.map(({ command, result }) => [command, result])).toEqual([
    ['guard.sh', 'blocked'],
    ['next', 'ok'],
  ]);
});

it('follows a log that starts in mid-session, grows, is told of later, and is deleted', async () => {
  const place = placeWith({});
  append(session(place), callLine(place.project, 'a', { command: 'ls' }, T));
  const log = await logOf(place, [], () => {});
  const shows = rows => expect.poll(() => rowsOf(log), { timeout: 10_000 }).toEqual(rows);

  append(debugPath(place), runLine('first', T + 10));
  append(session(place), resultLine(place.project, 'a', '', T + 1000));
  await shows([['first', 'ls', 'log']]);
  const [first] = log.outcomes;
  append(debugPath(place), runLine('guard.sh', T + 20));
  await shows([
    ['first', 'ls', 'log'],
    ['guard.sh', 'ls', 'log'],
  ]);
  append(session(place), hookLine(place.project, 'hi', { toolUseID: 'a' }, T + 20));
  await shows([
    ['first', 'ls', 'log'],
    ['guard.sh', 'ls', 'both'],
  ]);
  expect(log.outcomes[0]).toBe(first);

  fs.rmSync(debugPath(place));
  await shows([['guard.sh', 'ls', 'both']]);
});

it('keeps the newest 5,000 runs of a long log', async () => {
  const place = placeWith({});
  append(session(place), oneCall(place));
  append(debugPath(place), Array.from({ length: 12_000 }, (_, index) => runLine(`run ${index}`, T + index)).join(''));
  const commands = (await logOf(place)).outcomes.map(({ command }) => command);
  expect([commands.length, commands[0], commands.at(-1)]).toEqual([5000, 'run 7000', 'run 11999']);
});

it('reports the newest runs of a large log from its last chunk alone', async () => {
  const place = placeWith({});
  append(session(place), oneCall(place));
  const noise = debugLine('Something else', T + 10).repeat(20_000);
  append(debugPath(place), runLine('oldest', T + 5) + noise + runLine('newest', T + 20));
  const log = new OutcomeLog(`${place.home}/.claude`, place.project, () => reports.push(rowsOf(log)));
  const reports = [];
  onTestFinished(() => log.dispose());
  await log.readHistory();
  expect(reports.find(rows => rows.length > 0)).toEqual([['newest', 'ls', 'log']]);
  expect(reports.at(-1).map(([command]) => command)).toEqual(['oldest', 'newest']);
});

it.for(['log', 'transcript'])('reads a large %s that turns up later from its end, and then the rest', async kind => {
  const place = placeWith({});
  append(session(place), oneCall(place));
  append(debugPath(place, 'other'), '');
  const reports = [];
  const report = () => reports.push(log.outcomes.map(({ command }) => command).join());
  const log = new OutcomeLog(`${place.home}/.claude`, place.project, report);
  onTestFinished(() => log.dispose());
  await log.readHistory();
  const [path, run, filler] =
    kind === 'log'
      ? [debugPath(place), runLine, debugLine('x'.repeat(1000), T + 20)]
      : [
          transcriptPath(place, 'copy.jsonl'),
          (command, time) => hookLine(place.project, 'said', { command }, time),
          resultLine(place.project, 'b', 'x'.repeat(1000), T + 20),
        ];
  fs.writeFileSync(`${place.root}/whole`, run('oldest', T + 10) + filler.repeat(2000) + run('newest', T + 30));
  fs.renameSync(`${place.root}/whole`, path);
  append(session(place), oneCall(place));
  await expect.poll(() => reports.at(-1), { timeout: 20_000 }).toBe('oldest,newest');
  expect(reports.find(Boolean)).toBe('newest');
});
