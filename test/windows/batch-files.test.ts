// npm installs Claude Code as claude.cmd, and VS Code's command is code.cmd. Here each is a stand-in.
import { build } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { FOR_NODE } from '../../scripts/for-node.mjs';
import { HOME, startComputer } from '../support/windows/computer.mjs';

const TOOLS = 'C:\\my programs';
const env = { WINEPATH: `C:\\nodejs;${TOOLS}` };

let computer;
beforeAll(() => void (computer = startComputer()));
afterAll(() => computer?.stop());

const install = (name, code) =>
  computer.write(TOOLS, { [`${name}.cmd`]: `@node "%~dp0${name}.js" %*\r\n`, [`${name}.js`]: code });

it("asks the model through claude.cmd on PATH, with every argument whole, and not through the project's", async () => {
  const echo = 'const seen = { ok: true, args: process.argv.slice(2), stdin: require("fs").readFileSync(0, "utf8") };';
  install('claude', `${echo} console.log(JSON.stringify({ result: JSON.stringify(seen) }));`);
  const project = 'C:\\my work\\shop';
  computer.write(project, { 'claude.cmd': '@exit 1\r\n' });
  const call = { program: 'claude', handler: { type: 'prompt', model: 'a&b c' }, question: 'Done?', project };
  const contents = `require('./src/node/run/claude/program').askModel(${JSON.stringify(call)}, process.env).then(console.log)`;
  await build({ ...FOR_NODE, stdin: { contents, resolveDir: '.' }, outfile: computer.onLinux('C:\\ask.js') });

  const { stdout, stderr } = await computer.node(['C:\\ask.js'], { cwd: project, env });
  expect(stderr).toBe('');
  const { args, stdin } = JSON.parse(stdout);
  expect(stdin).toBe('Done?');
  expect(args).toEqual(expect.arrayContaining(['{"disableAllHooks":true}', '--model=a&b c', '--tools=']));
  expect(args[args.indexOf('--system-prompt') + 1]).toContain('{"ok": false, "reason": "…"} if not.');
});

it("confirms through npm's claude.cmd, with a space and an accent in each path", async () => {
  const [npm, project, temporary] = ['C:\\Zoé B\\npm', 'C:\\my work\\café', 'C:\\Zoé B\\a & b (1)'];
  const shim = [
    '@ECHO off',
    'GOTO start',
    ':find_dp0',
    'SET dp0=%~dp0',
    'EXIT /b',
    ':start',
    'SETLOCAL',
    'CALL :find_dp0',
  ];
  computer.write(npm, {
    claude: '#!/bin/sh\n',
    'claude.cmd': [...shim, 'node "%dp0%\\claude.mjs" %*', ''].join('\r\n'),
    'claude.mjs': fs.readFileSync('test/support/windows/claude.mjs', 'utf8'),
  });
  computer.write(project, { '.env': 'KEY=1' });
  computer.write(temporary, { other: '' });
  // Wine sets this variable itself.
  computer.write('C:', { 'temp.js': `process.env.TEMP = ${JSON.stringify(temporary)};` });
  const input = { tool_name: 'Edit', tool_input: { file_path: '.env', old_string: 'sample', new_string: 'b' } };
  const { real } = await computer.hookwright(['run', 'PreToolUse', '--real', '--input', '-', '-C', 'c:/my work/café'], {
    stdin: JSON.stringify(input),
    env: { WINEPATH: `C:\\nodejs;${npm}`, NODE_OPTIONS: '--require C:/temp.js' },
  });
  expect(real).toMatchObject({ version: '2.1.358', blocked: false, agrees: true });
  expect(JSON.parse(computer.read(`${project}\\seen.json`))).toMatchObject({
    args: expect.arrayContaining([expect.stringContaining(temporary), '--permission-mode=default']),
    settings: { env: { ANTHROPIC_API_KEY: 'scripted-model' } },
    applied: [{ permissions: { additionalDirectories: [project] } }, { permissions: { additionalDirectories: [] } }],
    call: { file_path: `${project}\\.env`, old_string: 'K' },
  });
  expect(fs.readdirSync(computer.onLinux(temporary))).toEqual(['other']);
});

it("removes the plugin through the plugin's own hookwright.cmd", async () => {
  const { folder } = await computer.hookwright(['setup-claude']);
  const line = `"${folder}\\bin\\hookwright.cmd" setup-claude --remove --json`;
  const { stdout } = await computer.node(['-p', `child_process.execSync(${JSON.stringify(line)}).toString()`]);
  expect(JSON.parse(stdout)).toMatchObject({ action: 'removed', kept: [] });
  const left = fs.readdirSync(computer.onLinux(HOME), { recursive: true, withFileTypes: true });
  expect(left.filter(entry => entry.isFile())).toEqual([]);
});

it("opens the demo through code.cmd, away from the person's home folder", async () => {
  const seen = 'JSON.stringify({ args: process.argv.slice(2), home: require("os").homedir() })';
  install('code', `require("fs").appendFileSync("C:/code.log", ${seen} + "\\n");`);
  computer.write(TOOLS, { 'a.vsix': '' });
  const { code, stderr } = await computer.node([`Z:${path.resolve('scripts/start.mjs')}`], {
    env: { ...env, HOOKWRIGHT_VSIX: `${TOOLS}\\a.vsix` },
  });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const [installing, opening] = computer
    .read('C:\\code.log')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
  expect(installing.args.slice(-2)).toEqual(['--install-extension', `${TOOLS}\\a.vsix`]);
  expect(opening.args.at(-1)).toMatch(/\\shop\\\.claude\\settings\.json$/);
  expect(opening.home).not.toBe(HOME);
});
