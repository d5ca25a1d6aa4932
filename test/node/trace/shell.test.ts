import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { bashCall, traceHook } from '../../support/trace';

const SHEBANGS = { bash: '#!/usr/bin/env bash\n', sh: '#!/bin/sh\n' };
const START = '"$CLAUDE_PROJECT_DIR"/g.sh';
const input = bashCall('sudo ls\né');
const shellErrors = ({ errors }) => errors.map(({ line, message, hidden }) => ({ line, message, hidden }));

const STATES = fs
  .readFileSync(new URL('../../fixtures/shell-state.txt', import.meta.url), 'utf8')
  .split(/^### /m)
  .slice(1)
  .flatMap(section => {
    const [, name, shells, script] = /^(.*) - (.*)\n([^]*)/.exec(section);
    return shells.split(' ').map(shell => ({ name, shell, script }));
  });

// traceHook compares each traced run with a plain one.
it.for(STATES)('leaves the answer alone: $name, in $shell', async ({ shell, script }) => {
  const { ran, trace } = await traceHook(START, { 'g.sh': SHEBANGS[shell] + script }, { input });
  expect(ran('g.sh').length + trace.untraced.length).toBeGreaterThan(0);
});

it.for(['names', 'declare -a names'])('sees %s set to an array with comments in it', async target => {
  const lines = [`${target}=(`, '  # keys', '  id_rsa # the old kind', '  id_ed25519', ')', 'exit 0'];
  const { ran, notRun, at } = await traceHook(START, { 'g.sh': SHEBANGS.bash + lines.join('\n') });
  expect([ran('g.sh'), notRun('g.sh')]).toEqual([[2, 7], []]);
  expect(at('g.sh', 2).values).toEqual({ names: 'id_rsa id_ed25519' });
});

describe.for(['bash', 'sh'])('in %s', shell => {
  const traceScript = (lines, files = {}, layout = {}) =>
    traceHook(START, { 'g.sh': `${SHEBANGS[shell]}${lines.join('\n')}\n`, ...files }, { input, ...layout });

  it('follows a guard through a sourced file, with its values and tests', async () => {
    const { ran, notRun, at, trace } = await traceScript(
      [
        '. "$(dirname "$0")/my lïb.sh"',
        'CMD=$(cat |',
        '  grep -o "sudo [a-z]*")',
        'if echo "$CMD" | grep -q rm; then',
        '  exit 1',
        'elif ! [ "$CMD" = ls ]; then',
        '  check "$CMD"',
        'fi',
        'echo fine',
      ],
      { 'my lïb.sh': 'check() {\n  case $1 in\n    rm*) exit 1 ;;\n    su*) exit 2 ;;\n  esac\n}\n' },
    );
    expect([ran('g.sh'), notRun('g.sh'), ran('my lïb.sh')]).toEqual([
      [2, 3, 4, 5, 7, 8],
      [6, 10],
      [2, 4],
    ]);
    expect(at('g.sh', 3).values).toEqual({ CMD: 'sudo ls' });
    expect(at('g.sh', 5)).toMatchObject({
      values: { CMD: 'sudo ls' },
      test: { text: 'echo "$CMD" | grep -q rm', holds: false },
    });
    expect(at('g.sh', 7).test).toEqual({ text: '[ "$CMD" = ls ]', holds: false });
    expect(at('my lïb.sh', 2)).toMatchObject({
      values: { $1: 'sudo ls' },
      test: { text: 'case $1 in su*', holds: true },
    });
    expect(trace).toMatchObject({
      decidedAt: { file: expect.stringMatching(/lïb/), line: 4 },
      errors: [],
      untraced: [],
    });
  });

  it('finds the failures that are thrown away, and no search that answers no', async () => {
    const { trace } = await traceScript([
      'found=$(grep -E "(rm" 2>/dev/null | head -1)',
      'no-such-program >/dev/null 2>&1 || true',
      'grep -q a /dev/null || command -v no-such-program || :',
      '[ a -gt 1 ] 2>/dev/null || :',
    ]);
    expect(shellErrors(trace)).toEqual([
      { line: 2, message: expect.stringMatching(/^grep: .*(\(|parenthes)/), hidden: true },
      { line: 3, message: expect.stringMatching(/^no-such-program: .*not found/), hidden: true },
      { line: 5, message: '[ exited with 2', hidden: true },
    ]);
  });

  it('expands the arguments of a program once, and names addresses', async () => {
    const lines = [
      'PATH=$PWD/bin:$PATH',
      'curl -sd a.b "https://$(echo x >>count; wc -l <count | tr -d " ").test/é"',
      'rm count',
    ];
    const { trace } = await traceScript(lines, { 'bin/curl': '#!/usr/bin/env true\n' });
    expect(trace.programs).toContainEqual(
      expect.objectContaining({ line: 3, argv: ['curl', '-sd', 'a.b', 'https://1.test/é'] }),
    );
    expect(trace.addresses).toMatchObject([{ line: 3, address: 'https://1.test/é' }]);
  });

  it.for([
    ['the print, not a captured one', ['say() { echo a; }', 'echo "{}"', 'x=$(say)', 'say >&2'], 3],
    ['errexit', ['set -e', 'echo a', 'x=$(grep b /dev/null)', 'echo b'], 4],
    ['the exit, not that of a subshell', ['bye() { :; }', 'trap bye EXIT', 'code=2', '(exit 3)', 'exit $code'], 6],
  ])('puts the decision at %s', async ([, lines, line]) => {
    expect((await traceScript(lines)).trace.decidedAt).toMatchObject({ line });
  });

  it('keeps a long loop small, and sees what comes after it', async () => {
    const lines = [
      'i=0',
      'while [ $i -lt 20000 ]; do',
      '  i=$((i + 1))',
      '  if [ $i = 19999 ]; then',
      '    late=$i',
      '  fi',
      'done',
      'exit 2',
    ];
    const { at, trace } = await traceScript(lines);
    expect(Number(at('g.sh', 4).values.i)).toBeLessThan(200);
    expect(at('g.sh', 6).values).toEqual({ late: '19999' });
    expect(trace.decidedAt.line).toBe(9);
  });

  it("shows the person's own NODE_OPTIONS and PYTHONPATH, and still traces what it starts", async () => {
    const print = 'echo "NODE_OPTIONS=${NODE_OPTIONS-unset} ${PYTHONPATH-unset} ${BASH_ENV-unset}"';
    const lines = [print, 'node a.js', 'python3 a.py', 'printenv PYTHONPATH', print];
    const { ran } = await traceScript(lines, { 'a.js': 'console.log(1)', 'a.py': 'print(1)' });
    expect([ran('a.js'), ran('a.py')]).toEqual([[1], [1]]);
  });

  it('lets Node start with restricted permissions', async () => {
    const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission';
    const { handler, trace } = await traceScript([`node --no-warnings ${flag} -p 1`]);
    expect(handler.stdout).toBe('1\n');
    expect(trace.untraced).toMatchObject([{ what: 'Node with --permission' }]);
  });

  it('names a sourced file in its errors', async () => {
    const { handler, ran } = await traceScript(['. ./lib.sh'], { 'lib.sh': 'read line <nowhere\n' });
    expect(handler.stderr).toContain('./lib.sh');
    expect(ran('lib.sh')).toEqual([1]);
  });

  it('does not call a script untraced that only defines functions', async () => {
    const files = { 'g.sh': `${SHEBANGS[shell]}check() {\n  exit 2\n}\n` };
    for (const handler of [START, `${shell} g.sh`, { command: shell, args: ['g.sh'] }])
      expect((await traceHook(handler, files)).trace.untraced).toEqual([]);
  });

  const script = `${SHEBANGS[shell]}echo "$0" "$@" >&2\nexit 2\n`;
  it.for([
    { command: '${CLAUDE_PROJECT_DIR}/g.sh', args: ['a b'] },
    { command: shell, args: ['g.sh', 'a b'] },
    { command: 'env', args: ['A=1', shell, '-c', './g.sh'] },
    `${shell} g.sh`,
    'exec env A=1 ./g.sh',
    './from-bash.sh',
    './from-sh.sh',
    `bash -c 'sh -c ./g.sh'`,
  ])('follows %j', async handler => {
    const starter = 'here=$(dirname "$0")\n"$here"/g.sh a\n';
    const files = { 'g.sh': script, 'from-bash.sh': SHEBANGS.bash + starter, 'from-sh.sh': SHEBANGS.sh + starter };
    const { ran, trace } = await traceHook(handler, files);
    expect(ran('g.sh')).toEqual([2, 3]);
    expect(trace).toMatchObject({ errors: [], decidedAt: { file: expect.stringMatching(/g\.sh$/), line: 3 } });
  });

  it.for([
    ['CRLF', { 'g.sh': script.replaceAll('\n', '\r\n') }, {}],
    ['no run bit', { 'g.sh': script }, { executable: [] }],
  ])('lets a script with %s still fail', async ([, files, layout]) => {
    const { handler, ran } = await traceHook(START, files, layout);
    expect([126, 127]).toContain(handler.exitCode);
    expect(ran('g.sh')).toEqual([]);
  });
});

it.for(['node a.js', '"$CLAUDE_PROJECT_DIR"/a.js'])(
  'lets a signal end `bash -c` with its only program, %s',
  async code => {
    const files = { 'a.js': '#!/usr/bin/env node\nprocess.kill(process.pid, "SIGKILL");\n' };
    const { ran } = await traceHook({ command: 'bash', args: ['-c', code] }, files);
    expect(ran('a.js')).toEqual([2]);
  },
);

it('places an inline command at its handler', async () => {
  const { trace } = await traceHook('grep -qE "(" 2>/dev/null && exit 2; exit 0');
  expect(trace.errors).toMatchObject([{ inline: true, file: expect.stringMatching(/settings\.json$/), hidden: true }]);
});

it('tells the results of [[ ]], and a pattern that is not valid', async () => {
  const script = `${SHEBANGS.bash}p='('\nif ! [[ a == b ]]; then :; fi\n[[ a =~ $p ]] && exit 2\nexit 0\n`;
  const { at, trace } = await traceHook(START, { 'g.sh': script });
  expect(at('g.sh', 3).test).toEqual({ text: '[[ a == b ]]', holds: false });
  expect(shellErrors(trace)).toEqual([{ line: 4, message: 'The regular expression is not valid', hidden: true }]);
});

it('follows bash that Node starts, and names the sh that it cannot follow', async () => {
  const files = {
    'a.js': 'require("child_process").execFileSync("./g.sh")',
    'g.sh': `${SHEBANGS.bash}name=h\n./$name.sh\nsh $name.sh\n`,
    'h.sh': `${SHEBANGS.sh}exit 0\n`,
  };
  const { ran, trace } = await traceHook('node a.js', files);
  expect(ran('g.sh')).toEqual([2, 3, 4]);
  expect(trace.untraced).toMatchObject([{ what: 'h.sh', why: 'isolated' }]);
});

it('gives up on a very long loop in bash, says so, and still sees the exit', async () => {
  const script = `${SHEBANGS.bash}for ((i = 0; i < 40000; i++)); do :; done\necho no >&2\nexit 2\n`;
  const { trace } = await traceHook(START, { 'g.sh': script });
  expect(trace).toMatchObject({ decidedAt: { line: 4 }, notRun: [], untraced: [{ why: 'limit' }] });
});

it('names a bash script that is kept from the tracer', async () => {
  const { trace } = await traceHook('BASH_ENV=/dev/null bash g.sh', { 'g.sh': 'exit 0\n' });
  expect(trace.untraced).toMatchObject([{ what: 'g.sh', why: 'isolated' }]);
});

it("reads the person's own BASH_ENV first", async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: START }] }] };
  const { handler, ran, place } = await traceHook(START, {
    '.claude/settings.json': { env: { BASH_ENV: '$CLAUDE_PROJECT_DIR/mine' }, hooks },
    mine: 'greet() { echo mine; }\n',
    'g.sh': `${SHEBANGS.bash}greet\necho "$BASH_ENV"\n`,
  });
  expect(handler.stdout).toBe('mine\n$CLAUDE_PROJECT_DIR/mine\n');
  expect(ran('g.sh')).toEqual([2, 3]);
  expect(fs.readFileSync(path.join(place.project, 'g.sh'), 'utf8')).not.toContain('__hw');
});
