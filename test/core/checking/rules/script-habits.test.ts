import { expect, it } from 'vitest';
import { settings } from '../../../support/cli.mjs';
import { bash, BASH_IN, beside, node, python, PYTHON_IN } from '../../../support/hook-scripts';
import { findingsIn, SETTINGS, testRule, underlined } from '../../../support/rules';

const found = (rule, given) =>
  findingsIn(given)
    .filter(finding => finding.rule === rule)
    .map(underlined);

const SAVED = "const saved = JSON.parse(require('fs').readFileSync('/state.json', 'utf8'));\n";
const inNode = state => node(`${SAVED}${state}\nif (state.on) process.exit(2);`, 'Stop');
const inPython = state =>
  python(`import json, sys\nsaved = json.load(open("/state.json"))\n${state}\nif state["on"]: sys.exit(2)`, 'Stop');

it.for(
  Object.entries({
    'a spread': inNode('const state = { on: false, ...saved };'),
    'two spreads': inNode('const defaults = { on: false };\nconst state = { ...defaults, ...saved };'),
    'a spread that may be empty': inNode('const state = { on: true, ...(saved.x ? { on: false } : {}) };'),
    'Object.assign': inNode('const state = { on: false };\nObject.assign(state, saved);'),
    'a loop': inNode('const state = { on: false };\nfor (const key of Object.keys(saved)) state[key] = saved[key];'),
    '**': inPython('state = {"on": False, **saved}'),
    update: inPython('state = {"on": False}\nstate.update(saved)'),
  }),
)('sees a loop behind a default that is replaced by %s', ([, given]) => {
  expect(found('stop-loop', given)).toEqual(['2']);
});

it.for(['{ ...saved, on: false }', '{ on: false, ...{ other: 1 } }'])('knows that %s is off', state => {
  expect(found('stop-loop', inNode(`const state = ${state};`))).toEqual([]);
});

it('sees the loop in a Stop hook that always gives context', () => {
  const answer = '{"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "Run the tests."}}';
  expect(found('stop-loop', bash(`echo '${answer}'`, 'Stop'))).toEqual(['additionalContext']);
});

const HERE = '"$(dirname "$0")"';
const FINDS_PYTHON = '#!/bin/bash\nPY=$(command -v python3 || command -v python)\n';

it.for([
  [`${HERE}/py.sh ${HERE}/guard.py`, 'exec "$PY" "$@"'],
  [`bash ${HERE}/py.sh ${HERE}/guard.py`, 'script=$1\nshift\n"$PY" -u "$script" "$@"'],
  [`${HERE}/py.sh ${HERE}/guard.py`, 'set -- "${@/x/y}"\nexec $PY "$@"'],
  [`"\${PYTHON:-python3}" ${HERE}/guard.py`, ''],
])('checks the script that is started by %s and %s', ([line, wrapper]) => {
  const files = { 'py.sh': FINDS_PYTHON + wrapper, 'guard.py': `${PYTHON_IN}print(data["tool_input"]["comand"])` };
  expect(found('unknown-payload-field', beside(bash(line), files))).toEqual(['comand']);
});

it('takes a read of stdin behind an option for one that was not asked for', () => {
  const tool = 'import argparse, sys\nargs = argparse.ArgumentParser().parse_args()\nif args.stdin: sys.stdin.read()';
  expect(found('stdin-used-up', beside(bash(`${BASH_IN}"$PY" ${HERE}/scan.py`), { 'scan.py': tool }))).toEqual([]);
});

const strict = (lines, matcher = 'Bash') => bash(`set -euo pipefail\n${BASH_IN}${lines}`, 'PreToolUse', {}, matcher);
const FOR_KEY = `grep -o '"command":"[^"]*"'`;
const IF_EMPTY = '\n[ -z "$X" ] && exit 0';

it.for([
  [strict(`X=$(grep '^a:' /state | sed 's/a://')${IF_EMPTY}`), ["grep '^a:' /state"]],
  [strict(`X=$(grep '^a:' /state | sed 's/a://')\n[ "$X" = on ] && exit 2`), ["grep '^a:' /state"]],
  [strict(`X=$(echo "$cmd" | grep -o a | sed 's/a//')\necho "\${X:-none}"`), ['grep -o a']],
  [strict(`X=$(echo "$input" | ${FOR_KEY} | sed 's/a//')${IF_EMPTY}`, 'Bash|Edit'), [FOR_KEY]],
  [strict(`X=$(echo "$input" | ${FOR_KEY} | sed 's/a//')${IF_EMPTY}`), []],
  [strict(`X=$(grep '^a:' /state | sed 's/a://' || true)${IF_EMPTY}`), []],
  [strict(`if [ -f /state ]; then\n  X=$(grep '^a:' /state | sed 's/a://')\nfi${IF_EMPTY}`), []],
  [strict(`grep -q '^a:' /state || exit 0\nX=$(grep '^a:' /state | sed 's/a://')${IF_EMPTY}`), []],
  [strict(`X=$(grep '^a:' /state | sed 's/a://')\necho "$X"`), []],
])('tells whether a search that is assigned ends the script (%#)', ([given, at]) => {
  expect(found('errexit-before-verdict', given)).toEqual(at);
});

const mcp = (server, input = {}) => ({
  files: {
    [SETTINGS]: settings('PostToolUse', { type: 'mcp_tool', server, tool: 'scan', input }, 'Edit|Write'),
    '.mcp.json': { mcpServers: { semgrep: { command: 'semgrep' } } },
  },
});

testRule('unknown-mcp-server', {
  fires: { 'a slip': { given: mcp('semgerp'), at: '"semgerp"', fixed: '"semgrep"' } },
  quiet: { 'the right name': mcp('semgrep'), 'a server from elsewhere': mcp('github') },
});

it.for([
  ['${tool_input.filepath}', ['tool_input.filepath']],
  ['a ${file_path}', ['file_path']],
  ['${tool_input.file_path} ${tool_input.content} ${cwd} ${tool_response.filePath}', []],
])('checks %s in the input of an MCP call', ([text, at]) => {
  expect(found('unknown-payload-field', mcp('semgrep', { files: [{ path: text }] }))).toEqual(at);
});

const afterEdit = line => bash(`file=$(jq -r .tool_input.file_path)\n${line}`, 'PostToolUse', {}, 'Edit|Write');
const RUFF = 'ruff check --fix "$file"';

testRule('formatter-after-edit', {
  fires: {
    'the whole project': { given: afterEdit('npx prettier --write .'), at: 'npx prettier --write .' },
    'no argument': { given: afterEdit('uv run ruff format'), at: 'uv run ruff format', message: 'no file' },
    "a package's script": { given: afterEdit('npm run format'), at: 'npm run format' },
    "ruff's fixes": { given: afterEdit(RUFF), at: RUFF, message: 'F401' },
    Python: {
      given: python('import subprocess\nsubprocess.run(["black", "."])', 'PostToolUse', {}, 'Edit'),
      at: 'subprocess.run(["black", "."])',
    },
  },
  quiet: {
    'the edited file': afterEdit('npx prettier --write "$file"'),
    xargs: afterEdit('echo "$file" | xargs npx prettier --write'),
    'a check': afterEdit('black --check .'),
    'the end of a turn': bash('npx prettier --write .', 'Stop'),
    'imports that are kept': afterEdit(`${RUFF} --unfixable F401`),
    'imports that the settings keep': beside(afterEdit(RUFF), { 'ruff.toml': 'lint.unfixable = ["F401"]' }),
    'sorting alone': afterEdit(`${RUFF} --select I`),
  },
});

const LOG = 'input=$(cat)\nlog=$(jq -r .transcript_path <<<"$input")\n';
const LAST = `grep '"assistant"' "$log" | tail -1 | jq -r '.message.content[0].text'`;

testRule('last-message-from-transcript', {
  fires: { 'the last line': { given: bash(LOG + LAST, 'Stop'), at: 'transcript_path' } },
  quiet: {
    'the field': bash('jq -r .last_assistant_message', 'Stop'),
    'a fallback': bash(`${LOG}jq -er .last_assistant_message <<<"$input" || ${LAST}`, 'Stop'),
    'a count of tokens': bash(`${LOG}grep '"assistant"' "$log" | tail -1 | jq .message.usage`, 'Stop'),
    'another event': bash(LOG + LAST, 'PreCompact'),
  },
});
