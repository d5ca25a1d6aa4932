import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { guardrailNamedIn, versionOfHook } from '../../../src/core/guardrails/answer';
import { HOOK_FILE, readRules, RULE_FILE } from '../../../src/core/guardrails/rules';
import { factsOfMachine } from '../../../src/node/files/machine-facts';
import { gitWith } from '../../../src/node/run/ask-git';
import { placeWith } from '../../support/cli.mjs';
import { ENCODINGS } from '../../support/encodings.mjs';
import { TEAM } from '../../support/guardrails';

const fileOf = guardrails => JSON.stringify({ version: 1, guardrails }, null, 2);
const built = () => fs.readFileSync('dist/guardrails.cjs', 'utf8');

function installed(rules) {
  const files = { [HOOK_FILE]: built(), [RULE_FILE]: rules, 'package.json': { type: 'module' } };
  const { project, env } = placeWith({ dir: 'my shop', files });
  const run = input => spawnSync(process.execPath, [HOOK_FILE], { cwd: project, env, input, encoding: 'utf8' });
  return {
    project,
    run,
    call: (tool_name, tool_input) => run(JSON.stringify({ tool_name, tool_input, cwd: project })),
  };
}

it.for([
  ['{\r\n"version": 1,\r\n"guardrails": [,]}', 3, 'not JSON'],
  ['', 1, 'not JSON'],
  ['{\n"guardrails": [],\n"version": 2, "more": 1}', 3, 'newer than this hook'],
  [fileOf([{ runs: ['a'], then: 'deny' }]), 8, '"then" must be "block" or "ask" or "allow"'],
  [fileOf([{ then: 'allow', runs: ['a'], branches: ['b'] }]), 9, '"branches" is not one of'],
  [fileOf([{ runs: 'a', then: 'ask' }]), 5, '"runs" must be a list'],
  [fileOf([{ then: 'allow' }]), 4, 'needs "runs"'],
  [fileOf([{ preset: 'other' }]), 5, '"preset" must be'],
])('names the line of a fault in %j', ([text, line, message]) => {
  expect(readRules(text).fault).toEqual({ line, message: expect.stringContaining(message) });
});

it('says what it is, and whose code it holds', () => {
  expect(versionOfHook(built())).toBe(JSON.parse(fs.readFileSync('package.json', 'utf8')).version);
  expect(built()).toMatch(/^\/\/ unbash \S+ \(ISC\)$/m);
});

it('answers as a process, from a file with a byte order mark and CRLF, and names the guardrail', () => {
  const { call } = installed(`\uFEFF${fileOf(TEAM).replaceAll('\n', '\r\n')}`);
  const blocked = call('Bash', { command: `npm i '[guardrail: "other"]'` });
  expect([blocked.status, guardrailNamedIn(blocked.stderr)]).toEqual([2, 'pnpm only']);
  expect(blocked.stderr).toMatch(/^Use pnpm\. It runs npm i/);
  const asked = JSON.parse(call('Bash', { command: 'terraform apply' }).stdout).hookSpecificOutput;
  expect([asked.permissionDecision, guardrailNamedIn(asked.permissionDecisionReason)]).toEqual(['ask', 'production']);
  expect(call('Bash', { command: 'ls' })).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

it.for(Object.entries(ENCODINGS))('reads rules that are saved as %s', ([, encode]) => {
  const { project, call } = installed('');
  fs.writeFileSync(`${project}/${RULE_FILE}`, encode(fileOf([{ name: 'é😀', runs: ['npm'], then: 'block' }])));
  expect(guardrailNamedIn(call('Bash', { command: 'npm i' }).stderr)).toBe('é😀');
});

it('knows the home folder by its variable, and runs without that too', () => {
  const { project, home, env } = placeWith({
    files: { [HOOK_FILE]: built(), [RULE_FILE]: fileOf([{ reads: ['~/a'], then: 'block' }]) },
  });
  const input = JSON.stringify({ tool_name: 'Read', tool_input: { file_path: `${home}/a` } });
  const statusWith = env => spawnSync(process.execPath, [HOOK_FILE], { cwd: project, env, input }).status;
  expect([statusWith(env), statusWith({ ...env, HOME: '' })]).toEqual([2, 0]);
});

it('fails closed, and lets a broken rule file be repaired', () => {
  const { project, call, run } = installed('{\n"version": 1\n"guardrails": []}');
  expect(call('Bash', { command: 'ls' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('guardrails.json, line 3'),
  });
  expect(call('Read', { file_path: `${project}/${RULE_FILE}` })).toMatchObject({ status: 0, stdout: '' });
  expect(call('Edit', { file_path: `${project}/${RULE_FILE}` }).stdout).toContain('"ask"');
  expect(run('not JSON').status).toBe(2);
});

it("runs no program that the repository's settings name", () => {
  const files = { 'a.txt': 'a', '.gitattributes': '* filter=a diff=a', 'mark.sh': '#!/bin/sh\ntouch "$0.ran"\n' };
  const { project, home, env } = placeWith({ files, executable: ['mark.sh'] });
  const git = (...args) => execFileSync('git', args, { cwd: project, env, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=a', '-c', 'user.email=a@b.c', 'commit', '-m', 'a');
  const settings = [
    'core.fsmonitor',
    'core.pager',
    'pager.config',
    'core.sshCommand',
    'filter.a.clean',
    'diff.a.textconv',
  ];
  for (const name of settings) git('config', name, `${project}/mark.sh`);
  git('config', 'alias.x', `!${project}/mark.sh`);
  const facts = factsOfMachine(project, home, gitWith(env));
  expect([facts.isCommitted(`${project}/a.txt`), facts.isCommitted(`${project}/b.txt`)]).toEqual([true, false]);
  expect(facts.gitAlias(project, 'x')).toBe(`!${project}/mark.sh`);
  expect(fs.existsSync(`${project}/mark.sh.ran`)).toBe(false);
});
