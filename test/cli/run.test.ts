import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CLI, command, hookwright, hookwrightProcess, placeWith, settings } from '../support/cli.mjs';
import { ENCODINGS } from '../support/encodings.mjs';
import { runInProcess } from '../support/run-in-process.mjs';

const guarded = (handlers, layout = {}) =>
  placeWith({ ...layout, files: { '.claude/settings.json': settings('PreToolUse', handlers), ...layout.files } });
const run = async (place, ...args) => (await hookwright(place, ['run', 'PreToolUse', '--json', ...args])).json;
const print = value => `echo '${JSON.stringify(value)}'`;
const deny = { hookEventName: 'PreToolUse', permissionDecision: 'deny' };
const reasons = report => report.verdict.reasons.map(reason => reason.text).join('\n');

describe('explains a near miss', () => {
  it.for([
    ['exit 1', command('exit 1'), /exited 1, and only exit 2 blocks/],
    ['a greeting', command(`echo Welcome; ${print({ hookSpecificOutput: deny })}`), /"Welcome" comes before it/],
    ['text after', command(`${print({ decision: 'block' })}; echo done`), /"done" comes after it/],
    [
      'no hookEventName',
      command(print({ hookSpecificOutput: { permissionDecision: 'deny' } })),
      /Add "hookEventName": "PreToolUse"/,
    ],
    ['too high', command(print({ permissionDecision: 'deny' })), /"permissionDecision" is ignored at the top level/],
    [
      'too low',
      command(print({ hookSpecificOutput: { hookEventName: 'PreToolUse', decision: 'block' } })),
      /Put it at the top level/,
    ],
    [
      'a wrong value',
      command(print({ decision: 'deny' })),
      /"decision" must be "approve" or "block", not the string "deny"/,
    ],
    ['a missing program', command('no-such-jq .x; exit 0'), /needs "no-such-jq".*reports nothing/],
    ['a missing script', command('./gone.sh'), /\.\/gone\.sh could not be started/],
    ['no run bit', command('./plain.sh'), /chmod \+x/],
    ['CRLF', command('./crlf.sh'), /LF line endings|Windows line endings/],
    ['a command line in exec form', command('sh x.sh', { args: [] }), /move the other words to "args"/],
    ['a timeout', command('sleep 20', { timeout: 0.2 }), /timed out after 0\.2 s.*"onFailure": "block"/],
    ['an async guard', command('exit 2', { async: true }), /cannot block/],
  ])('%s', async ([, handler, explanation]) => {
    const files = { 'plain.sh': '#!/bin/sh\nexit 2\n', 'crlf.sh': '#!/bin/sh\r\nexit 2\r\n' };
    const report = await runInProcess(guarded(handler, { files, executable: ['crlf.sh'] }), ['PreToolUse']);
    expect(report).toMatchObject({ blocked: false, verdict: { kind: 'missed' } });
    expect(reasons(report)).toMatch(explanation);
  });
});

it.for([
  ['echo "No force pushes: use a branch" >&2; exit 2', 'blocked', 'blocked'],
  [print({ hookSpecificOutput: deny }), 'blocked', 'blocked'],
  ['if true', 'crashed', 'error'],
  [`echo "python3: can't open file 'x.py': [Errno 2] No such file or directory" >&2; exit 2`, 'crashed', 'error'],
  ['grep x /no/such/file', 'crashed', 'error'],
])('tells a block from a crash: %s', async ([text, kind, result]) => {
  const report = await runInProcess(guarded(command(text)), ['PreToolUse']);
  expect(report).toMatchObject({ blocked: true, verdict: { kind }, handlers: [{ result }] });
});

it('sees no crash in the exit 2 of a hook that declines to make a worktree', async () => {
  const files = { '.claude/settings.json': settings('WorktreeCreate', command('echo "Not here" >&2; exit 2')) };
  const report = await runInProcess(placeWith({ files }), ['WorktreeCreate']);
  expect([report.blocked, reasons(report)]).toEqual([true, '']);
});

it('names the line of a file that does not parse, and runs nothing from it', async () => {
  const text = JSON.stringify(settings('PreToolUse', command('touch ran')), null, 2).replace('\n', '\n  // ours\n');
  const place = placeWith({ files: { '.claude/settings.json': text } });
  const report = await run(place);
  expect(reasons(report)).toBe('Claude Code ignores all of settings.json because of line 2: JSON allows no comments.');
  expect(report.handlers).toMatchObject([{ ran: false, exitCode: null }]);
  expect(place.has('ran')).toBe(false);
});

it('gives no verdict over a file that is too large to read', async () => {
  const place = placeWith({ files: { '.claude/settings.json': ' '.repeat(6 * 1024 * 1024) } });
  const report = await run(place);
  expect(report.verdict.kind).toBe('undecided');
  expect(reasons(report)).toContain('over 5 MB');
});

it('depends on the answer of a prompt hook until one is supplied', async () => {
  const place = guarded({ type: 'prompt', prompt: 'Is \\$1 enough for $ARGUMENTS?' });
  const open = await run(place);
  expect(open.verdict.sentence).toMatch(/^Depends on the answer/);
  expect(open.undecided).toMatchObject([{ question: `Is $1 enough for ${JSON.stringify(open.payload)}?` }]);
  const settled = await run(place, '--answer', '{"ok":false,"reason":"no"}');
  expect(settled).toMatchObject({ blocked: true, undecided: [], handlers: [{ supplied: true }] });
});

it("fills in an MCP tool's arguments", async () => {
  const { undecided } = await run(
    guarded({ type: 'mcp_tool', server: 's', tool: 't', input: { c: '${tool_input.command}' } }),
  );
  expect(undecided[0].question).toBe('s/t {\n  "c": "npm test"\n}');
});

it('adds a skill only with --with, and states the condition', async () => {
  const skill = '---\nhooks:\n  PreToolUse:\n    - hooks: [{type: command, command: exit 2}]\n---\n';
  const place = placeWith({ files: { '.claude/skills/safe/SKILL.md': skill } });
  expect(await run(place)).toMatchObject({ blocked: false, handlers: [] });
  const { verdict } = await run(place, '--with', '.claude/skills/safe/SKILL.md');
  expect(verdict.sentence).toBe(
    'Blocked: the command would not run. This holds only once the skill "safe" has been invoked.',
  );
});

it.for([
  ['exit 2', 'Blocked: the command would not run.'],
  [
    'exit 0',
    'Not blocked: the command goes on to the permission check. This holds only once the skill "safe" has been invoked.',
  ],
])("states a skill's condition only where it matters, beside the project's `%s`", async ([own, sentence]) => {
  const skill = '---\nhooks:\n  PreToolUse:\n    - hooks: [{type: command, command: cat}]\n---\n';
  const files = {
    '.claude/skills/safe/SKILL.md': skill,
    '.claude/settings.json': settings('PreToolUse', command(own)),
  };
  const { verdict } = await run(placeWith({ files }), '--with', '.claude/skills/safe/SKILL.md');
  expect(verdict.sentence).toBe(sentence);
});

it("runs in the input's folder, with files that exist", async () => {
  const script = `const p = JSON.parse(require('fs').readFileSync(0)); console.log(process.cwd(), [p.transcript_path, p.tool_input.file_path].map(require('fs').existsSync).join())`;
  const place = guarded(command('node', { args: ['-e', script] }), {
    files: { 'src/a': '', 'in.json': '\uFEFF{"cwd":"src",\r\n"tool_name":"Edit"}' },
  });
  expect((await run(place, '--input', 'in.json')).handlers[0].stdout).toBe(`${place.project}/src true,true\n`);
});

it('runs handlers in parallel', async () => {
  const waitFor = (mine, other) =>
    command(`touch ${mine}; until [ -e ${other} ]; do sleep 0.05; done`, { timeout: 15 });
  const { handlers } = await run(guarded([waitFor('a', 'b'), waitFor('b', 'a')]));
  expect(handlers.map(handler => handler.exitCode)).toEqual([0, 0]);
});

describe('a hook that misbehaves', () => {
  const runToExit = async (place, args = [], options?) =>
    (await hookwrightProcess(place, ['run', 'PreToolUse', '--json', ...args], options)).json;
  const isAlive = pid =>
    fs.existsSync('/proc/self') ? /^\d+ \(.*\) [^Z]/.test(readOr(`/proc/${pid}/stat`)) : signals(pid);
  const readOr = path => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '');
  const signals = pid => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  const escaping = `node -e "const c = require('child_process').spawn('sleep', ['300'], {detached: true}); require('fs').writeFileSync('pid', String(c.pid))"`;

  it('ignores a large input', async () => {
    const stdin = JSON.stringify({ tool_input: { command: 'x'.repeat(3_000_000) } });
    const report = await runToExit(guarded(command('exit 2')), ['--input', '-'], { stdin });
    expect(report.blocked).toBe(true);
  });

  it('floods its output with binary', async () => {
    const report = await runToExit(guarded(command('head -c 50000000 /dev/zero; printf "\\377\\376" >&2')));
    expect(report.handlers[0].stdout.length).toBeLessThan(201_000);
    expect(report.handlers[0].stderr).toBe('\uFFFD\uFFFD');
    expect(reasons(report)).toContain('was cut at 32 MB');
  });

  it('leaves a child that floods the pipe', async () => {
    const report = await runToExit(guarded(command('yes & echo no >&2; exit 2')));
    expect(report.blocked).toBe(true);
    expect(reasons(report)).toContain('left a process running');
  });

  it('times out with a grandchild in another session', async () => {
    const place = guarded(command(escaping, { timeout: 3 }));
    expect((await runToExit(place)).handlers[0].result).toBe('timeout');
    await expect.poll(() => isAlive(place.read('pid'))).toBe(false);
  });

  it('is interrupted', async () => {
    const place = guarded(command(escaping));
    const cli = execFile(process.execPath, [CLI, 'run', 'PreToolUse'], { cwd: place.project, env: place.env });
    await expect.poll(() => place.has('pid') && place.read('pid'), { timeout: 15_000 }).toBeTruthy();
    expect(isAlive(place.read('pid'))).toBe(true);
    cli.kill('SIGINT');
    expect((await once(cli, 'exit'))[0]).toBe(130);
    await expect.poll(() => isAlive(place.read('pid'))).toBe(false);
  });

  it.for([['run', 'PreToolUse'], ['test']])('is interrupted again and again in %s', async args => {
    const cases = { version: 1, cases: [{ name: 'waits', event: 'PreToolUse', expect: {} }] };
    const names = ['one', 'two', 'three'];
    const hooks = names.map(name => command(`echo $$ > ${name}; exec sleep 60`));
    const place = guarded(hooks, { files: { '.claude/hookwright/cases/a.json': cases } });
    const cli = execFile(process.execPath, [CLI, ...args], { cwd: place.project, env: place.env });
    await expect.poll(() => names.every(name => place.has(name) && place.read(name)), { timeout: 15_000 }).toBe(true);
    const pressing = setInterval(() => cli.kill('SIGINT'), 1);
    await once(cli, 'exit');
    clearInterval(pressing);
    await expect.poll(() => names.filter(name => isAlive(place.read(name).trim()))).toEqual([]);
    expect(fs.readdirSync(place.root).sort()).toEqual(['home', 'managed', 'project']);
  });
});

it.for(Object.keys(ENCODINGS))('reads --input in %s, from a file and from a pipe', async encoding => {
  const place = guarded(command('true'));
  const stdin = ENCODINGS[encoding]('{"tool_input": {"command": "echo café"}}\r\n');
  fs.writeFileSync(`${place.project}/input.json`, stdin);
  for (const [input, start] of [
    ['input.json', hookwright],
    ['-', hookwrightProcess],
  ]) {
    const { json } = await start(place, ['run', 'PreToolUse', '--json', '--input', input], { stdin });
    expect(json.payload.tool_input.command).toBe('echo café');
  }
});

it.for([
  [['run'], '', /Name an event/],
  [['run', 'pretooluse'], '', /Did you mean PreToolUse/],
  [['run', 'Stop', '--nope'], '', /Unknown option/],
  [['run', 'Stop', '-C', 'gone'], '', /is not a folder/],
  [['run', 'Stop', '--input', 'gone.json'], '', /no file gone\.json/],
  [['run', 'Stop', '--input', '-'], '{\n"a": }', /not valid JSON, at line 2/],
  [['run', 'Stop', '--input', '-'], '[]', /must be a JSON object, not a list/],
  [['run', 'Stop', '--input', '-'], '['.repeat(100_000), /nested more than 200 deep/],
  [['run', 'Stop', '--input', '-'], '{"hook_event_name":"PreToolUse"}', /"hook_event_name" must be "Stop"/],
  [['run', 'PreToolUse', '--input', '-'], '{"tool_input":"ls"}', /"tool_input" must be an object/],
  [['run', 'PreToolUse', '--input', '-'], '{"cwd":"gone"}', /"cwd" is not a folder/],
  [['frob'], '', /not a command/],
])('refuses misuse: %j', async ([args, stdin, message]) => {
  const { code, stderr } = await hookwright(guarded(command('true')), args, { stdin });
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
});

it('prints the verdict first, and no control characters', async () => {
  const { code, stdout } = await hookwright(guarded(command('printf "\\033[2Jno" >&2; exit 2')), ['run', 'PreToolUse']);
  expect(stdout).toMatch(/^Blocked: the command would not run\.\n/);
  expect(stdout).not.toContain('\x1b');
  expect(code).toBe(0);
});
