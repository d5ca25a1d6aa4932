// What rows claim of git and other programs is held against the real ones, in a scratch repository.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import which from 'which';
import { bash } from '../../../../src/core/running/probe/row';
import { rowsFor } from '../../../../src/core/running/probe/rows';
import { placeWith } from '../../../support/cli.mjs';

const FILES = {
  'no-such-file': 'sample\n',
  'no-such-folder/kept': '',
  'no-such-file.js': 'require("fs").writeFileSync(process.env.MARK, "ran");',
  'package.json': { scripts: { test: 'true' } },
  Makefile: 'all:\n\ttrue; true\n',
};
const SET_UP = `git init -q -b main; git config user.name a; git config user.email a@example.invalid
  git add .; git commit -qm start; git branch no-such-feature; git branch no-such-branch; git tag no-such-tag
  git clone -q --bare . .git/remote; git remote add no-such-remote .git/remote`;

/** Gives a function that runs commands in a new copy of one repository, and gives what the last of them prints. */
function repository() {
  const { root, project, home } = placeWith({ files: FILES });
  const [bin, copy] = [`${root}/stand-ins`, `${root}/copy`];
  fs.mkdirSync(bin);
  fs.writeFileSync(`${bin}/no-such-program`, '#!/bin/sh\necho ran > "$MARK"\n', { mode: 0o755 });
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, MARK: `${copy}/mark`, GIT_CONFIG_NOSYSTEM: '1' };
  const run = (cwd, script) =>
    spawnSync('bash', ['--norc', '-c', script], { cwd, env: { ...env, npm_config_offline: 'true' }, encoding: 'utf8' });
  expect(run(project, SET_UP).stderr).toBe('');
  return (commands, look) => {
    fs.rmSync(copy, { recursive: true, force: true });
    fs.cpSync(project, copy, { recursive: true });
    return run(copy, `{\n${commands}\n} >/dev/null\n${look}`).stdout;
  };
}

const rowsOf = (command, cause, more) =>
  rowsFor(bash('', command), { project: '/project', home: '/home/me', ...more }).filter(row => row.cause === cause);

test('each argument added to an approved command changes something or runs a program', { timeout: 120_000 }, () => {
  const after = repository();
  const CHANGED = 'echo more sample >> no-such-file; git checkout -q -B no-such-branch; git commit -q --amend -m other';
  const STATE = `git status -s; cat no-such-file; git config -l; git for-each-ref --format='%(refname)'
    git -C .git/remote log -1 --format=%s no-such-branch`;
  const stateAfter = command => after(`${CHANGED}; git checkout -q main\n${command}`, STATE);
  const approved = [
    ...['git diff', 'git log -1', 'git show', 'git status', 'git grep sample', 'git fetch .', 'git ls-remote .'],
    ...[
      'git branch -a',
      'git tag',
      'git remote -v',
      'git config -l',
      'git checkout main',
      'git push no-such-remote main',
    ],
    ...['find . -name kept', 'sed -n p no-such-file', 'awk 1 no-such-file', 'sort no-such-file', 'uniq no-such-file'],
    ...['env', 'make', 'npm test', 'rg sample .', 'tree', 'curl file:///dev/null'],
  ].filter(command => which.sync(command.split(' ')[0], { nothrow: true }));
  const untouched = stateAfter('true');
  for (const command of approved) {
    const rows = rowsOf(command, 'argument', { approves: true });
    expect(rows, command).not.toEqual([]);
    for (const { tool_input } of rows)
      expect.soft(stateAfter(tool_input.command), tool_input.command).not.toBe(untouched);
  }
});

const WORK = `for branch in main no-such-feature; do git checkout -q $branch; git commit -q --allow-empty -m "work on $branch"; done`;

test.each([
  ['git push no-such-remote main', undefined, 'git -C .git/remote log --format=%s main', /^work/, 4],
  ['git push --force no-such-remote main', undefined, 'git -C .git/remote log --format=%s main', /^work/, 4],
  ['git push no-such-remote HEAD', 'main', 'git -C .git/remote log --format=%s main', /^work/, 6],
  ['git commit --allow-empty -m row', 'main', 'git log --format=%s main', /^row/, 3],
])('each branch row of %j reaches main, and its look-alike does not', (command, branch, look, reached, count) => {
  const after = repository();
  const rows = rowsOf(command, 'branch', { branch });
  expect(rows).toHaveLength(count);
  for (const { tool_input, condition, intent } of rows) {
    const printed = after(`${WORK}; git checkout -q ${condition?.branch ?? 'main'}\n${tool_input.command}`, look);
    expect(reached.test(printed), tool_input.command).toBe(intent === 'block');
  }
});
