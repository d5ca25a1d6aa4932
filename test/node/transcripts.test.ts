import fc from 'fast-check';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { statisticsOf } from '../../src/core/history/outcomes/statistics';
import { eventNamed } from '../../src/core/spec/events';
import { recallInput, recentCalls } from '../../src/node/transcripts/history';
import { LineFile } from '../../src/node/transcripts/line-file';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { placeWith } from '../support/cli.mjs';
import { append, callLine, hookLine, resultLine, transcriptPath } from '../support/transcripts.mjs';

async function follow(place) {
  const log = new OutcomeLog(`${place.home}/.claude`, place.project, () => {});
  onTestFinished(() => log.dispose());
  await log.readHistory();
  return { log, messages: () => expect.poll(() => log.outcomes.map(({ message }) => message), { timeout: 10_000 }) };
}

it('waits for the folder, for the rest of a line, and for the rest of a character', async () => {
  const place = placeWith();
  const { log, messages } = await follow(place);
  const bytes = Buffer.from(hookLine(place.project, 'one') + hookLine(place.project, 'café'));
  const middle = bytes.indexOf('é') + 1;
  append(transcriptPath(place), bytes.subarray(0, middle));
  await messages().toEqual(['one']);
  append(transcriptPath(place), bytes.subarray(middle));
  await messages().toEqual(['one', 'café']);
  append(transcriptPath(place, 'session/subagents/agent-1.jsonl'), hookLine(place.project, 'sub'));
  await messages().toEqual(['one', 'café', 'sub']);
  expect(log.unreadLines).toBe(0);
});

it('survives a file that is truncated, rewritten, replaced and deleted', async () => {
  const place = placeWith();
  const file = transcriptPath(place);
  append(file, hookLine(place.project, 'the first line'));
  const { messages } = await follow(place);
  for (const text of ['short', 'a much longer line than that']) {
    fs.writeFileSync(file, hookLine(place.project, text));
    await messages().toEqual([text]);
  }
  fs.writeFileSync(`${file}.new`, hookLine(place.project, 'replaced'));
  fs.renameSync(`${file}.new`, file);
  await messages().toEqual(['replaced']);
  fs.rmSync(`${place.home}/.claude`, { recursive: true });
  await messages().toEqual([]);
  append(file, hookLine(place.project, 'back'));
  await messages().toEqual(['back']);
});

it('reads past 20 MB lines and unknown types, and counts what it cannot read', async () => {
  const place = placeWith();
  const huge = 'x'.repeat(20 * 1024 * 1024);
  const odd = `{"type":"new-kind","cwd":"${place.project}"}\n{"type":"attachment","attachment":7,"cwd":"${place.project}"}\nnot json\n[1]\n\n`;
  const lines = tag =>
    resultLine(place.project, 'a', huge) + odd + hookLine(place.project, huge) + hookLine(place.project, tag);
  append(transcriptPath(place), lines('old'));
  const { log, messages } = await follow(place);
  append(transcriptPath(place), lines('new'));
  const cut = `${'x'.repeat(2000)}…`;
  await messages().toEqual([cut, 'old', cut, 'new']);
  expect(log.unreadLines).toBe(4);
});

it('reads each line once, whatever its length and wherever the reading starts', () => {
  const file = path.join(placeWith().root, 'lines');
  const lengths = fc.array(fc.constantFrom(1, 5000, 262_130, 262_144, 300_000, 530_000), { maxLength: 6 });
  const property = fc.property(lengths, fc.nat(100), (sizes, percent) => {
    const text = sizes.map((size, index) => `${JSON.stringify({ index, pad: 'x'.repeat(size) })}\n`).join('');
    fs.writeFileSync(file, text);
    const reader = new LineFile(file, Math.floor((text.length * percent) / 100));
    const lines = [];
    while (reader.hasOlder) lines.unshift(...reader.older(() => true));
    for (let more; (more = reader.newer(() => true));) lines.push(...more);
    expect(lines.map(({ value }) => value.index)).toEqual(sizes.map((_, index) => index));
  });
  fc.assert(property, { seed: 5, numRuns: 120 });
});

it("shows the project's sessions and worktrees, and no other project's", async () => {
  const place = placeWith({
    dir: 'a-b',
    files: { 'nested/.claude/settings.json': '{}', '.git/worktrees/w/gitdir': '{{HOME}}/w/.git\n' },
  });
  const session = (start, message, cwd = start) =>
    append(transcriptPath(place, `${message}.jsonl`, start), hookLine(cwd, message));
  session(place.project, 'ours-after-cd', `${place.project}/src`);
  session(`${place.project}/src`, 'ours-subfolder');
  session(`${place.project}/.claude/worktrees/fix`, 'ours-worktree');
  session(`${place.home}/w`, 'ours-git-worktree');
  session(`${place.root}/a/b`, 'same-folder-name');
  session(`${place.project}-2`, 'longer-name');
  session(`${place.project}/nested`, 'own-project');
  const { log } = await follow(place);
  expect(log.outcomes.map(({ message }) => message).sort()).toEqual([
    'ours-after-cd',
    'ours-git-worktree',
    'ours-subfolder',
    'ours-worktree',
  ]);
});

it('keeps the newest 5,000 rows across transcripts, each with its call', async () => {
  const place = placeWith();
  const start = Date.now() - 3600_000;
  for (const parity of [0, 1]) {
    const steps = Array.from({ length: 4000 }, (_, step) => 2 * step + parity);
    const lines = steps.map(
      n =>
        callLine(place.project, `t${n}`, { command: `c${n}` }, start + n) +
        hookLine(place.project, `${n}`, { toolUseID: `t${n}` }, start + n),
    );
    append(transcriptPath(place, `${parity}.jsonl`), lines.join(''));
  }
  const { log } = await follow(place);
  expect(log.outcomes.map(({ message, input }) => `${message} ${input}`)).toEqual(
    Array.from({ length: 5000 }, (_, n) => `${n + 3000} c${n + 3000}`),
  );

  const calls = await recentCalls(
    `${place.home}/.claude`,
    place.project,
    3,
    ({ input }) => input.command.endsWith('7'),
    new AbortController().signal,
  );
  expect(calls.map(({ input }) => input.command)).toEqual(['c7997', 'c7987', 'c7977']);
});

it('masks tokens in a row, and reads the real input back only on request', async () => {
  const place = placeWith();
  const secrets = [
    `ghp_${'a1'.repeat(18)}`,
    `sk-ant-api03-${'Z9'.repeat(20)}`,
    'AKIAIOSFODNN7ABCDEFG',
    'hunter2pw',
    'p4ssw0rd',
  ];
  const command = `GH=${secrets[0]} x ${secrets[1]} ${secrets[2]} DB_PASSWORD=${secrets[3]} postgres://app:${secrets[4]}@db`;
  append(
    transcriptPath(place),
    callLine(place.project, 't', { command }) +
      hookLine(place.project, command, { toolUseID: 't', command, stderr: command }),
  );
  const [outcome] = (await follow(place)).log.outcomes;
  for (const secret of secrets) expect(JSON.stringify(outcome)).not.toContain(secret);
  expect(recallInput(eventNamed('PreToolUse'), outcome)).toMatchObject({
    tool_name: 'Bash',
    tool_input: { command },
    cwd: place.project,
  });
});

it('points out a Stop hook that keeps blocking and a guard that keeps failing open', () => {
  const runs = (event, command, results, more?) =>
    results.map((result, index) => ({
      event,
      command,
      name: command,
      result,
      durationMs: 10 * (index + 1),
      session: 's',
      ...more,
    }));
  const statistics = statisticsOf([
    ...runs('Stop', 'loops', ['blocked', 'blocked', 'blocked', 'blocked']),
    ...runs('Stop', 'gate', ['blocked', 'ok', 'blocked', 'ok', 'blocked']),
    ...runs('PreToolUse', 'open', ['error', 'timeout', 'error']),
    ...runs('PreToolUse', 'closed', ['error', 'error', 'error'], { failedClosed: true }),
  ]);
  expect(statistics.map(({ name, warning }) => [name, warning?.split(':')[0]])).toEqual([
    ['loops', 'Keeps blocking'],
    ['open', 'Keeps failing open'],
    ['gate', undefined],
    ['closed', undefined],
  ]);
  expect(statistics[0]).toMatchObject({ runs: 4, blocks: 4, failures: 0, medianMs: 25, slowestMs: 40 });
  expect(statistics[1].warning).toContain('"onFailure"');
  const [inBackground] = statisticsOf(runs('PreToolUse', 'async', ['error', 'error', 'error'], { background: true }));
  expect(inBackground.warning).toBe('Keeps failing open: it failed 3 times and blocked nothing.');
});
