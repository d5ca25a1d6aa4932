import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bashCall, traceHook } from '../../support/trace';

const text = (...lines) => lines.join('\n') + '\n';
const trace = (lines, files = {}, layout = {}) =>
  traceHook(
    'python3 hook.py',
    { 'hook.py': text(...lines), ...files },
    { input: bashCall('sudo rm -rf x'), ...layout },
  );
const brief = ({ line, message, hidden }) => ({ line, message, hidden });

describe('a traced Python hook', () => {
  test('has its lines, values, tests and exit', async () => {
    const {
      ran,
      notRun,
      at,
      trace: result,
    } = await trace([
      '"""A guard."""',
      'import json, re, sys',
      'data = json.load(sys.stdin)',
      'command = data.get(',
      '    "tool_input", {})["command"]',
      'for pattern in ["a%d" % n for n in range(40)] + ["rm -rf"]:',
      '    if re.match(pattern, command):',
      '        sys.exit(1)',
      '    if re.search(pattern, data["tool_input"].get("command")):',
      '        sys.exit(2)',
      'print("fine")',
    ]);
    expect(ran('hook.py')).toEqual([2, 3, 4, 6, 7, 9, 10]);
    expect(notRun('hook.py')).toEqual([8, 11]);
    expect(at('hook.py', 4).values).toEqual({ command: "'sudo rm -rf x'" });
    expect(at('hook.py', 7).test).toEqual({ text: 're.match(pattern, command)', holds: false });
    expect(at('hook.py', 9)).toMatchObject({
      test: { holds: true },
      values: { pattern: "'rm -rf'", 'data["tool_input"].get("command")': "'sudo rm -rf x'" },
    });
    expect(result).toMatchObject({ decidedAt: { line: 10 }, errors: [], untraced: [] });
  });

  test('has the turns of any(…), and a test with its block on one line', async () => {
    const { at, trace: result } = await trace([
      'import re',
      'def is_bad(command):',
      '    if not command: return False',
      '    return any(re.search(p, command) for p in ["x", "rm"])',
      'if is_bad("rm"): print("{}")',
      'done = True',
      'if done: exit(2)',
    ]);
    expect(at('hook.py', 3).test.holds).toBe(false);
    expect(at('hook.py', 4)).toMatchObject({ test: { holds: true }, values: { p: "'rm'", command: "'rm'" } });
    expect(at('hook.py', 7).test).toEqual({ text: 'done', holds: true });
    expect(result.decidedAt.line).toBe(7);
  });

  test('has swallowed errors and exits, but no optional import or error that a library catches', async () => {
    const { trace: result } = await trace([
      'import json, os, sys',
      'try: import not_installed',
      'except ImportError: pass',
      'os.path.exists("missing")',
      'def read(): return json.loads("")',
      'try:',
      '    read()',
      'except Exception:',
      '    pass',
      'try:',
      '    sys.exit(2)',
      'except:',
      '    pass',
      'try:',
      '    len(None)',
      'finally:',
      '    x = 1',
    ]);
    expect(result.errors.map(brief)).toEqual([
      { line: 5, message: expect.stringContaining('JSONDecodeError: Expecting value'), hidden: true },
      { line: 11, message: 'SystemExit: 2', hidden: true },
      { line: 15, message: expect.stringContaining('TypeError'), hidden: false },
    ]);
  });

  test('has no `except` that an exit only passes', async () => {
    const { ran, trace: result } = await trace([
      'import json, sys',
      'try:',
      '    sys.exit(2)',
      'except (KeyError, json.JSONDecodeError):',
      '    pass',
      'except Exception: pass',
    ]);
    expect(ran('hook.py')).toEqual([1, 2, 3]);
    expect(result).toMatchObject({ errors: [], decidedAt: { line: 3 } });
  });

  test('has its programs, their failures, its addresses, and a Python that it starts', async () => {
    const { trace: result, ran } = await trace(
      [
        'import os, socket, subprocess, sys',
        'subprocess.run(["sh", "-c", "echo bad >&2; exit 3"], capture_output=True)',
        'subprocess.run([sys.executable, "child.py"], env=dict(os.environ))',
        'with socket.socket() as server:',
        '    server.bind(("127.0.0.1", 0)); server.listen()',
        '    socket.create_connection(server.getsockname()).close()',
        'os.execvp("echo", ["echo", "last"])',
      ],
      { 'child.py': text('import os', 'print(os.environ.get("PYTHONPATH"))') },
    );
    const own = ({ file, inline }) => file.endsWith('hook.py') && !inline;
    expect(result.programs.filter(own).map(({ argv }) => argv.at(-1))).toEqual(
      expect.arrayContaining(['echo bad >&2; exit 3', 'child.py', 'last']),
    );
    expect(result.errors.map(brief)).toContainEqual({ line: 2, message: 'sh exited with 3: bad', hidden: true });
    expect(result.addresses).toMatchObject([{ line: 6, address: expect.stringMatching(/^127\.0\.0\.1:\d+$/) }]);
    expect(ran('child.py')).toEqual([1, 2]);
  });

  test('is followed into modules, threads and a fork, up to os._exit', async () => {
    const { ran, trace: result } = await traceHook('python3 -m guard', {
      'guard/__main__.py': text(
        'import os, threading',
        'from guard.work import work',
        'thread = threading.Thread(target=work); thread.start(); thread.join()',
        'if os.fork() == 0:',
        '    os._exit(0)',
        'os.wait()',
        'os._exit(2)',
      ),
      'guard/work.py': text('def work():', '    return 1'),
    });
    expect(ran('guard/work.py')).toEqual([1, 2]);
    expect(ran('guard/__main__.py')).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect(result.decidedAt.line).toBe(7);
  });

  test.each([
    `python3 -c 'try: 1/0\nexcept Exception: pass'`,
    `python3 - <<'END'\ntry: 1/0\nexcept Exception: pass\nEND`,
  ])('may be given inline: %s', async command => {
    const { trace: result } = await traceHook(command);
    expect(result.errors).toMatchObject([{ inline: true, message: 'ZeroDivisionError: division by zero' }]);
  });

  test('leaves out the packages of a virtual environment', async () => {
    const { trace: result, ran } = await traceHook(
      'python3 -m venv --without-pip v && echo "x = 1" > "$(echo v/lib/*/site-packages)/lib.py" && v/bin/python hook.py',
      { 'hook.py': text('import lib', 'print(lib.x)') },
    );
    expect(ran('hook.py')).toEqual([1, 2]);
    expect(result.lines.filter(({ file }) => file.endsWith('lib.py'))).toEqual([]);
  });

  test('stays small over a million turns, and has the line that is reached last', async () => {
    const { at, trace: result } = await trace([
      'for n in range(1_000_000):',
      '    if n == 999_999:',
      '        print(n)',
    ]);
    expect(at('hook.py', 2)).toMatchObject({ values: { n: '999999' }, test: { holds: true } });
    expect(result).toMatchObject({ decidedAt: { line: 3 }, untraced: [] });
  });

  test.each([
    ['sys.exit(2)', 7],
    ['pass', undefined],
  ])('ends after very many calls, and claims no more than it saw of `%s`', async (last, line) => {
    const { trace: result } = await trace([
      'import sys',
      'def check(n):',
      '    if n < 0:',
      '        return 1',
      'for n in range(1_000_000):',
      '    check(n)',
      last,
    ]);
    expect(result).toMatchObject({ notRun: [], untraced: [{ why: 'limit' }] });
    expect(result.decidedAt?.line).toBe(line);
  });

  test.each(['sh', 'bash'])('is traced where %s exports a PYTHONPATH of its own', async shell => {
    const {
      ran,
      handler,
      trace: result,
    } = await traceHook(`${shell} run.sh`, {
      'run.sh': text('export PYTHONPATH=lib', 'python3 a.py', 'python3 b.py', 'echo "$PYTHONPATH"'),
      'a.py': text('import os', 'print(os.environ["PYTHONPATH"])'),
      'b.py': text('import shared'),
      'lib/shared.py': text('x = 1'),
    });
    expect(handler.stdout).toBe('lib\nlib\n');
    expect([ran('a.py'), ran('lib/shared.py'), result.untraced]).toEqual([[1, 2], [1], []]);
  });

  test('is named where it loads no tracer', async () => {
    const { trace: result } = await traceHook({ command: 'python3', args: ['-I', 'hook.py'] }, { 'hook.py': 'x = 1' });
    expect(result.untraced).toMatchObject([{ what: 'hook.py', why: 'isolated' }]);
  });
});

describe('tracing Python changes nothing', () => {
  test('of PYTHONPATH, sys.path, sitecustomize or the names of modules', async () => {
    const { handler, place } = await traceHook('PYTHONPATH="lib${PYTHONPATH:+:$PYTHONPATH}" python3 hook.py', {
      'hook.py': text('import os, sys, json, log, ast', 'print(sys.path, os.environ["PYTHONPATH"], json.x, ast.x)'),
      ...Object.fromEntries(['json', 'log', 'ast'].map(name => [`${name}.py`, 'x = "own"'])),
    });
    expect(handler.stdout).toContain('lib own own');
    expect(fs.existsSync('dist/tracers/python/__pycache__')).toBe(false);

    const own = await traceHook(
      `python3 -c 'import os, sitecustomize; print(os.environ["PYTHONPATH"], sitecustomize.x)'`,
      { 'lib/sitecustomize.py': 'x = "own"' },
      { env: { PYTHONPATH: 'lib' } },
    );
    expect(own.handler.stdout).toBe('lib own\n');
    expect(execFileSync('find', [place.project, '-name', 'sitecustomize*'], { encoding: 'utf8' })).toBe('');
  });

  test('of an exception that a signal handler raises', async () => {
    const { handler } = await trace([
      'import signal',
      'def give_up(*_): raise TimeoutError()',
      'signal.signal(signal.SIGALRM, give_up)',
      'try:',
      '    signal.setitimer(signal.ITIMER_REAL, 0.002)',
      '    while True:',
      '        numbers = list(range(500))',
      'except TimeoutError:',
      '    print("gave up")',
    ]);
    expect(handler.stdout).toBe('gave up\n');
  });

  test.each([
    ['a traceback through print', ['print("\\ud800")']],
    ['a syntax error', ['x = (']],
    ['a warning', ['x = "\\d"', 'print(x is "a")']],
    ['a replaced stdout', ['import io, sys', 'sys.stdout = io.TextIOWrapper(sys.stdout.buffer)', 'print("é")']],
    [
      'a file that is never closed',
      ['def f():', '    o = open("o", "w")', '    o.write("x")', 'f()', 'print(open("o").read())'],
    ],
    [
      'an object that tells when it is read',
      [
        'class Loud(dict):',
        '    def __repr__(self): print("repr")',
        '    def __getattribute__(self, name): print(name)',
        '    def __bool__(self): print("bool"); return True',
        'loud = Loud()',
        'if loud.a or loud:',
        '    both = [loud]',
      ],
    ],
  ])('of %s', async (_name, lines) => {
    const { trace: result } = await trace(lines);
    expect(result).toMatchObject({ untraced: [], decidedAt: { file: expect.stringContaining('hook.py') } });
  });
});
