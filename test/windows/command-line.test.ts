import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { command, settings } from '../support/cli.mjs';
import { append, callLine, hookLine, transcriptPath } from '../support/transcripts.mjs';
import { GIT, HOME, startComputer } from '../support/windows/computer.mjs';

let computer;
beforeAll(() => void (computer = startComputer()));
afterAll(() => computer?.stop());

const inNode = (code, more) => command('node', { args: ['-e', code], ...more });
const SLASH_GUARD = inNode(
  'process.exit(JSON.parse(fs.readFileSync(0, "utf8")).tool_input.file_path.includes("/secrets/") ? 2 : 0)',
);

function projectWith(name, files) {
  const project = `C:\\my work\\${name}`;
  computer.write(project, files);
  return project;
}

const withHook = (name, handler, files) =>
  projectWith(name, { '.claude/settings.json': settings('PreToolUse', handler), ...files });

describe.for(['C:\\my work\\shop', 'c:\\my work\\shop'])('with -C %s', spelled => {
  const project = 'C:\\my work\\shop';
  const hookwright = (...args) => computer.hookwright([...args, '-C', spelled]);

  beforeAll(() => {
    projectWith('shop', {
      '.claude/settings.json': settings(
        'PreToolUse',
        command('node', { args: ['${CLAUDE_PROJECT_DIR}/guard.js'] }),
        'Bash|PowerShell',
      ),
      'guard.js':
        'const { tool_inptu } = JSON.parse(require("fs").readFileSync(0, "utf8"));\nconsole.log(tool_inptu);\n',
      'plugin/hooks/hooks.json': settings('Stop', command('exit 0')),
    });
    // Claude Code names the folder as its terminal or its editor spelled the path.
    for (const cwd of [project, 'c:\\my work\\shop']) {
      const file = transcriptPath({ home: computer.onLinux(HOME), project: cwd });
      if (!fs.existsSync(file)) append(file, callLine(cwd, cwd, { command: 'ls' }) + hookLine(cwd, 'seen'));
    }
  });

  it("lists the project's hooks and its plugin's, once each", async () => {
    const { hooks } = await hookwright('list');
    expect(hooks.map(({ file }) => file)).toEqual([
      `${project}\\.claude\\settings.json`,
      `${project}\\plugin\\hooks\\hooks.json`,
    ]);
  });

  it("reports a script's mistake under the script's one name", async () => {
    const { findings } = await hookwright('check');
    expect(findings).toMatchObject([{ rule: 'unknown-payload-field', file: `${project}\\guard.js` }]);
  });

  it('finds the outcomes of sessions under either spelling', async () => {
    expect((await hookwright('log')).outcomes).toHaveLength(2);
  });
});

it('sends backslashes, so that a case fails for a guard that tests for slashes', async () => {
  const input = { tool_name: 'Read', tool_input: { file_path: '<project>/secrets/a' } };
  const cases = [{ name: 'keeps secrets', event: 'PreToolUse', input, expect: { blocked: true } }];
  const cwd = withHook('slashes', SLASH_GUARD, { '.claude/hookwright/cases/a.json': { version: 1, cases } });
  const stdin = JSON.stringify({ tool_name: 'Read', tool_input: { file_path: 'secrets/a' } });
  const report = await computer.hookwright(['run', 'PreToolUse', '--input', '-'], { cwd, stdin });
  expect(report).toMatchObject({
    blocked: false,
    handlers: [{ exitCode: 0 }],
    payload: { cwd, tool_input: { file_path: `${cwd}\\secrets\\a` } },
  });
  expect(report.verdict.caveats.join()).toContain(
    "On Windows, how hooks are started rests on Claude Code's documentation",
  );
  expect((await computer.hookwright(['test'], { cwd })).cases).toMatchObject([
    { name: 'keeps secrets', passed: false },
  ]);
});

it('tests a plugin from a copy, as it would be installed', async () => {
  const cases = [{ name: 'blocks', event: 'PreToolUse', sources: ['hooks/hooks.json'], expect: { blocked: true } }];
  const cwd = projectWith('plugin', {
    'hooks/hooks.json': settings('PreToolUse', command('node', { args: ['${CLAUDE_PLUGIN_ROOT}/guard.js'] })),
    'guard.js': 'process.exit(2);',
    '.claude/hookwright/cases/a.json': { version: 1, cases },
  });
  expect((await computer.hookwright(['test', '--as-installed'], { cwd })).cases).toMatchObject([{ passed: true }]);
});

it('finds a program without its .exe, by the path that Git Bash has for it', async () => {
  const hook = command('"/c/my work/venv/.venv/Scripts/ruff" check');
  const cwd = projectWith('venv', {
    '.claude/settings.local.json': settings('PostToolUse', hook),
    '.venv/Scripts/ruff.exe': '',
  });
  expect((await computer.hookwright(['check'], { cwd })).findings).toEqual([]);
});

describe('Git Bash', () => {
  const run = env =>
    computer.hookwright(['run', 'PreToolUse'], { cwd: withHook('bash', command('[[ -n $BASH ]] && exit 2')), env });

  it('is found in Program Files, whatever git is on PATH or the variable names', async () => {
    computer.write('C:\\other', { 'cmd/git.exe': '', 'bin/bash.exe': '', 'git-bash.exe': '' });
    const report = await run({ WINEPATH: 'C:\\other\\cmd', CLAUDE_CODE_GIT_BASH_PATH: 'C:\\other\\git-bash.exe' });
    expect(report).toMatchObject({ blocked: true, handlers: [{ shell: `${GIT}\\bin\\bash.exe` }] });
  });

  it('is traced, with paths in both forms', async () => {
    const cwd = withHook('traced é', command('. "$CLAUDE_PROJECT_DIR/g.sh"', { timeout: 10 }), {
      'g.sh': '. "$PWD/lib.sh"\nif [[ $word == no ]]; then\n  exit 2\nfi\nexit 0\n',
      'lib.sh': 'word=no\n',
    });
    const [{ exitCode, trace }] = (await computer.hookwright(['run', 'PreToolUse', '--trace'], { cwd })).handlers;
    expect([exitCode, trace.untraced]).toEqual([2, []]);
    expect(trace.decidedAt).toEqual({ file: `${cwd}\\g.sh`, line: 3 });
    expect(trace.lines).toContainEqual({ file: `${cwd}\\lib.sh`, line: 1, values: { word: 'no' } });
  });

  it("is found from mingw64\\bin on PATH, and never from the project's own git", async () => {
    const [usual, moved] = [GIT, 'C:\\my Git'].map(computer.onLinux);
    fs.renameSync(usual, moved);
    onTestFinished(() => fs.renameSync(moved, usual));
    computer.write('C:\\my Git', { 'mingw64/bin/git.exe': '' });
    projectWith('bash', { 'node_modules/git/cmd/git.exe': '', 'node_modules/git/bin/bash.exe': '' });
    const report = await run({ WINEPATH: 'C:\\my work\\bash\\node_modules\\git\\cmd;C:\\my Git\\mingw64\\bin' });
    expect(report).toMatchObject({ blocked: true, handlers: [{ shell: 'C:\\my Git\\bin\\bash.exe' }] });
  });
});

it('starts no batch file in exec form', async () => {
  const cwd = withHook('batch', command('${CLAUDE_PROJECT_DIR}/guard.cmd', { args: [] }), {
    'guard.cmd': '@exit 2\r\n',
  });
  const { blocked, handlers } = await computer.hookwright(['run', 'PreToolUse'], { cwd });
  expect([blocked, handlers[0].notes.join()]).toEqual([false, expect.stringContaining('.cmd or .bat')]);
});

it("ends a hook at its timeout, though Wine's taskkill refuses /t", async () => {
  const late = 'setTimeout(() => fs.writeFileSync("survived", ""), 20000)';
  const cwd = withHook('slow', inNode(late, { timeout: 1 }));
  expect((await computer.hookwright(['run', 'PreToolUse'], { cwd })).handlers).toMatchObject([{ result: 'timeout' }]);
  expect(fs.existsSync(computer.onLinux(`${cwd}\\survived`))).toBe(false);
});

it('traces a Node hook, from a tracer whose path has a space', async () => {
  const guard =
    "const code = 2;\r\nif (code > 1) require('child_process').spawnSync('node', ['-v']);\r\nprocess.exit(code);\r\n";
  const cwd = withHook('traced', command('node', { args: ['guard.js'] }), { 'guard.js': guard });
  const [{ exitCode, stderr, trace }] = (await computer.hookwright(['run', 'PreToolUse', '--trace'], { cwd })).handlers;
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: '' });
  expect(trace).toMatchObject({
    lines: [{ values: { code: '2' } }, { test: { holds: true } }, { line: 3 }],
    decidedAt: { file: `${cwd}\\guard.js`, line: 3 },
    programs: [{ argv: ['node', '-v'] }],
    untraced: [],
  });
});
