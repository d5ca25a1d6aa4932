import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { expect, it, onTestFinished } from 'vitest';
import { CLI, hookwright, placeWith } from '../support/cli.mjs';
import { append, callLine, debugPath, hookLine, resultLine, runLine, transcriptPath } from '../support/transcripts.mjs';

const RECORDED = new URL('../fixtures/recorded/transcript/', import.meta.url).pathname;

function recordedPlace(save = text => text) {
  const place = placeWith({ files: { '.claude/settings.json': fs.readFileSync(`${RECORDED}settings.json`, 'utf8') } });
  const folder = `${RECORDED}projects/-home-dev-shop`;
  for (const name of fs.readdirSync(folder, { recursive: true }).filter(name => name.endsWith('.jsonl'))) {
    append(
      transcriptPath(place, name),
      save(fs.readFileSync(path.join(folder, name), 'utf8').replaceAll('/home/dev/shop', place.project)),
    );
  }
  return place;
}

const EXPECTED = [
  ['SessionStart', 'ok', null, 0, 'Use pnpm'],
  ['UserPromptSubmit', 'ok', null, null, 'On branch main'],
  ['PreToolUse', 'ok', 'echo loud', 0, 'checked'],
  ['PreToolUse', 'blocked', 'echo exit2', 2, 'Not allowed'],
  ['PreToolUse', 'blocked', 'echo deny', null, 'Denied by policy'],
  ['PreToolUse', 'error', 'echo exit1', 1, 'oops'],
  ['PreToolUse', 'error', 'echo missing', 127, '/bin/sh: 1: ./gone.sh: not found'],
  ['PreToolUse', 'timeout', 'echo slow', null, 'Timed out after 1 s'],
  ['PostToolUse', 'ok', null, 0, 'Tests passed'],
  ['PreToolUse', 'error', 'echo invalid', 0, expect.stringContaining('validation failed')],
  ['PreToolUse', 'ok', 'echo labelled', 0, 'ok'],
  ['PreToolUse', 'ok', 'echo warn', 0, 'Careful'],
  ['PostToolUse', 'feedback', 'echo post', 2, 'Type error'],
  ['PreToolUse', 'ok', 'echo sub', 0, 'in a subagent'],
  ['Stop', 'blocked', null, null, 'Tests are failing'],
  ['Stop', 'ok', null, null, ''],
];

it.for([
  ['as recorded', text => text],
  ['with CRLF', text => text.replaceAll('\n', '\r\n')],
  ['with a byte order mark and no last newline', text => `\uFEFF${text.trimEnd()}`],
])('gives exactly the outcomes that the settings produced, %s', async ([, save]) => {
  const { json } = await hookwright(recordedPlace(save), ['log', '--json']);
  expect(
    json.outcomes.map(({ event, result, input, exitCode, message }) => [event, result, input, exitCode, message]),
  ).toEqual(EXPECTED);
  expect(json.unreadLines).toBe(0);
});

it('names a hook only where the transcript does', async () => {
  const { outcomes } = (await hookwright(recordedPlace(), ['log', '--json'])).json;
  expect(outcomes.filter(({ hook }) => !hook).map(({ message }) => message)).toEqual([
    'On branch main',
    'Denied by policy',
    'Tests passed',
  ]);
});

it('says how to see silent successes', async () => {
  expect(await hookwright(placeWith(), ['log'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('succeeds silently'),
  });
});

it('follows, one outcome a line', async () => {
  const place = placeWith();
  append(transcriptPath(place), hookLine(place.project, 'old'));
  const cli = spawn(process.execPath, [CLI, 'log', '--follow', '--json'], { cwd: place.project, env: place.env });
  onTestFinished(() => cli.kill());
  const messages = [];
  createInterface({ input: cli.stdout }).on('line', line => messages.push(JSON.parse(line).message));
  await expect.poll(() => messages, { timeout: 10_000 }).toEqual(['old']);
  append(transcriptPath(place), hookLine(place.project, 'new'));
  await expect.poll(() => messages, { timeout: 10_000 }).toEqual(['old', 'new']);
});

it('follows a debug log, and prints a run once though the transcript tells of it later', async () => {
  const place = placeWith();
  const [{ project }, file, time] = [place, transcriptPath(place, 's.jsonl'), Date.now() - 5000];
  append(
    file,
    hookLine(project, 'old', { command: 'old.sh', durationMs: 7 }, time - 1) +
      callLine(project, 'a', { command: 'ls' }, time),
  );
  append(debugPath(place), runLine('silent.sh', time + 5) + runLine('guard.sh', time + 9));
  const cli = spawn(process.execPath, [CLI, 'log', '--follow', '--json'], { cwd: project, env: place.env });
  onTestFinished(() => cli.kill());
  const runs = [];
  createInterface({ input: cli.stdout }).on('line', line => runs.push(JSON.parse(line)));
  const printed = () => runs.map(({ command, record }) => `${command} ${record}`);
  await expect.poll(printed, { timeout: 10_000 }).toEqual(['old.sh transcript']);
  append(file, hookLine(project, 'hi', { toolUseID: 'a' }, time + 9) + resultLine(project, 'a', '', time + 99));
  await expect
    .poll(printed, { timeout: 10_000 })
    .toEqual(['old.sh transcript', 'silent.sh debug-log', 'guard.sh transcript']);
});
