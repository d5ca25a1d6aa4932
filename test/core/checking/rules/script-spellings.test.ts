import { describe, expect, it } from 'vitest';
import { bash, BASH_IN, beside, node, NODE_IN, python, PYTHON_IN, sh } from '../../../support/hook-scripts';
import { findingsIn } from '../../../support/rules';

const DENY = '{"decision": "block", "reason": "No"}';
const FILE_IN = 'file=$(jq -r .tool_input.file_path)\n';
const PYTHON_FILE = `${PYTHON_IN}file = data["tool_input"]["file_path"]\n`;
const BLOCKS = '\n[[ $cmd == *x* ]] && exit 2\nexit 0';
const onWrite = (language, text) => language(text, 'PreToolUse', {}, 'Write');
const ALLOW = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}';
const UNREAD_LIBRARY = 'source "$LIB/common.sh"\n';
const bashAnswersTwice = (start, between) =>
  bash(`${start}${BASH_IN}if [[ $cmd == rm* ]]; then echo '${DENY}'; ${between}; fi\necho '{}'`);
const pythonAnswersTwice = between =>
  python(`${PYTHON_IN}import helpers, logging\nif data["cwd"]:\n  print('${DENY}')\n  ${between}\nprint("{}")`);
const bashAllowsAfter = step =>
  bash(`${UNREAD_LIBRARY}${BASH_IN}[[ $cmd == rm* ]] && exit 2\n${step}\necho '${ALLOW}'`);
const pythonAllowsAfter = step =>
  python(`${PYTHON_IN}import helpers, logging\nif "rm" in data["cwd"]:\n  sys.exit(2)\n${step}\nprint('${ALLOW}')`);
const inRepository = layout => beside(layout, { '.git': '' });

/** By rule, other ways to write its mistake, and sound code that looks like it. */
const SPELLINGS = {
  'reason-on-stdout': {
    wrong: {
      'a check whose stderr is merged': bash('npm test 2>&1 || exit 2', 'Stop'),
      'a list of problems': python(`${PYTHON_IN}if data["cwd"]:\n  for why in check():\n    print(why)\n  sys.exit(2)`),
      'a base class': python(
        'import sys\nclass A:\n  def no(self):\n    print("No")\n    sys.exit(2)\nclass B(A):\n  pass\nB().no()',
      ),
      'a descriptor': node("require('fs').writeSync(1, 'No'); process.exit(2);"),
    },
    sound: {
      'a check that keeps its stderr': bash('npm test || exit 2', 'Stop'),
      writeSync: node("console.log('Checking'); require('fs').writeSync(2, 'No'); process.exit(2);"),
      'os.write': python('import os, sys\nprint("Checking")\nos.write(2, b"No")\nsys.exit(2)'),
      'a replaced stdout': python('import sys\nsys.stdout = sys.stderr\nprint("No")\nsys.exit(2)'),
      redirect_stdout: python(
        'import contextlib, sys\nwith contextlib.redirect_stdout(sys.stderr):\n  print("No")\nsys.exit(2)',
      ),
      'a replaced console.log': node("console.log = console.error; console.log('No'); process.exit(2);"),
      tee: bash('echo No | tee /dev/stderr; exit 2'),
      'another descriptor': bash('exec 3>&2\necho Checking; echo No >&3; exit 2'),
      '/dev/fd/2': bash('echo Checking; echo No >/dev/fd/2; exit 2'),
      'a trap': bash("trap 'echo No >&2' EXIT\necho Checking; exit 2"),
    },
  },
  'unread-advice': {
    wrong: {
      'an order': bash('echo "IMPORTANT: always run the tests"', 'PostToolUse'),
      'joined lines': python('print("\\n".join(["Note:", "you should run the tests"]))', 'PostToolUse'),
      'advice before a later block': bash(`${BASH_IN}echo "Do not edit generated files"${BLOCKS}`),
    },
    sound: { 'a log line': bash('echo "Never formatted before"', 'PostToolUse') },
  },
  'payload-not-passed': {
    wrong: {
      '$*': bash('cmd="$*"'),
      'all arguments in Python': python('import sys\ncmd = " ".join(sys.argv[1:])'),
      'all arguments in JavaScript': node("const prompt = process.argv.slice(2).join(' ');"),
    },
    sound: {
      'a file of its own': bash('file="${1:-notes.md}"'),
      'a name': node('const [name] = process.argv.slice(2);'),
      'a switch': python('import sys\nif "--strict" in sys.argv[1:]:\n  sys.exit(2)'),
      'arguments that are passed on': bash('if ! npm test $*; then exit 1; fi'),
    },
  },
  'stdin-used-up': {
    wrong: { readlines: python('import json, sys\nsys.stdin.readlines()\njson.load(sys.stdin)') },
    sound: {
      'a peek': python('import sys\nsys.stdin.read(1)\nsys.stdin.read()'),
      'a replaced stdin': python(
        'import io, json, sys\nsys.stdin = io.StringIO(sys.stdin.read())\njson.load(sys.stdin)',
      ),
      'two listeners': node("process.stdin.on('data', () => {}); process.stdin.on('data', () => {});"),
      'cut on a file': bash(`${BASH_IN}cut -d ' ' -f 1 "$log"`),
      'awk without input': bash(`${BASH_IN}awk 'BEGIN { print 1 / 3 }'`),
      'a version': bash(`${BASH_IN}jq --version`),
      'a drain': bash(`${BASH_IN}cat >/dev/null`),
    },
  },
  'echo-mangles-payload': {
    wrong: {
      'a format': bash('p=$(cat)\nprintf "$p" | jq .cwd'),
      '%b': bash('p=$(cat)\nprintf %b "$p" | jq .cwd'),
      'read without -r': bash('read p\necho "$p" | jq .cwd'),
    },
    sound: {
      'read -r': bash('read -r p\necho "$p" | jq .cwd'),
      'a new start under bash': sh('[ -n "$BASH_VERSION" ] || exec bash "$0"\np=$(cat)\necho "$p" | jq .cwd'),
      'the program echo': sh('p=$(cat)\n/bin/echo "$p" | jq .cwd'),
    },
  },
  'errexit-before-verdict': {
    wrong: {
      'a status in arithmetic': bash('set -e\nnpm test\nif (( $? != 0 )); then exit 2; fi'),
      let: bash(`set -e\n${BASH_IN}n=0\nlet n++${BLOCKS}`),
      'a read to the end': bash(`set -e\nread -r -d '' cmd${BLOCKS}`),
    },
    sound: {
      'a search after a match': bash(`set -e\n${BASH_IN}case $cmd in *rm*) grep rm <<<"$cmd" >&2; exit 2 ;; esac`),
    },
  },
  'lost-exit-2': {
    wrong: {
      'a trap': bash(`trap 'exit 0' EXIT\n${BASH_IN}${BLOCKS}`),
      '|| exit 1': beside(bash('"${0%/*}/guard" || exit 1'), { guard: 'grep -q x && exit 2' }),
    },
    sound: {
      'a trap that is taken back': bash(`trap 'exit 0' EXIT\n${BASH_IN}trap - EXIT${BLOCKS}`),
      'the else of a try': python('import sys\ntry:\n  f()\nexcept:\n  pass\nelse:\n  sys.exit(2)'),
      'os._exit': python('import os\ntry:\n  os._exit(2)\nexcept:\n  pass'),
      'a tool that is run after a call': beside(bash('"${0%/*}/tool" || true', 'PostToolUse'), {
        tool: 'git fetch || exit 2',
      }),
    },
  },
  'text-beside-json': {
    wrong: {
      'a log line with the time': bash(`log() { echo "[$(date)] $*"; }\nlog started\necho '${DENY}'`),
      'console.debug': node(`console.debug('started'); console.log('${DENY}');`),
      'a program between two answers': bashAnswersTwice('', 'notify-send Blocked'),
      "a library's output between two answers": bashAnswersTwice(UNREAD_LIBRARY, 'time=$(now)'),
      "a package's result between two answers": pythonAnswersTwice('time = helpers.now()'),
      'a log line between two answers': pythonAnswersTwice('logging.info("Blocked")'),
    },
    sound: {
      'a function of an unread library': bashAnswersTwice(UNREAD_LIBRARY, 'finish'),
      eval: bashAnswersTwice('', 'eval "$FINISH"'),
      'a function of a package': pythonAnswersTwice('helpers.finish()'),
      "a method of a package's object": pythonAnswersTwice('helpers.Hook().finish()'),
      'a function of a module': node(
        `${NODE_IN}const { finish } = require('helpers');\nif (data.cwd) { console.log('${DENY}'); await finish(); }\nconsole.log('{}');`,
      ),
      'an answer for a crash': node(
        `const main = async () => console.log('${DENY}');\nmain().catch(() => console.log('{}'));`,
      ),
    },
  },
  'relative-file-pattern': {
    wrong: {
      'a group': onWrite(bash, `${FILE_IN}[[ $file =~ ^(src|lib)/ ]]`),
      alternatives: onWrite(bash, `${FILE_IN}grep -qE '^src/|^lib/' <<<"$file"`),
      is_relative_to: onWrite(python, `${PYTHON_FILE}from pathlib import Path\nPath(file).is_relative_to("src")`),
      'turned slashes': onWrite(node, `${NODE_IN}data.tool_input.file_path.replace(/\\\\/g, '/').startsWith('src/');`),
    },
    sound: {
      'an alternative that matches': onWrite(bash, `${FILE_IN}grep -qE '^src/|/src/' <<<"$file"`),
      'a group that may be absent': onWrite(bash, `${FILE_IN}[[ $file =~ ^(src|lib)?/ ]]`),
      'a test for ./': onWrite(python, `${PYTHON_FILE}file.startswith("./")`),
      'a root that is taken off': onWrite(python, `${PYTHON_FILE}file.replace(root, "").startswith("src/")`),
    },
  },
  'unknown-payload-field': {
    wrong: {
      "jq's interpolation": bash(`eval "$(jq -r '@sh "cmd=\\(.command)"')"`),
      "jq's variables": bash("jq -r '.tool_input as $input | $input.cmd'"),
      'super in Python': python(
        'import json, sys\nclass A:\n  def __init__(self):\n    self.data = json.load(sys.stdin)\n' +
          'class B(A):\n  def __init__(self):\n    super().__init__()\n    self.data["toolName"]\nB()',
      ),
      'super in JavaScript': node(
        `class A { constructor() { ${NODE_IN}this.data = data; } }\n` +
          'class B extends A { constructor() { super(); this.data.toolName; } }\nnew B();',
      ),
      'a wrapped stdin': python('import io, json, sys\njson.load(io.TextIOWrapper(sys.stdin.buffer))["command"]'),
      'a dropped byte order mark': python(
        'import json, sys\njson.loads(sys.stdin.read().lstrip("\\ufeff"))["command"]',
      ),
      "Bun's stream": node('JSON.parse(await new Response(Bun.stdin.stream()).text()).command;'),
      'a path that is opened': python(`${PYTHON_IN}with (a / "b").open() as log:\n  data["command"]`),
      'a slip in code for several events': python(`${PYTHON_IN}data["hook_event_name"]\ndata["toolInput"]`),
    },
    sound: {
      'a list of candidates': node(`${NODE_IN}[data.prompt, data.cwd].filter(Boolean);`),
      "another event's field in code for several": python(`${PYTHON_IN}data["hook_event_name"]\ndata.get("prompt")`),
    },
  },
  'broken-script': {
    wrong: {
      "a file under the repository's root": inRepository(bash('. "$(git rev-parse --show-toplevel)/lib.sh"')),
      '&& in Python': python('if a && b:\n  pass'),
      'a merge conflict': node('<<<<<<< HEAD\na();\n=======\nb();\n>>>>>>> other'),
    },
    sound: { 'a root that is not known': bash('. "$(git rev-parse --show-toplevel)/lib.sh"') },
  },
  'allows-by-default': {
    wrong: {
      'the older answer': bash(`${BASH_IN}[[ $cmd == rm* ]] && exit 2\necho '{"decision": "approve"}'`),
      "a library's test that blocks": bashAllowsAfter('if is_risky "$cmd"; then exit 2; fi'),
      "a library's function that blocks": bashAllowsAfter('if [[ $cmd == dd* ]]; then refuse "$cmd"; fi'),
      "a library's function that is not given the call": bashAllowsAfter('rotate_logs'),
      "a package's result": pythonAllowsAfter('name = helpers.name_of(data)'),
      'a log line': pythonAllowsAfter('logging.debug(data)'),
    },
    sound: {
      'an unread library that sorts the calls': bashAllowsAfter('exit_unless_safe "$cmd"'),
      'an unread library that ends the rest': bashAllowsAfter('if [[ $cmd != ls* ]]; then finish; fi'),
      'a package that sorts the calls': pythonAllowsAfter('helpers.exit_unless_safe(data["cwd"])'),
      'an answer that is refused': bash(`${BASH_IN}[[ $cmd == rm* ]] && exit 2\necho '{"decision": "allow"}'`),
    },
  },
};

describe.for(Object.entries(SPELLINGS))('%s', ([rule, { wrong, sound }]) => {
  const rulesIn = given => findingsIn(given).map(finding => finding.rule);
  it.for(Object.entries(wrong))('fires on %s', ([, given]) => expect(rulesIn(given)).toContain(rule));
  it.for(Object.entries(sound))('is quiet on %s', ([, given]) => expect(rulesIn(given)).not.toContain(rule));
});
