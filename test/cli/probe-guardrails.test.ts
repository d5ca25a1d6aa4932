// From a probe to a guardrail, and the probe of that.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { emptyMachine } from '../../src/core/guardrails/facts';
import { judge } from '../../src/core/guardrails/judge';
import { wordsOf } from '../../src/core/guardrails/runs';
import { rowsFor } from '../../src/core/running/probe/rows';
import { CATALOGUE } from '../../src/core/running/probe/catalogue';
import { startsFromRules } from '../../src/core/editing/guardrails/probe-starts';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { TEAM } from '../support/guardrails';

const [project, home] = ['/home/me/my shop', '/home/me'];

it.for(TEAM)('no row of the probe goes wrong for %j', guardrail => {
  const starts = guardrail.preset
    ? CATALOGUE.map(call => ({ ...call, intent: 'block' }))
    : startsFromRules([guardrail], true).calls;
  const answerTo = (call, start) => {
    const { branch, committed, cwd } = { ...start.condition, ...call.condition };
    const facts = { ...emptyMachine(project, home, branch), isCommitted: path => path === `${project}/${committed}` };
    return judge([guardrail], { ...call, cwd }, facts)?.then;
  };
  const decided = starts.filter(start => answerTo(start, start));
  expect(decided.length).toBeGreaterThanOrEqual(guardrail.runs?.length ?? 1);

  const wrong = decided.flatMap(start => {
    const approves = start.intent === 'pass';
    const options = { project, home, approves, branch: start.condition?.branch, otherFolder: `${project}/docs` };
    const isRight = (call, { intent }) =>
      answerTo(call, start) === (intent === 'block' && !approves ? (guardrail.then ?? 'block') : undefined);
    const file_path = start.tool_input.file_path?.replace(/^(?![/~])/, `${project}/`);
    const rows = rowsFor(
      { ...start, tool_input: { ...start.tool_input, file_path } },
      { ...options, locate: name => `/usr/bin/${name}` },
    );
    expect(rows.length).toBeGreaterThan(10);
    return rows.filter(row => !isRight(row, row) && (!row.control || isRight(row.control, row)));
  });
  expect(wrong.map(row => `${row.label}: ${JSON.stringify(row.tool_input).slice(0, 200)}`)).toEqual([]);
});

const ON_MAIN = command(`[ "$(git branch --show-current)" != main ] || ! grep -q '"command":"git commit' || exit 2`);

it('names the causes, and its command adds a guardrail that passes its own probe', { timeout: 180_000 }, async () => {
  const place = placeWith({ files: { '.claude/settings.local.json': settings('PreToolUse', ON_MAIN, 'Bash') } });
  execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: place.project, env: place.env });
  const stdin = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'git commit -m Fix' } });
  const { stdout } = await hookwright(place, ['probe', '--input', '-'], { stdin });
  expect(stdout).toMatch(/^\d+ calls get through, for \d reasons\./);
  expect(stdout).toMatch(/Options before the subcommand \(2\)\. Skip .*\n +git -C \. commit/);
  expect(stdout).toMatch(/git checkout main && git commit .*starting on no-such-feature/);
  expect(stdout).toMatch(/A guardrail would close all \d+ gaps/);
  const [, line] = /^ +hookwright (add .*)$/m.exec(stdout);
  expect(line).toBe('add guardrails --set runs="git commit" --set branch=main --set then=block');

  expect((await hookwright(place, wordsOf(line))).code).toBe(0);
  fs.rmSync(`${place.project}/.claude/settings.local.json`);
  const { code, json } = await hookwright(place, ['probe', '--strict', '--json', '--save']);
  expect(json.rows.filter(({ problem, cause }) => problem ?? cause)).toEqual([]);
  expect([code, json.proposals]).toEqual([0, []]);
  expect(json.headline).toMatch(/^The guardrails decide 1 of 1 call made from their rules; 0 of \d\d other ways/);
  expect(JSON.parse(place.read(json.saved)).cases).toContainEqual(
    expect.objectContaining({
      git: { branch: 'no-such-feature' },
      block: expect.arrayContaining([expect.stringMatching(/^git switch main && /)]),
    }),
  );
});

it(
  'says that an old guard keeps its false alarms after a guardrail has closed its gaps',
  { timeout: 180_000 },
  async () => {
    const old = settings('PreToolUse', command(`! grep -q 'npm publish' || exit 2`), 'Bash');
    const place = placeWith({ files: { '.claude/settings.local.json': old } });
    await hookwright(place, ['add', 'guardrails', '--set', 'runs=npm publish']);
    const stdin = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'npm publish' } });
    const { json } = await hookwright(place, ['probe', '--input', '-', '--json'], { stdin });
    expect(json.proposals).toEqual([]);
    expect(json.notes).toContainEqual(expect.stringMatching(/stay blocked until you take the check out of .*grep/));
  },
);
