import { describe, expect, it } from 'vitest';
import { suspectsAmong } from '../../../../src/core/checking/rules/findings-of-hooks';
import { command, hookwright, placeWith, settings } from '../../../support/cli.mjs';
import { bash, beside, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { checkPlace, findingsIn, reportedIn, SETTINGS, underlined } from '../../../support/rules';

const rulesIn = given => reportedIn(given).map(({ rule }) => rule);
const running = (...lines) =>
  settings(
    'PostToolUse',
    lines.map(line => command(line)),
  );
const NAMES = ['a', 'b', 'c', 'd', 'e'];
const scriptsIn = folder => Object.fromEntries(NAMES.map(name => [`${folder}/${name}.sh`, '']));
const fromHome = running(...NAMES.map(name => `sh "$HOME/.claude/hooks/${name}.sh"`));
const notInstalled = { files: { [SETTINGS]: fromHome, ...scriptsIn('.claude/hooks') } };

it('asks for a look at stop_hook_active only where there is none', () => {
  const refusal = 'echo "Blocked: not done" >&2; exit 1';
  const adviceOn = text => findingsIn(bash(text, 'Stop')).find(({ rule }) => rule === 'guard-exits-1').message;
  expect(adviceOn(refusal)).toContain('stop_hook_active');
  expect(adviceOn(`[ "$(jq .stop_hook_active)" = true ] && exit 0\n${refusal}`)).toMatch(/on stderr\.$/);
});

describe('one cause', () => {
  it("makes one finding of each person's home folder", () => {
    const findings = reportedIn(running('/Users/ann/a.sh', 'sh /Users/ann/b.sh', '/Users/bo/c.sh'));
    expect(findings.map(({ rule, others }) => [rule, others.length])).toEqual([
      ['machine-path', 1],
      ['machine-path', 0],
    ]);
  });

  it('gives a script one hint on paths that are pasted into JSON', () => {
    const refusal = 'echo "{\\"decision\\":\\"block\\",\\"reason\\":\\"Not $file\\"}"';
    const text = `file=$(jq -r .tool_input.file_path)\ncase $file in *.key) ${refusal} ;; *.pem) ${refusal} ;; esac`;
    const hints = reportedIn(bash(text, 'PreToolUse', {}, 'Edit')).filter(({ rule }) => rule === 'unescaped-json');
    expect(hints.map(({ others }) => others.length)).toEqual([1]);
  });

  it.for(['/Users/ann/shop/a.sh', 'sh "/home/ann/a b.sh"'])("reports %s only as one machine's path", line => {
    expect(rulesIn(running(line))).toEqual(['machine-path']);
  });

  it('still reports that script where machine-path does not', () => {
    const hooks = running('/Users/ann/a.sh');
    const off = { '.claude/hookwright/config.json': { rules: { 'machine-path': 'off' } } };
    expect(rulesIn({ files: { [SETTINGS]: hooks, ...off } })).toEqual(['missing-script']);
    expect(rulesIn({ home: { [SETTINGS]: hooks } })).toEqual(['missing-script']);
  });

  it.for(['{{PROJECT}}/a.sh', '{{PROJECT}}/dist/a.sh'])('reports both faults of %s', line => {
    expect(rulesIn(running(line)).sort()).toEqual(['machine-path', 'missing-script']);
  });

  it.for([
    ['in .claude', notInstalled, 'install the project'],
    ['at the root', { files: { [SETTINGS]: fromHome, ...scriptsIn('hooks') } }, 'has it as hooks/a.sh'],
    ['in a missing folder', fromHome, 'Create a.sh'],
    ['to be built', running(...NAMES.map(name => `sh "$CLAUDE_PROJECT_DIR/dist/${name}.sh"`)), 'creates dist'],
    ['all the same', running(...NAMES.map(name => `sh "$CLAUDE_PROJECT_DIR/a.sh" ${name}`)), 'Create a.sh'],
  ])('makes one finding of scripts that are %s', ([, given, advice]) => {
    expect(reportedIn(given).map(({ message, others }) => [message, others.length])).toEqual([
      [expect.stringContaining(advice), 4],
    ]);
  });

  it.for([
    ['failure-never-seen', command('jq .tool_response.is_error')],
    ['once-outside-skill', command('true', { once: true })],
  ])('makes one finding of %s in several plugins', ([rule, handler]) => {
    const files = NAMES.flatMap(name => [
      [`${name}/.claude-plugin/plugin.json`, { name }],
      [`${name}/hooks/hooks.json`, settings('PostToolUse', handler)],
    ]);
    expect(reportedIn({ files: Object.fromEntries(files) })).toMatchObject([{ rule, others: { length: 4 } }]);
  });

  it('keeps scripts apart that are missing from a folder which exists', () => {
    expect(rulesIn({ files: { [SETTINGS]: fromHome }, home: { '.claude/hooks/other.sh': '' } })).toHaveLength(5);
  });

  it("does not ask for a plugin's script to be created in the project", () => {
    const plugin = { 'p/.claude-plugin/plugin.json': { name: 'p' }, 'p/hooks/hooks.json': running('sh a.sh') };
    expect(findingsIn({ files: { ...plugin, 'p/a.sh': '' } })).toMatchObject([
      { rule: 'relative-script-path', severity: 'error' },
    ]);
  });

  it('keeps every place for its own hook, and in JSON', async () => {
    const place = placeWith(notInstalled);
    const { files, findings } = checkPlace(place);
    const last = files.flatMap(({ sites }) => sites).at(-1).hook.id;
    expect(suspectsAmong(findings, files, [last])).toMatchObject([{ message: expect.stringContaining('e.sh') }]);
    const { json } = await hookwright(place, ['check', '--json']);
    expect(json.findings[0].otherPlaces.map(({ line }) => line)).toEqual([12, 16, 20, 24]);
  });
});

it('prints errors first and folds the repeats of a rule, unless asked for all', async () => {
  const absent = NAMES.map(name => command(`absent_${name}`));
  const place = placeWith({ files: { [SETTINGS]: settings('Stop', [...absent, command('echo "')]) } });
  const linesOf = async (...args) => (await hookwright(place, ['check', ...args])).stdout.trimEnd().split('\n');
  expect(await linesOf()).toEqual([
    expect.stringMatching(/error: .*\[shell-syntax\]$/),
    ...['a', 'b', 'c'].map(name => expect.stringContaining(`warning: "absent_${name}"`)),
    '  and 2 more of program-not-found (--all shows each): .claude/settings.json:20, 24',
    expect.stringMatching(/^1 error, 5 warnings/),
  ]);
  expect(await linesOf('--all')).toHaveLength(7);
});

describe('a function that logs an error and returns 1', () => {
  const validating = (logged, event) =>
    bash(
      `log() { echo "[$1] $2" >&2; }\nlog_error() { echo "$1" >&2; }\ninput=$(cat)\nvalidate() {\n  if [[ $input == *loop* ]]; then\n    ${logged}\n    return 1\n  fi\n}\nvalidate`,
      event,
    );

  it.for([
    ['log "ERROR" "The task blocks itself"', 'UserPromptSubmit', false],
    ['log ERROR "Bad state"', 'UserPromptSubmit', false],
    ['log_error "Bad state"', 'PreToolUse', false],
    ['log "ERROR" "Prompt blocked"', 'UserPromptSubmit', true],
    ['log "ERROR" "Dangerous command"', 'PreToolUse', true],
  ])('with %s on %s is a guard: %s', ([logged, event, isGuard]) => {
    expect(rulesIn(validating(logged, event)).includes('guard-exits-1')).toBe(isGuard);
  });
});

describe('a Stop hook', () => {
  const GATE = 'npm test >&2 || exit 2';
  const inBash = text => bash(`${text}\n${GATE}`, 'Stop');
  const loops = given => rulesIn(given).includes('stop-loop');

  it.for([
    inBash('n=$(cat /tmp/n 2>/dev/null || echo 0)\n[ "$n" -ge 3 ] && exit 0\necho $((n + 1)) > /tmp/n'),
    inBash('n=0\n[ -f "$F" ] && n=$(<"$F")\n((n++))\necho $n >"$F"\nif (( n > 3 )); then exit 0; fi'),
    inBash('n=$(( $(cat "$F") + 1 ))\necho $n > "$F"\n[[ $n -lt $LIMIT ]] || exit 0'),
    inBash('echo x >> "$F"\nn=$(wc -l < "$F")\n[ $n -gt 3 ] && exit 0'),
    inBash('[ -f "$SEEN" ] && exit 0\ntouch "$SEEN"'),
    python(
      'import json\ns = json.load(open("/tmp/s"))\ns["n"] += 1\njson.dump(s, open("/tmp/s", "w"))\nif s["n"] <= 3: exit(2)',
      'Stop',
    ),
    node(
      "const fs = require('fs');\nconst n = Number(fs.readFileSync('/tmp/n'));\nif (n >= 3) process.exit(0);\nfs.writeFileSync('/tmp/n', `${n + 1}`);\nprocess.exit(2);",
      'Stop',
    ),
  ])('may count its own rounds (%#)', given => expect(loops(given)).toBe(false));

  it.for([
    inBash('bad=0\nfor f in *; do bad=$((bad + 1)); done\necho $bad > /tmp/log\n[ $bad -lt 3 ] && exit 0'),
    inBash('n=$(cat /tmp/n)\necho $((n + 1)) > /tmp/n'),
    inBash('covered=$(cat /tmp/coverage)\necho $covered > /tmp/log\n[ "$covered" -ge 80 ] && exit 0'),
    inBash('changed=$(git status -s | wc -l)\n[ $changed -lt 1 ] && exit 0\ndate >> /tmp/log'),
  ])('loops although it has a number (%#)', given => expect(loops(given)).toBe(true));
});

it.for(['Write(src/**) Edit(src/**)', 'Write(a b);Edit(c)', 'Write(a)Edit(b)', 'Write Edit'])(
  'says that the "if" %s matches nothing',
  rule => {
    const given = settings('PreToolUse', command('true', { if: rule }), 'Write|Edit');
    expect(findingsIn(given)).toMatchObject([{ rule: 'if-several-rules', fix: { changes: { length: 2 } } }]);
  },
);

it('does not advise moving an "if" that would switch the handlers off', () => {
  const given = { hooks: { PreToolUse: [{ if: 'env.STRICT', hooks: [command('true')] }] } };
  expect(findingsIn(given)).toMatchObject([{ message: expect.stringContaining('in the script') }]);
});

it('leaves an unset variable alone that only backs the payload up', () => {
  const start = 'import json, os, sys\ndata = json.load(sys.stdin)\n';
  const variable = 'os.environ.get("CLAUDE_SESSION_ID", "none")';
  expect(rulesIn(python(`${start}id = data.get("session_id", ${variable})`))).toEqual([]);
  expect(rulesIn(python(`${start}id = {"session_id": ${variable}}`))).toEqual(['unknown-variable']);
});

describe('a field that the payload lacks', () => {
  const inPython = (...lines) =>
    python(['import json, logging, sys', 'data = json.load(sys.stdin)', ...lines].join('\n'), 'SessionEnd', {}, '');
  const inBash = (...lines) => bash(['log() { echo "$1" >>/tmp/notes; }', ...lines].join('\n'), 'SessionEnd', {}, '');
  const [KEPT, LOGGED] = ['tool = data.get("tool_name", "none")', 'logging.info(f"after {tool}")'];
  const KEPT_BY_JQ = `tool=$(jq -r '.tool_name // "none"')`;

  it.for([
    ['Python', inPython(KEPT, LOGGED)],
    ['bash', inBash(KEPT_BY_JQ, 'log "after $tool"')],
    ['Python with "or"', inPython('tool: str = data.get("tool_name") or "none"', LOGGED)],
    [
      'JavaScript',
      node(`${NODE_IN}const { tool_name: tool = 'none' } = data;\nlogger.info(tool);`, 'SessionEnd', {}, ''),
    ],
  ])('is harmless in %s, if it has a default and is only logged', ([, given]) => {
    expect(rulesIn(given)).toEqual([]);
  });

  it.for([
    ['is tested too', inPython(KEPT, LOGGED, 'if tool == "Bash": sys.exit(0)')],
    ['is tested on the line that logs it', inBash(KEPT_BY_JQ, 'log "$tool"; [ "$tool" = Bash ] && sync')],
    ['has no default', inPython('tool = data["tool_name"]', LOGGED)],
    ['is a slip for a real one', inPython('tool = data.get("sessionId", "none")', LOGGED)],
  ])('is reported if it %s', ([, given]) => {
    expect(rulesIn(given)).toEqual(['unknown-payload-field']);
  });
});

describe("a read inside another event's field", () => {
  const FAILURE = 'PostToolUseFailure';
  const byJq = (filter, event = FAILURE) => bash(`jq -r '${filter}' >>/tmp/notes`, event);

  it.for([
    byJq('.tool_response.error'),
    byJq('.tool_response.error // .tool_response.stderr // "none"'),
    byJq('.tool_result.error'),
    python(
      `${PYTHON_IN}result = data.get("tool_response") or {}\nprint(result.get("error") or result.get("stderr"))`,
      FAILURE,
    ),
    bash(`why=$(jq -r '.tool_response.error // "none"')\nlog "$why"`, FAILURE),
  ])('is sent to "error" after a failure, with no edit (%#)', given => {
    expect(reportedIn(given).map(({ rule, message, fix }) => [rule, message, fix])).toEqual([
      ['unknown-payload-field', expect.stringContaining('Read error.'), undefined],
    ]);
  });

  it('is reported where every fallback is inside the same field', () => {
    const given = byJq('.tool_response.stdout // .tool_response.stderr', 'PreToolUse');
    expect(reportedIn(given).map(underlined)).toEqual(['tool_response']);
  });

  it.for([
    byJq('.tool_response.error // .error'),
    byJq('.tool_result.error // .tool_input.command'),
    bash(
      `input=$(cat)\nwhy=$(jq -r .tool_response.error <<<"$input")\n[ "$why" = null ] && jq .error <<<"$input"`,
      FAILURE,
    ),
  ])('is fine beside a field that is there (%#)', given => expect(rulesIn(given)).toEqual([]));

  it('is fine in a script that serves PostToolUse too', () => {
    const given = byJq('.tool_response.stdout // .tool_result.stdout');
    const { hooks } = given.files[SETTINGS];
    hooks.PostToolUse = hooks[FAILURE];
    expect(rulesIn(given)).toEqual([]);
  });
});

describe('a tool of the project', () => {
  const TOOL = '"$(dirname "$0")"/tool';
  const using = (line, ...lines) => beside(bash(line), { tool: ['#!/bin/bash', ...lines].join('\n') });

  it.for([
    ['verify', []],
    ['show', ['text-beside-json']],
    ['"$MODE"', ['text-beside-json']],
  ])('runs only the subcommand %s that follows its options', ([word, rules]) => {
    const given = using(
      `${TOOL} --in "$PWD" ${word}\necho '{"systemMessage": "Done"}'`,
      'while [ $# -gt 0 ]; do case $1 in --in) folder=$2; shift 2 ;; *) break ;; esac; done',
      'case $1 in verify) test -d "$folder" ;; show) echo "Folder: $folder" ;; esac',
    );
    expect(rulesIn(given)).toEqual(rules);
  });

  it.for([
    [`count=$(${TOOL} /data 2>/dev/null) || exit 0`, []],
    [`count=$(${TOOL} /data 2>/dev/null)\nexit 0`, []],
    [`count=$(${TOOL} /data) || exit 0`, ['lost-exit-2']],
    [`${TOOL} /data 2>/dev/null || exit 0`, ['lost-exit-2']],
    [`count=$(${TOOL} "$(jq -r .tool_input.command)" 2>/dev/null) || exit 0`, ['lost-exit-2']],
  ])('tells a failed query from a lost block in %s', ([line, rules]) => {
    expect(rulesIn(using(line, '[ -e "$1" ] || { echo "No $1" >&2; exit 2; }', 'wc -l <"$1"'))).toEqual(rules);
  });
});

it.for([
  ['exit 0', '[ -z "$name" ] && exit 0', false],
  ['exit 0', '[ -n "$name" ] || { echo "No name" >&2; exit 0; }', false],
  ['exit 0', '[ -n "$name" ] && exit 0', true],
  ['exit 0', '[ -z "$name" ] && { echo "Ask for a name"; exit 0; }', true],
  ['exit 0', '[ -z "$name" ] && exit 2', true],
  ['exit 0', '[ -z "$name" ] && name=nobody', true],
  ['return', '[ -z "$name" ] && exit 0', true],
] as const)('tells whether a trap that ends in %s loses anything of %s', ([ending, next, isLost]) => {
  const trap = `failed() { echo "Line $1" >&2; ${ending}; }\ntrap 'failed $LINENO' ERR`;
  const text = `set -euo pipefail\n${trap}\nname=$(grep '^name:' /state | cut -d: -f2)\n${next}\necho "$name"\nexit 0`;
  expect(rulesIn(bash(text, 'UserPromptSubmit', {}, '')).includes('errexit-before-verdict')).toBe(isLost);
});

it('names code that was not read by its command, where only a space is written out', async () => {
  const { json } = await hookwright(placeWith(bash('bash -c "$TOOL $FILE"')), ['check', '--json']);
  expect(json.unread.map(({ script }) => script)).toEqual(['bash -c "$TOOL $FILE"']);
});
