import { bash, BASH_IN, inline, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { testRule } from '../../../support/rules';

const answer = decision =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: decision } });
const [DENY, ALLOW] = ['deny', 'allow'].map(answer);

testRule('reason-on-stdout', {
  fires: {
    'an inline command': { given: inline('grep -q x && echo No && exit 2'), at: 'echo No', fixed: 'echo No >&2' },
    'a function': {
      given: bash('deny() { echo "No: $1"; exit 2; }\ngrep -q x && deny x'),
      at: 'echo "No: $1"',
      fixed: '>&2',
    },
    'a here-document': {
      given: bash('if grep -q x; then\ncat <<EOF\nNo\nEOF\nexit 2\nfi'),
      at: 'cat <<EOF',
      fixed: 'cat >&2 <<EOF',
    },
    'a code that main returns': {
      given: python(
        'import json, sys\ndef main():\n  try:\n    data = json.load(sys.stdin)\n  except ValueError:\n    print("bad", file=sys.stderr)\n    return 0\n' +
          '  if data["cwd"]:\n    print("No")\n    return 2\nsys.exit(main())',
      ),
      at: 'print("No")',
      fixed: 'print("No", file=sys.stderr)',
    },
    'a reason that is not known': {
      given: python(`${PYTHON_IN}why = check(data)\nif why:\n  print(why)\n  sys.exit(2)`),
      at: 'print(why)',
      fixed: true,
    },
    'a trailing comma': {
      given: python(`${PYTHON_IN}print(\n  "No #1",  # why\n)\nsys.exit(2)`),
      at: 'print(\n  "No #1",  # why\n)',
      fixed: '"No #1", file=sys.stderr, # why )',
    },
    'Python without sys': {
      given: python('"""A guard."""\nfrom __future__ import annotations\nfrom sys import exit\nprint("No")\nexit(2)'),
      at: 'print("No")',
      fixed: 'annotations import sys from sys import exit print("No", file=sys.stderr)',
    },
    JavaScript: {
      given: node(`${NODE_IN}if (data.cwd) { console.log('No'); process.exitCode = 2; }`),
      at: "console.log('No')",
      fixed: 'console.error',
    },
  },
  quiet: {
    'a reason on both': bash('echo No; echo No >&2; exit 2'),
    'a redirected group': bash('{ echo No; } >&2; exit 2'),
    'a redirected script': bash('exec 1>&2\necho No\nexit 2'),
    'a JSON answer': bash(`echo '${DENY}'; exit 2`),
    "another program's words": bash('if grep -q x; then echo Checking; npm test; exit 2; fi'),
  },
});

testRule('unread-advice', {
  fires: {
    'an inline command': {
      given: inline('echo Remember to run the tests', 'PostToolUse'),
      at: 'echo Remember to run the tests',
    },
    Python: { given: python('print("You must update the docs.")'), at: 'print("You must update the docs.")' },
    JavaScript: {
      given: node("console.log('Claude, use pnpm');", 'PostToolUse'),
      at: "console.log('Claude, use pnpm')",
    },
  },
  quiet: {
    'a log line': bash('echo "Formatted 3 files"', 'PostToolUse'),
    'an event that passes it on': bash('echo "Remember to run the tests"', 'UserPromptSubmit'),
    'a log file': bash('echo "Remember to run the tests" >> notes', 'PostToolUse'),
  },
});

testRule('unescaped-json', {
  fires: {
    'a function': {
      given: bash(
        `${BASH_IN}deny() { cat <<EOF\n{"decision": "block", "reason": "$1"}\nEOF\n}\ndeny "No: \${cmd:0:80}"`,
      ),
      at: 'cat <<EOF',
    },
    'a path': {
      given: bash('f=$(jq -r .tool_input.file_path)\nprintf \'{"a":"%s"}\' "$f"'),
      at: 'printf \'{"a":"%s"}\' "$f"',
      severity: 'hint',
    },
    'an f-string': {
      given: python(`${PYTHON_IN}c = data["prompt"]\nprint(f'{{"reason": "{c}"}}')`, 'UserPromptSubmit'),
      at: `print(f'{{"reason": "{c}"}}')`,
    },
    'a template': {
      given: node(`${NODE_IN}const c = data.tool_input.command;\nconsole.log(\`{"reason": "\${c}"}\`);`),
      at: 'console.log(`{"reason": "${c}"}`)',
    },
  },
  quiet: {
    'a value that jq has quoted': bash('c=$(jq .tool_input.command)\necho "{\\"reason\\": $c}"'),
    'a value that sed has escaped': bash(`${BASH_IN}c=$(echo "$cmd" | sed 's/"/x/g')\necho "{\\"reason\\": \\"$c\\"}"`),
    "a tool's name": bash('t=$(jq -r .tool_name)\necho "{\\"reason\\": \\"$t\\"}"'),
  },
});

testRule('text-beside-json', {
  fires: {
    'text after it': { given: bash(`grep -q x && echo '${DENY}'\necho Done`), at: 'echo Done', fixed: 'echo Done >&2' },
    'a second object': { given: bash(`if grep -q x; then echo '${DENY}'; fi\necho '{}'`), at: "echo '{}'" },
    Python: {
      given: python(`import json, sys\nprint("Checking")\nprint(json.dumps(${DENY}))`),
      at: 'print("Checking")',
      fixed: true,
    },
    JavaScript: {
      given: node(`console.log('[guard] on');\nconsole.log(JSON.stringify(${DENY}));`),
      at: "console.log('[guard] on')",
      fixed: true,
    },
  },
  quiet: {
    'an exit between them': bash(`if grep -q x; then echo '${DENY}'; exit 0; fi\necho '{}'`),
    'an answer in several lines': bash('echo "{"\necho \'"decision": "block"\'\necho "}"'),
    'a jq that only validates': bash(`jq empty config.json\necho '${DENY}'`),
    'a switch for debugging': bash(`[ -n "$DEBUG" ] && echo Checking\necho '${DENY}'`),
    'a hook that goes into the background': bash(`echo '{"async": true}'\necho Working`),
    'a return from a subshell': bash(
      `log() { ( flock 9 || return 0 ) 9>lock; }\nif grep -q x; then log; echo '${DENY}'; exit 0; fi\necho '{}'`,
    ),
    'a function that says whether it has answered': python(
      `${PYTHON_IN}def refuse():\n  if data["cwd"]:\n    print(json.dumps(${DENY}))\n    return True\n  return False\nif refuse():\n  sys.exit(0)\nprint("{}")`,
    ),
  },
});

testRule('allows-by-default', {
  fires: {
    'an else': { given: bash(`if grep -q x; then echo '${DENY}'; else echo '${ALLOW}'; fi`), at: 'permissionDecision' },
    'a variable': {
      given: python(
        `${PYTHON_IN}if "rm" in data["cwd"]:\n  out = ${DENY}\nelse:\n  out = ${ALLOW}\nprint(json.dumps(out))`,
      ),
      at: 'permissionDecision',
    },
    'a function': {
      given: node(
        `${NODE_IN}const say = permissionDecision => console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } }));\n` +
          "if (/rm/.test(data.cwd)) say('deny'); else say('allow');",
      ),
      at: 'permissionDecision',
    },
  },
  quiet: {
    'a list of safe commands': bash(`${BASH_IN}case $cmd in rm*) exit 2 ;; ls*) echo '${ALLOW}' ;; esac`),
    'a block of all else': bash(`${BASH_IN}if ! grep -q ls <<<"$cmd"; then exit 2; fi\necho '${ALLOW}'`),
    'silence on all else': bash(`${BASH_IN}[[ $cmd == rm* ]] && exit 2\n[[ $cmd == ls* ]] || exit 0\necho '${ALLOW}'`),
    'an answer that is chosen earlier': python(
      `${PYTHON_IN}if ask():\n  out = ${ALLOW}\nelif other():\n  out = ${DENY}\nprint(json.dumps(out))`,
    ),
  },
});

testRule('unknown-output-field', {
  fires: {
    'the top level': { given: inline(`echo '{"feedback": "Formatted"}'`, 'PostToolUse'), at: 'feedback' },
    'a block': {
      given: inline(`echo '{"decision": "block", "message": "No"}'`),
      at: 'message',
      message: 'Use "reason"',
    },
    'the right level': {
      given: node(
        "console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', additional_context: 'a' } }));",
      ),
      at: 'additional_context',
      fixed: "additionalContext: 'a'",
    },
  },
  quiet: {
    'a reason beside it': bash(`echo '{"decision": "block", "reason": "a", "message": "a"}'`),
    'a key that may be new': bash(`echo '{"metrics": 1}'`),
  },
});
