import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';

let root = '';
const inRoot = (...names) => path.join(root, ...names);

beforeEach(() => {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'start é ')));
  for (const name of ['bin', 'home', 'tmp']) fs.mkdirSync(inRoot(name));
  fs.symlinkSync(process.execPath, inRoot('bin/node'));
  fs.writeFileSync(inRoot('hookwright.vsix'), '');
});
afterEach(() => fs.rmSync(root, { recursive: true, force: true }));

/** Puts a program on PATH that notes how it was called. Returns a function that lists the calls. */
function standIn(name, exitCode = 0) {
  const log = inRoot(`${name}.log`);
  const script = `#!/usr/bin/env node
    const call = { args: process.argv.slice(2), env: process.env };
    require('node:fs').appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + '\\n');
    process.exitCode = ${exitCode};`;
  fs.writeFileSync(inRoot('bin', name), script, { mode: 0o755 });
  const lines = () => fs.readFileSync(log, 'utf8').trim().split('\n');
  return () => lines().map(line => JSON.parse(line));
}

const start = (env = {}) =>
  spawnSync(process.execPath, [path.resolve('scripts/start.mjs')], {
    cwd: root,
    encoding: 'utf8',
    env: { PATH: inRoot('bin'), HOME: inRoot('home'), TMPDIR: inRoot('tmp'), ...env },
  });

const valueOf = (call, flag) => call.args[call.args.indexOf(flag) + 1];

describe('with `code` on PATH', () => {
  it('installs the extension, then opens the settings of a copy of the demo', () => {
    const calls = standIn('code');
    expect(start().status).toBe(0);

    const [install, open] = calls();
    expect(valueOf(install, '--install-extension')).toBe(inRoot('hookwright.vsix'));
    const [project, file] = open.args.slice(-2);
    expect(project).toContain(inRoot('tmp'));
    expect(file).toBe(path.join(project, '.claude/settings.json'));
    expect(fs.readFileSync(file, 'utf8')).toBe(fs.readFileSync('demo/project/.claude/settings.json', 'utf8'));
    expect(fs.statSync(path.join(project, '.claude/hooks/guard.sh')).mode & 0o100).toBe(0o100);
    expect(fs.existsSync(path.join(open.env.CLAUDE_CONFIG_DIR, 'settings.json'))).toBe(true);
  });

  it('leaves out the tools that npm puts on PATH', () => {
    const calls = standIn('code');
    start({ PATH: [path.resolve('node_modules/.bin'), inRoot('node_modules/.bin'), inRoot('bin')].join(':') });
    expect(calls()[1].env.PATH).toBe(inRoot('bin'));
  });

  it("keeps away from the person's profile, home and variables", () => {
    const calls = standIn('code');
    start({ CLAUDE_CONFIG_DIR: inRoot('home/.claude'), API_TOKEN: 'secret', DISPLAY: ':7' });

    const [install, open] = calls();
    for (const flag of ['--user-data-dir', '--extensions-dir']) {
      expect(valueOf(open, flag)).toContain(inRoot('tmp'));
      expect(valueOf(install, flag)).toBe(valueOf(open, flag));
    }
    for (const name of ['HOME', 'CLAUDE_CONFIG_DIR', 'HOOKWRIGHT_MANAGED_DIR']) {
      expect(open.env[name]).toContain(inRoot('tmp'));
    }
    expect(open.env.API_TOKEN).toBeUndefined();
    expect(open.env.DISPLAY).toBe(':7');
    expect(fs.readdirSync(inRoot('home'))).toEqual([]);
  });

  it('opens nothing and cleans up when the extension does not install', () => {
    const calls = standIn('code', 1);
    expect(start()).toMatchObject({ status: 1, stderr: expect.stringContaining('--install-extension') });
    expect(calls()).toHaveLength(1);
    expect(fs.readdirSync(inRoot('tmp'))).toEqual([]);
  });

  it('says when the extension has not been packaged', () => {
    standIn('code');
    fs.rmSync(inRoot('hookwright.vsix'));
    expect(start()).toMatchObject({ status: 1, stderr: expect.stringContaining('hookwright.vsix is missing') });
  });
});

describe('without `code`', () => {
  it('says what to install, and leaves nothing behind', () => {
    expect(start()).toMatchObject({ status: 1, stderr: expect.stringContaining('Install micromamba') });
    expect(fs.readdirSync(inRoot('tmp'))).toEqual([]);
  });

  it('asks micromamba for the pinned code-server, and reports its failure', () => {
    const calls = standIn('micromamba', 1);
    const result = start({ HOOKWRIGHT_CACHE: inRoot('cache') });

    const prefix = inRoot('cache/code-server-4.114.0');
    expect(calls()[0].args).toEqual(['create', '-y', '-p', prefix, '-c', 'conda-forge', 'code-server=4.114.0']);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('micromamba could not install') });
  });

  it('names a CODE_SERVER_PREFIX that holds no code-server', () => {
    const result = start({ CODE_SERVER_PREFIX: inRoot('home') });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(`no code-server in ${inRoot('home')}`) });
  });
});
