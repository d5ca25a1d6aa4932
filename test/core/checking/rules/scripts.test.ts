import { expect, it } from 'vitest';
import { LANGUAGES, starterCommand, starterScript } from '../../../../src/core/editing/sidebar/starters';
import { EVENTS } from '../../../../src/core/spec/events';
import { placeWith } from '../../../support/cli.mjs';
import { bash, beside, inline, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { applyFix, checkPlace, findingsIn, SETTINGS, testRule } from '../../../support/rules';

testRule('guard-exits-1', {
  fires: {
    'a refusal': {
      given: bash('if grep -q force; then\n  echo "Blocked" >&2\n  exit 1\nfi'),
      at: '1',
      fixed: 'exit 2',
    },
    'a block that says what is required': {
      given: bash('grep -q x && { echo "Blocked: a review is required" >&2; exit 1; }'),
      at: '1',
      fixed: 'exit 2',
    },
    'a block that is worded as a warning': {
      given: bash('if grep -q x; then echo "WARNING: dangerous command blocked" >&2; exit 1; fi'),
      at: '1',
      fixed: 'exit 2',
    },
    'a code that main returns': {
      given: python(
        `${PYTHON_IN}def main():\n  if "x" in data["cwd"]:\n    print("Denied", file=sys.stderr)\n    return 1\n  return 0\nsys.exit(main())`,
      ),
      at: '1',
      fixed: 'return 2',
    },
    'an exit with a text': {
      given: python(`${PYTHON_IN}if "x" in data["cwd"]:\n  sys.exit("Blocked")`),
      at: 'sys.exit("Blocked")',
    },
    'an imported function': {
      given: beside(node(`${NODE_IN}const { deny } = require('./lib');\nif (data.cwd) deny('Blocked');`), {
        'lib.js': 'exports.deny = why => { console.error(why); process.exit(1); };',
      }),
      at: '1',
      fixed: 'exit(2)',
    },
    'a silent match': { given: inline('grep -q force && exit 1 || exit 0'), at: '1', fixed: '&& exit 2 ||' },
    'a case': { given: bash('case $(cat) in *rm*) exit 1 ;; esac'), at: '1', fixed: 'exit 2' },
    'bash -c': { given: inline("bash -c 'grep -q x && exit 1'"), at: '1', fixed: "exit 2'" },
    'a Stop gate': { given: inline('npm test || exit 1', 'Stop'), at: '1' },
    Python: {
      given: python(`${PYTHON_IN}if "rm" in str(data):\n    print("No")\n    sys.exit(1)`),
      at: '1',
      fixed: 'exit(2)',
    },
    JavaScript: {
      given: node(`${NODE_IN}if (/'/.test(data)) {\n  console.error('Denied');\n  process.exit(1);\n}`),
      at: '1',
      fixed: 'exit(2)',
    },
  },
  quiet: {
    'a missing tool': bash('command -v jq || { echo "jq is required to block" >&2; exit 1; }'),
    'an exit that a wrapper turns into 2': beside(bash('"$(dirname "$0")"/guard || exit 2'), {
      guard: 'grep -q x && exit 1',
    }),
    'another mode of the script': python('import sys\nif "--ci" in sys.argv:\n  print("Blocked")\n  sys.exit(1)'),
    'a failed cd': bash('cd /tmp || exit 1'),
    'a warning': bash('if grep -q x; then echo "Warning: dangerous" >&2; exit 1; fi'),
    'a JSON deny': bash(`if grep -q x; then echo '{"decision":"block","reason":"Blocked"}'; exit 1; fi`),
    'a second level of severity': bash('grep -q x && exit 2\ngrep -q y && exit 1'),
    'a hook that fails closed': bash('grep -q x && exit 1', 'PreToolUse', { onFailure: 'block' }),
    'an event that cannot block': bash('grep -q x && exit 1', 'PostToolUse'),
    'an exception': python(`import sys\ntry:\n    pass\nexcept ValueError:\n    sys.exit(1)`),
    'a comment': python('if "a" in "b":  # blocked: sys.exit(1)\n    pass'),
  },
});

testRule('ignored-exit-2', {
  fires: { PermissionRequest: { given: bash('exit 2', 'PermissionRequest'), at: '2' } },
  quiet: { PreToolUse: bash('exit 2') },
});

testRule('async-guard', {
  fires: {
    'a script': { given: bash('grep -q x && exit 2', 'PreToolUse', { async: true }), at: '2', fixed: true },
    'a command': {
      given: inline(`echo '{"decision":"block"}'`, 'PreToolUse', { async: true }),
      at: 'decision',
      fixed: true,
    },
  },
  quiet: {
    'a logger': bash('cat >> log', 'PreToolUse', { async: true }),
    feedback: bash('exit 2', 'PostToolUse', { async: true }),
    'a rewake': bash('exit 2', 'Stop', { asyncRewake: true }),
  },
});

testRule('stop-loop', {
  fires: {
    'exit 2': { given: bash('npm test || exit 2', 'Stop'), at: '2' },
    'a hook that wakes Claude': { given: bash('exit 2', 'Stop', { asyncRewake: true }), at: '2' },
    'a count of something else': {
      given: bash('remaining=$(wc -l <todo)\n[ $remaining -lt 1 ] || exit 2', 'Stop'),
      at: '2',
    },
    'a mention in a comment': { given: bash('# stop_hook_active\nexit 2', 'SubagentStop'), at: '2' },
    Python: { given: python('import json\nprint(json.dumps({"decision": "block"}))', 'Stop'), at: 'decision' },
  },
  quiet: {
    'a look at the field': bash('jq -e .stop_hook_active && exit 0\nexit 2', 'Stop'),
    'a count of its own': bash('[ "$n" -ge "$MAX_ITERATIONS" ] || exit 2', 'Stop'),
    'a countdown': bash('remaining=$(cat n)\nremaining=$((remaining - 1))\n[ $remaining = 0 ] || exit 2', 'Stop'),
    'a countdown in Python': python(
      'tries_left = int(open("n").read())\ntries_left -= 1\nif tries_left: exit(2)',
      'Stop',
    ),
    'a library': bash('. ./lib.sh\nexit 2', 'Stop'),
    'an import': node("require('./lib');\nprocess.exit(2);", 'Stop'),
    'no block': bash('say done', 'Stop'),
    'empty context': python(
      'import json\nprint(json.dumps({"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": ""}}))',
      'Stop',
    ),
  },
});

testRule('misplaced-output', {
  fires: {
    echo: { given: bash(`echo '{"permissionDecision": "deny"}'`), at: 'permissionDecision', message: 'top level' },
    'double quotes': {
      given: bash('echo "{\\"additionalContext\\": \\"$a\\"}"', 'PostToolUse'),
      at: 'additionalContext',
    },
    'a here-document': {
      given: bash('cat <<EOF\n{\n  "decision": "deny"\n}\nEOF'),
      at: 'decision',
      message: '"approve" or "block"',
    },
    jq: {
      given: bash(`jq -n --arg r x '{hookSpecificOutput: {hookEventName: "Stop", decision: "block"}}'`, 'Stop'),
      at: 'decision',
    },
    'a Python variable': {
      given: python('import json\nout = {"additionalContext": "x"}\nprint(json.dumps(out))'),
      at: 'additionalContext',
    },
    JavaScript: {
      given: node("console.log(JSON.stringify({ permissionDecision: 'deny' }));"),
      at: 'permissionDecision',
    },
  },
  quiet: {
    'a log file': bash(`echo '{"permissionDecision": "deny"}' >> log`),
    'a pipe': bash(`echo '{"permissionDecision": "deny"}' | jq '{hookSpecificOutput: .}'`),
    stderr: python('import json, sys\nprint(json.dumps({"additionalContext": "x"}), file=sys.stderr)'),
    'an object that is wrapped later': python(
      'import json\no = {"additionalContext": "x"}\no = wrap(o)\nprint(json.dumps(o))',
    ),
    'a variable value': bash('echo "{\\"decision\\": \\"$d\\"}"'),
  },
});

testRule('hook-event-name', {
  fires: {
    'single quotes': {
      given: bash(`echo '{"hookSpecificOutput":{"permissionDecision":"deny"}}'`),
      at: 'hookSpecificOutput',
      fixed: '{"hookEventName": "PreToolUse","permissionDecision"',
    },
    'double quotes': {
      given: bash('echo "{\\"hookSpecificOutput\\":{\\"permissionDecision\\":\\"deny\\"}}"'),
      at: 'hookSpecificOutput',
      fixed: '{\\"hookEventName\\": \\"PreToolUse\\",\\"',
    },
    JavaScript: {
      given: node("console.log(JSON.stringify({ hookSpecificOutput: { permissionDecision: 'deny' } }));"),
      at: 'hookSpecificOutput',
      fixed: '{ hookEventName: "PreToolUse", permissionDecision',
    },
    'another event': {
      given: bash(`echo '{"hookSpecificOutput":{"hookEventName":"Stop"}}'`),
      at: 'Stop',
      fixed: '"PreToolUse"}',
    },
  },
  quiet: {
    'a spread': node('console.log(JSON.stringify({ hookSpecificOutput: { ...base, a: 1 } }));'),
    shorthand: node('console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, a: 1 } }));'),
  },
});

testRule('unknown-payload-field', {
  fires: {
    'jq on stdin': { given: inline('jq -r .command'), at: 'command', fixed: 'jq -r .tool_input.command' },
    'jq on a variable': {
      given: bash(`IN=$(cat)\nc=$(echo "$IN" | jq -r '.toolName // ""')`),
      at: 'toolName',
      fixed: '.tool_name //',
    },
    "a tool's field": {
      given: bash(`jq -r '.tool_input.path'`, 'PostToolUse', {}, 'Edit|Write'),
      at: 'tool_input.path',
      fixed: '.tool_input.file_path',
    },
    'a field of another tool': {
      given: python(`${PYTHON_IN}text = data["tool_input"].get("content", "")`, 'PreToolUse', {}, 'Edit'),
      at: 'content',
      fixed: 'get("new_string"',
    },
    'a task': { given: inline('jq -r .subject', 'TaskCompleted'), at: 'subject', fixed: '.task_subject' },
    destructuring: {
      given: node(
        `let raw = '';\nprocess.stdin.on('data', chunk => (raw += chunk)).on('end', () => {\n  const { tool_input: { cmd } } = JSON.parse(raw);\n});`,
      ),
      at: 'cmd',
      fixed: true,
    },
    TypeScript: {
      given: node(
        `interface In { a: string }\nasync function read(): Promise<In> {\n  const chunks: Buffer[] = [];\n  for await (const chunk of process.stdin) chunks.push(chunk);\n  return JSON.parse(Buffer.concat(chunks).toString()) as In;\n}\nread().then(event => event.toolInput).catch((error: unknown) => {});`,
      ),
      at: 'toolInput',
      fixed: 'event.tool_input',
    },
    'an imported Python function': {
      given: beside(python('from lib import read\nread().get("user_prompt")', 'UserPromptSubmit'), {
        'lib.py': 'import json, sys\ndef read():\n  return json.loads(sys.stdin.read())',
      }),
      at: 'user_prompt',
      fixed: '"prompt"',
    },
    "another event's field": { given: bash('jq .tool_input', 'Stop'), at: 'tool_input' },
    Python: { given: python(`${PYTHON_IN}c = data.get("command", "")`), at: 'command', message: 'tool_input.command' },
    JavaScript: {
      given: node(`${NODE_IN}const c = data.tool_result?.stdout;`, 'PostToolUse'),
      at: 'tool_result',
      message: 'tool_response',
      fixed: 'data.tool_response?.stdout',
    },
  },
  quiet: {
    'a fallback': inline("jq -r '.tool_input.command // .command'"),
    'a pipe inside jq': inline("jq -r '.tool_input | .command'"),
    'another file': inline('jq -r .command package.json'),
    'other JSON': bash('IN=$(cat)\nT=$(echo "$IN" | jq .tool_input)\necho "$T" | jq .command'),
    'a field that may be new': inline('jq -r .worker_pool'),
    'a script for several events': bash('jq -r .hook_event_name\njq -r .prompt'),
    'the input in a variable': python(
      'import json, sys\nargs = json.load(sys.stdin).get("tool_input", {})\nargs.get("file_path")',
      'PreToolUse',
      {},
      'Edit',
    ),
    'other JSON on stdin': bash(`npm ls --json | node -e "process.stdin.on('data', text => JSON.parse(text).command)"`),
    'a second try': python(`${PYTHON_IN}c = data.get("toolName") or data.get("tool_name")`),
    'a name that is reused': python(`${PYTHON_IN}data = data["tool_input"]\nc = data["command"]`),
  },
});

it('puts a finding in the script, linked to its hook', () => {
  const [finding] = findingsIn(bash('grep -q x && exit 1'));
  expect(finding.file).toMatch(/project\/hook$/);
  expect(finding).toMatchObject({ start: { line: 2 }, hook: { event: 'PreToolUse', line: 7 } });
});

it('fixes the hook for a finding in its script', () => {
  const place = placeWith(bash('exit 2', 'PreToolUse', { async: true }));
  applyFix(place, checkPlace(place).findings[0]);
  expect(place.read(SETTINGS)).not.toContain('async');
});

it.for(Object.keys(LANGUAGES))('finds nothing in any %s starter', language => {
  const name = event => `${event.name}.${LANGUAGES[language]}`;
  const group = event => ({
    matcher: event.matcher?.watches && '.env',
    hooks: [
      {
        type: 'command',
        ...starterCommand(language, { variable: 'CLAUDE_PROJECT_DIR', path: name(event) }, ['linux']),
      },
    ],
  });
  const hooks = EVENTS.map(event => [event.name, [group(event)]]);
  const scripts = EVENTS.map(event => [name(event), starterScript(event, 'Bash', language)]);
  const files = { [SETTINGS]: { hooks: Object.fromEntries(hooks) }, ...Object.fromEntries(scripts) };
  expect(findingsIn({ files, executable: EVENTS.map(name) })).toEqual([]);
});
