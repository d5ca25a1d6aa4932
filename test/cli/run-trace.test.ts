import { execSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { describe, expect, it } from 'vitest';
import { readEnvFile } from '../../src/core/running/dry-run/env-file';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { reportIn } from '../support/dry-run';
import { bashCall, traceHook } from '../support/trace';

const withHooks = (event, handlers, files = {}) =>
  placeWith({ files: { '.claude/settings.json': settings(event, handlers), ...files } });

const GUARD = `const { execFileSync } = require('child_process');
const input = JSON.parse(require('fs').readFileSync(0, 'utf8'));
execFileSync('true', ['a b']);
if (input.tool_input.command === 'never') {
  process.exit(2);
}
require('fs').appendFileSync('calls.log', 'two\\n');
`;

describe('run --trace', () => {
  it('says what ran, what was started and what changed', async () => {
    const place = withHooks('PreToolUse', command('node guard.js'), { 'guard.js': GUARD, 'calls.log': 'one\n' });
    const { stdout } = await hookwright(place, ['run', 'PreToolUse', '--trace']);
    expect(stdout).toMatch(/It ended at guard.js:7 with exit 0, after `.*=== 'never'` was false at guard.js:4/);
    expect(stdout).toMatch(/ran +guard.js: 1-4, 7\n/);
    expect(stdout).toContain('true "a b"  (guard.js:3)');
    expect(stdout).toMatch(/Changed +calls.log\n +@@ -1,1 \+1,2 @@\n +one\n +\+two/);

    const { json } = await hookwright(place, ['run', 'PreToolUse', '--trace', '--json']);
    expect(json.handlers[0].trace.decidedAt).toEqual({ file: `${place.project}/guard.js`, line: 7 });
    expect(json.handlers[0].trace.programs).toMatchObject([{ argv: ['true', 'a b'] }]);
    expect(json.changes).toEqual([
      { path: `${place.project}/calls.log`, change: 'modified', diff: expect.stringContaining('+two') },
    ]);
  });

  it('tells first of what blocked', async () => {
    const files = { 'passes.sh': 'exit 0\n', 'blocks.sh': 'exit 2\n' };
    const place = withHooks('PreToolUse', [command('sh passes.sh'), command('sh blocks.sh')], files);
    const firstReason = async () => (await hookwright(place, ['run', 'PreToolUse', '--trace'])).stdout.split('\n')[1];
    expect(await firstReason()).toContain('blocks.sh:1 exited with 2');
    await hookwright(place, ['add', 'guardrails', '--set', 'name=no tests', '--set', 'runs=npm test']);
    expect(await firstReason()).toContain('The guardrail "no tests" blocks this.');
  });

  it('takes no word of the command for a secret because its variable is called token', async () => {
    const script = [
      'import json, sys',
      'for token in json.load(sys.stdin)["tool_input"]["command"].split():',
      '    if token.endswith(sys.argv[1]):',
      '        print("Not", token, file=sys.stderr)',
      '        sys.exit(2)',
    ].join('\n');
    const traced = (ending, call) => {
      const files = { 'g.py': script, 'call.json': bashCall(call) };
      const place = withHooks('PreToolUse', command(`python3 g.py ${ending}`), files);
      return hookwright(place, ['run', 'PreToolUse', '--input', 'call.json', '--trace']);
    };
    const { stdout } = await traced('/v2', 'git push sample release/v2');
    expect(stdout).toContain("`token` is `'release/v2'`");
    expect(stdout).toMatch(/Claude sees .*Not release\/v2/);
    expect((await traced('Zq7', 'mysql -pZq7')).stdout).toContain('`token` is `••••••`');
  });

  it('adds nothing to a plain run', async () => {
    const { json } = await hookwright(withHooks('Stop', command('touch a')), ['run', 'Stop', '--json']);
    expect([json.changes, json.handlers[0].trace]).toEqual([undefined, undefined]);
  });

  it('measures plain runs alone', async () => {
    const place = withHooks('Stop', command('echo >> runs'));
    const { json } = await hookwright(place, ['run', 'Stop', '--trace', '--repeat', '2', '--json']);
    expect([json.measured.runs, place.read('runs').length]).toEqual([2, 3]);
  });

  it('still ends a hook that hangs', async () => {
    const hook = { command: 'node spin.js', timeout: 1 };
    const { handler } = await traceHook(hook, { 'spin.js': 'for (;;) {}' }, { compare: false });
    expect(handler.result).toBe('timeout');
  });

  it.for([
    [{ command: '/usr/bin/true', args: [] }, 'true', 'language'],
    [{ command: 'perl guard.pl' }, 'guard.pl', 'language'],
  ])('names what it cannot trace: %j', async ([hook, what, why]) => {
    const { trace } = await traceHook(hook, { 'guard.pl': 'exit 2;' });
    expect(trace.untraced).toMatchObject([{ what, why }]);
  });

  it('names a request as not traced', async ({ onTestFinished }) => {
    const server = http.createServer((_, response) => response.end('{}')).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { trace } = await traceHook({ type: 'http', url: `http://127.0.0.1:${server.address().port}/` });
    expect(trace.untraced).toMatchObject([{ why: 'http' }]);
  });
});

describe('changed files', () => {
  const changesOf = ({ report, place }) =>
    report.changes.map(({ path, ...rest }) => ({ name: path.slice(place.project.length + 1), ...rest }));

  it('lists what was created, changed or deleted, and nothing that was only touched', async () => {
    const hook = `mkdir logs; echo a > logs/é; echo new > b; rm c; touch d .git/index; printf '\\0' >> e; touch node_modules/x/f`;
    const files = { b: 'old\n', c: 'c', d: 'd', e: 'e', '.git/HEAD': '', 'node_modules/x/a': '', '.gitignore': 'logs' };
    expect(changesOf(await traceHook(hook, files, { compare: false }))).toEqual([
      { name: 'b', change: 'modified', before: 'old\n', after: 'new\n' },
      { name: 'c', change: 'deleted', before: 'c', after: '' },
      { name: 'e', change: 'modified' },
      { name: 'logs/é', change: 'created', before: '', after: 'a\n' },
      { name: 'node_modules/x/f', change: 'created', before: '', after: '' },
    ]);
  });

  it("takes a file's old text from Git in a large project, unless it had been edited", async () => {
    const many = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`src/${index}`, '']));
    const place = withHooks('Stop', command('echo new | tee clean > edited'), { ...many, clean: 'old', edited: 'old' });
    const sh = line => execSync(line, { cwd: place.project, env: place.env, stdio: 'pipe' });
    sh(
      'touch -t 202001010000 clean edited; git init; git add clean edited; printf odd > edited; touch -t 202101010000 edited',
    );
    expect(changesOf({ place, report: await reportIn(place, 'Stop', {}, { trace: true }) })).toEqual([
      { name: 'clean', change: 'modified', before: 'old', after: 'new\n' },
      { name: 'edited', change: 'modified' },
    ]);
  });

  it('says what was too large to watch, and reports nothing of it', async () => {
    const many = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`node_modules/x/${index}`, '']));
    const traced = await traceHook('rm node_modules/x/1*; touch a', many, { compare: false });
    expect(changesOf(traced)).toMatchObject([{ name: 'a' }]);
    expect(traced.report.unwatched).toBe('Not all of node_modules was watched for changes.');
  });
});

describe('run --only', () => {
  const twoHooks = () => withHooks('PreToolUse', [command('touch first'), command('touch second; exit 2')]);

  it('runs the hooks that hold the text, and saves a case that does the same', async () => {
    const place = twoHooks();
    const { json } = await hookwright(place, ['run', 'PreToolUse', '--only', 'first', '--save-case', 'a', '--json']);
    expect([json.blocked, place.has('first'), place.has('second')]).toEqual([false, true, false]);
    expect(JSON.parse(fs.readFileSync(json.savedCase.file, 'utf8')).cases[0].only).toBe('first');
  });

  it('refuses a text that no hook holds', async () => {
    const { code, stderr } = await hookwright(twoHooks(), ['run', 'PreToolUse', '--only', 'third']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('no PreToolUse hook holds that text')]);
  });
});

describe('CLAUDE_ENV_FILE', () => {
  it('is shown afresh in every run, and never executed', async () => {
    const place = withHooks('SessionStart', command(`echo 'export A=$(touch ran) "b' >> "$CLAUDE_ENV_FILE"`));
    await reportIn(place, 'SessionStart');
    expect((await reportIn(place, 'SessionStart')).handlers[0].envFile.text).toBe('export A=$(touch ran) "b\n');
    const { stdout } = await hookwright(place, ['run', 'SessionStart']);
    expect(stdout).toMatch(/env file +export A=.*\n +warning +The shell would not accept line 1/);
    expect(place.has('ran')).toBe(false);
  });

  it.for([
    'export A=1 B="x y"\nC=2\nexport C',
    'export PATH="$PATH:./bin"\nsource ~/.nvm/nvm.sh\nnvm use 20',
    'declare -x A="b"\n# note\neval "$(direnv export bash)"\nunset B',
  ])('accepts %j', text => expect(readEnvFile(text)).toEqual({ text }));

  it.for([
    "export A=it's",
    'export A=x (y)',
    'export A = 1',
    'A = 1',
    'A=two words',
    'export my-name=1',
    'my-name=1',
    '{"A":1}',
  ])('refuses %j', line =>
    expect(readEnvFile(`export OK=1\n${line}\n`).problem).toMatch(/^The shell would not accept line 2: /),
  );
});

describe('the first sentence', () => {
  const PYTHON = 'import json, re, sys\ndata = json.load(sys.stdin)\n';
  const BASH = `#!/bin/bash\ninput=$(cat)\ncmd=$(printf %s "$input" | sed -n 's/.*"command":"\\([^"]*\\)".*/\\1/p')\n`;
  const NODE = `const data = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n`;
  const STARTERS = { py: 'python3', sh: 'bash', js: 'node' };

  it.for([
    [
      'the test that nearly matched, in a helper',
      'g.py',
      `${PYTHON}def is_bad(cmd):
    if re.match(r'rm\\s+-rf', cmd):
        return True
    if re.search(r'git push', cmd):
        return True
    return False
def main():
    if is_bad(data['tool_input']['command']):
        sys.exit(2)
    sys.exit(0)
if __name__ == '__main__':
    main()`,
      /^g.py:12 exited with 0, after re.match.* was false at g.py:4, where cmd is 'sudo rm -rf x'/,
    ],
    [
      'where an empty value came from',
      'g.py',
      `${PYTHON}raw = data['tool_input'].get('cmd', '')
cmd = raw.lower()
if data['tool_name'] != 'Bash':
    sys.exit(0)
if 'rm' in cmd:
    sys.exit(2)`,
      /^It ended at g.py:7 .* was false, where cmd is '' \(from raw = .*'cmd'.* at g.py:3\)/,
    ],
    [
      'a swallowed exception',
      'g.py',
      `${PYTHON}try:\n    if len(data) > '2':\n        sys.exit(2)\nexcept Exception:\n    pass`,
      /^An error at g.py:4 was swallowed: TypeError/,
    ],
    [
      'an early way out',
      'g.sh',
      `${BASH}if [ -n "$cmd" ]; then\n  exit 0\nfi\nexit 2\n`,
      /^g.sh:5 exited with 0, after .*-n .* was true at g.sh:4, where cmd is .?sudo rm -rf x/,
    ],
    [
      'a hidden failing command',
      'g.sh',
      `${BASH}if echo "$cmd" | grep -qE 'rm (-rf' 2>/dev/null; then\n  exit 2\nfi\n`,
      /^An error at g.sh:4 was swallowed/,
    ],
    [
      'a test that is not on the input, past one that is',
      'g.js',
      `${NODE}const cmd = data.tool_input.command;
const branch = 'main';
if (cmd.includes('rm -rf')) {
  if (branch === 'mian') {
    process.exit(2);
  }
}`,
      /^It ended at g.js:5 .*'mian' was false, where branch is .main./,
    ],
    [
      'the test behind a block',
      'g.js',
      `${NODE}const cmd = data.tool_input.command;
const found = [];
if (/rm -rf/.test(cmd)) found.push('rm');
if (/git push/.test(cmd)) found.push('push');
if (found.length > 0) process.exit(2);`,
      /^g.js:6 exited with 2, after .rm -rf..test\(cmd\) was true at g.js:4/,
    ],
  ])('names %s', async ([, name, script, expected]) => {
    const files = { [name]: script, 'wrap.sh': `#!/bin/sh\n${STARTERS[name.slice(2)]} ${name}\nexit $?\n` };
    const { sentences } = await traceHook('./wrap.sh', files, { input: bashCall('sudo rm -rf x') });
    expect(sentences[0]).toMatch(expected);
  });
});

describe('the first sentence', () => {
  const JS_INPUT = "const { command } = JSON.parse(require('fs').readFileSync(0, 'utf8')).tool_input;";
  const firstSentence = async (starter, name, lines, call) =>
    (await traceHook(`${starter} ${name}`, { [name]: lines.join('\n') }, { input: bashCall(call) })).sentences[0];

  it('names a late pattern of a loop in JavaScript', async () => {
    const lines = [
      JS_INPUT,
      'for (const pattern of [/mkfs/, /chmod/, /shred/, /halt/, /git reset --hard$/, /fdisk/])',
      '  if (pattern.test(command)) process.exit(2);',
    ];
    expect(await firstSentence('node', 'g.js', lines, 'git reset --hard HEAD')).toContain('/git reset --hard$/');
  });

  it('names the line where a value fell back to its default', async () => {
    const lines = [
      'const state = { edits: 7 };',
      'const edits = state.edit || 0;',
      'if (edits === 0) process.exit(0);',
    ];
    expect(await firstSentence('node', 'g.js', lines, 'ls')).toContain('(from const edits = state.edit || 0;');
  });

  it('names a place once', async () => {
    const lines = [JS_INPUT, "if (command === 'ls') process.exit(2);"];
    expect(await firstSentence('node', 'g.js', lines, 'ls')).toMatch(/^g.js:2 exited with 2, after .* was true, where/);
  });

  it('names the exemption behind a flag, and not the result that stayed empty', async () => {
    const lines = [
      'call=$(cat)',
      'refused=""',
      'for word in $(echo "$call" | grep -o "notes[a-z.]*"); do',
      '  exempt=no',
      '  if [[ $word == *.t* ]]; then',
      '    exempt=yes',
      '  fi',
      '  [[ $exempt == yes ]] && continue',
      '  refused=$word',
      'done',
      'if [[ -n $refused ]]; then',
      '  exit 2',
      'fi',
      'exit 0',
    ];
    expect(await firstSentence('bash', 'g.sh', lines, 'rm notes.txt')).toContain('was true at g.sh:5');
  });

  it('names the inner test, where one turn of the outer one matched', async () => {
    const lines = [
      'import json, sys',
      'line = json.load(sys.stdin)["tool_input"]["command"]',
      'for verb in ["mv ", "mv -f"]:',
      '    if verb in line:',
      '        for kept in ["data"]:',
      '            if line in kept:',
      '                sys.exit(2)',
    ];
    expect(await firstSentence('python3', 'g.py', lines, 'mv data old')).toContain('line in kept was false at g.py:6');
  });

  it('names the word of the command that came nearest', async () => {
    const lines = [
      'import json, sys',
      'for word in json.load(sys.stdin)["tool_input"]["command"].split():',
      '    if word == "--delete":',
      '        sys.exit(2)',
    ];
    const call = 'rsync -av --delete-after src dest';
    expect(await firstSentence('python3', 'g.py', lines, call)).toContain("word is '--delete-after'");
  });

  it('names one test of a line that has two', async () => {
    const lines = [
      'import json, sys',
      'verb = json.load(sys.stdin)["tool_input"]["command"].split()[0]',
      'if any(verb == bad for bad in ["halt", "shred"]):',
      '    sys.exit(2)',
    ];
    expect(await firstSentence('python3', 'g.py', lines, 'shred notes')).toBe(
      "g.py:4 exited with 2, after verb == bad was true at g.py:3, where verb is 'shred' and bad is 'shred'.",
    );
  });

  it("takes no letter of a pattern's escape for a variable", async () => {
    const lines = [JS_INPUT, 'const s = 1;', 'if (/rm\\s-r/.test(command)) process.exit(2);'];
    expect(await firstSentence('node', 'g.js', lines, 'rm a')).toMatch(/where command is "rm a"\.$/);
  });

  it('names the nearer of two misses', async () => {
    const lines = [
      'import json, re, sys',
      'command = json.load(sys.stdin)["tool_input"]["command"]',
      'quoted = re.match("git commit", command)',
      'piped = re.search("git commit.*cat.*EOF", command, re.DOTALL)',
    ];
    expect(await firstSentence('python3', 'g.py', lines, 'ls; git commit')).toContain('g.py:3');
  });

  const PY_INPUT = 'import json, re, sys\ncommand = json.load(sys.stdin)["tool_input"]["command"]';
  const SH_INPUT = `command=$(sed -n 's/.*"command":"\\([^"]*\\)".*/\\1/p')`;
  const STARTERS = { py: 'python3', sh: 'bash', js: 'node' };
  const sentenceIn = (language, lines, call = 'sudo shred notes') => {
    const input = { py: PY_INPUT, sh: SH_INPUT, js: JS_INPUT }[language];
    return firstSentence(STARTERS[language], `g.${language}`, [input, ...lines], call);
  };

  it.for([
    ['js', ['const code = command.startsWith("shred") ? 2 : 0;', 'process.exit(code);'], 'g.js:3'],
    ['py', ['def main():', '    return 2 if re.match("shred", command) else 0', 'sys.exit(main())'], 'g.py:5'],
  ])('names an exit in %s whose code is worked out as 0, and not its wrapper', async ([language, lines, place]) => {
    expect(await sentenceIn(language, lines)).toContain(`${place} exited with 0, after`);
  });

  it('names the turn of a callback that came nearest', async () => {
    const lines = ["if (['halt', 'shred', 'mkfs'].some(bad => command.startsWith(bad)))", '  process.exit(2);'];
    expect(await sentenceIn('js', lines)).toMatch(/command.startsWith\(bad\) was false.* bad is "shred"/);
  });

  it('passes over a flag that says that the script was started', async () => {
    const lines = [
      'const isMain = require.main === module;',
      'function check() {',
      '  if (/shred/.test(command)) return 2;',
      '}',
      'if (isMain) {',
      '  process.exit(check());',
      '}',
    ];
    expect(await sentenceIn('js', lines)).toContain('after /shred/.test(command) was true');
  });

  it.for([
    [
      'to the value that it had',
      'js',
      [
        'let refuse = false;',
        'if (/shred/.test(command)) refuse = false;',
        'if (/halt/.test(command)) refuse = true;',
        'if (refuse) process.exit(2);',
      ],
      'refuse = false; at g.js:3)',
    ],
    [
      'at the start',
      'js',
      [
        'let harmless = true;',
        "if (command.startsWith('ls')) harmless = true;",
        'if (harmless) process.exit(0);',
        'process.exit(2);',
      ],
      '(from let harmless = true; at g.js:2)',
    ],
    [
      'to the result of a test',
      'py',
      [
        'harmless = "shred" in command',
        'if "halt" in command:',
        '    sys.exit(2)',
        'if not harmless:',
        '    sys.exit(2)',
      ],
      '(from harmless = "shred" in command at g.py:3)',
    ],
    [
      'in a branch',
      'sh',
      [
        'harmless=0',
        'if [[ $command == *shred* ]]; then',
        '  harmless=1',
        'fi',
        '[[ $command == *halt* ]] && exit 2',
        'if [ $harmless = 0 ]; then',
        '  exit 2',
        'fi',
      ],
      '(from harmless=1 at g.sh:4)',
    ],
    [
      'before the test that it stands behind',
      'sh',
      [
        'enforce=false',
        '[[ $command == *halt* ]] && exit 2',
        'if [[ $command == *shred* ]]; then',
        '  if [ "$enforce" = true ]; then',
        '    exit 2',
        '  fi',
        'fi',
      ],
      '(from enforce=false at g.sh:2)',
    ],
  ])('names where a flag was set wrongly %s', async ([, language, lines, expected]) => {
    expect(await sentenceIn(language, lines)).toContain(expected);
  });

  it('names a missed pattern before a flag that it would have set', async () => {
    const lines = ['let refuse = false;', 'if (/^shred/.test(command)) refuse = true;', 'if (refuse) process.exit(2);'];
    expect(await sentenceIn('js', lines)).toContain('after /^shred/.test(command) was false');
  });

  it.for([
    [
      'js',
      [
        'function check(line) {',
        '  return {',
        '    halts: /halt/.test(line),',
        '    shreds: /^shred/.test(line),',
        '  };',
        '}',
        'const result = check(command);',
        'if (result.halts || result.shreds) process.exit(2);',
      ],
      'sudo shred notes',
      'after shreds: /^shred/.test(line) at g.js:5, where line is "sudo shred notes"',
    ],
    [
      'py',
      [
        'def check(line):',
        '    return dict(',
        '        blocked=bool(re.search("rm", line)),',
        '    )',
        'result = check(command)',
        'if result["blocked"]:',
        '    sys.exit(2)',
      ],
      'npm run format',
      `after blocked=bool(re.search("rm", line)) at g.py:5, where line is 'npm run format'`,
    ],
  ])('names a test in an object that %s returns', async ([language, lines, call, expected]) => {
    expect(await sentenceIn(language, lines, call)).toContain(expected);
  });
});
