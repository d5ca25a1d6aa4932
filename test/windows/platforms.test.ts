// What the checks and the recipes' scripts make of Windows itself.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { RECIPES } from '../../src/core/editing/recipes/catalogue';
import { gateBlueprint } from '../../src/core/editing/recipes/stop-gate';
import { installationIn } from '../../src/node/recipes/prepare';
import { command, settings } from '../support/cli.mjs';
import { startComputer } from '../support/windows/computer.mjs';

let computer;
beforeAll(() => void (computer = startComputer()));
afterAll(() => computer?.stop());

it('finds scripts as Git Bash does, and checks for Windows without a list', async () => {
  const project = 'C:\\work\\checked';
  const found = ['/c/work/checked/a.sh', '"${CLAUDE_PROJECT_DIR}"/.venv/Scripts/ruff check', '/usr/bin/python3 -V'];
  const handlers = [...found, '/c/work/checked/gone.sh', 'osascript -e beep'].map(text => command(text));
  computer.write(project, {
    '.claude/settings.local.json': settings('Stop', [...handlers, command('npx', { args: ['tsc'] })]),
    '.venv/Scripts/ruff.exe': '',
    'a.sh': 'true\n',
  });
  const { findings } = await computer.hookwright(['check', '-C', project]);
  expect(findings).toMatchObject([
    { rule: 'missing-script', message: expect.stringMatching(/^gone\.sh/) },
    { rule: 'platform-program' },
    { rule: 'exec-form-on-windows' },
  ]);
});

/** Installs a blueprint in a new project, and runs its script there on a payload. */
function run(name, blueprint, files, payload) {
  const project = `C:\\my work\\${name}`;
  const installed = installationIn(computer.onLinux(project), blueprint, '.').files;
  computer.write(project, { ...files, ...installed });
  const options = { cwd: project, stdin: JSON.stringify(payload(project)), env: { CLAUDE_PROJECT_DIR: project } };
  return computer.node([Object.keys(installed)[0]], options);
}

const recipe = (id, answers) => RECIPES.find(one => one.id === id).blueprint(answers);
const editOf = name => project => ({ session_id: 's', tool_input: { file_path: `${project}\\${name}` } });
/** A tool as npm installs it on Windows. */
const tool = code => ({
  'node_modules/.bin/tool.cmd': '@node "%~dp0\\tool.js" %*\r\n',
  'node_modules/.bin/tool.js': code,
});

it('formats a file whose name means something to cmd.exe', async () => {
  const name = 'a & b (1) é.ts';
  const formatter = tool('require("fs").writeFileSync(process.argv[2], "formatted")');
  const blueprint = recipe('format', { command: 'tool', extensions: '.ts' });
  expect(await run('format', blueprint, formatter, editOf(name))).toMatchObject({ code: 0, stderr: '' });
  expect(computer.read(`C:\\my work\\format\\${name}`)).toBe('formatted');
});

it.for(['type-check', 'background-tests'])("hands Claude the failure of the project's own tool, in %s", async id => {
  const failing = tool('console.log("a.ts: error 7"); process.exit(1)');
  const result = await run(id, recipe(id, { command: 'tool' }), failing, editOf('a.ts'));
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('a.ts: error 7') });
});

it('has a Stop gate judge files and commands, and give up on one that never ends', async () => {
  const checks = [{ file: 'dist\\*.js' }, { file: 'dist/**/*.css' }, { command: 'node -e "setInterval(Date, 1000)"' }];
  const proofs = checks.map(check => ({ ...check, reason: 'No.' }));
  const gate = gateBlueprint({ claim: 'it is built', proofs, timeout: 8, mostBlocks: 1 });
  const { stdout, stderr } = await run('gate', gate, { 'dist/a.js': 'a' }, () => ({ stop_hook_active: false }));
  expect(stderr.match(/(?<=: ).*$/gm)).toEqual(['passed', 'missing', 'timed out']);
  expect(JSON.parse(stdout).decision).toBe('block');
});
