import { bash, BASH_IN, beside, inline, node, NODE_IN, python, PYTHON_IN, sh } from '../../../support/hook-scripts';
import { testRule } from '../../../support/rules';

testRule('payload-not-passed', {
  fires: {
    'an argument with a default': { given: bash('file="${1:-}"\nprettier --write "$file"'), at: '${1:-}' },
    'an argument in a test': { given: bash('if [[ "$1" == *rm* ]]; then exit 2; fi'), at: '$1' },
    'an inline command': { given: inline('echo "$1" | jq .cwd'), at: '$1' },
    Python: { given: python('import json, sys\ndata = json.loads(sys.argv[1])'), at: 'sys.argv[1]' },
    JavaScript: { given: node('const command = process.argv[2] || "";'), at: 'process.argv[2]' },
    'a variable': {
      given: python('import json, os\njson.loads(os.environ.get("HOOK_PAYLOAD", "{}"))'),
      at: 'HOOK_PAYLOAD',
    },
  },
  quiet: {
    'an argument that is passed': beside(bash('"$(dirname "$0")"/inner "$(jq -r .cwd)"'), { inner: 'file=$1' }),
    "a function's argument": bash('check() { local cmd=$1; }\ncheck "$(date)"'),
    'an option': bash('level="${1:-info}"'),
    'a way to test by hand': bash('cmd="${1:-$(jq -r .tool_input.command)}"'),
  },
});

testRule('stdin-used-up', {
  fires: {
    'cat, then jq': { given: bash('cat >> log\njq -r .cwd'), at: 'jq -r .cwd' },
    'an inline command': { given: inline('a=$(jq .cwd); b=$(jq .tool_name)'), at: 'jq .tool_name' },
    'a function that is called twice': {
      given: bash('get() { jq -r "$1"; }\na=$(get .cwd)\nb=$(get .x)'),
      at: 'jq -r "$1"',
    },
    'a here-document': { given: bash(`python3 - <<'EOF'\n${PYTHON_IN}EOF`), at: 'json.load(sys.stdin)' },
    'a script after its wrapper': {
      given: beside(bash('input=$(cat)\npython3 "$(dirname "$0")/guard.py"'), { 'guard.py': PYTHON_IN }),
      at: 'json.load(sys.stdin)',
    },
    Python: {
      given: python('import json, sys\nraw = sys.stdin.read()\njson.load(sys.stdin)'),
      at: 'json.load(sys.stdin)',
    },
    JavaScript: {
      given: node(`${NODE_IN}require('fs').readFileSync('/dev/stdin');`),
      at: "require('fs').readFileSync('/dev/stdin')",
    },
  },
  quiet: {
    'two ways to read it': bash('if command -v jq; then a=$(jq .cwd); else a=$(cat); fi'),
    'a read that is kept': bash('get() { [ -n "$input" ] || input=$(cat); }\nget\nget'),
    'a copy that is kept': node('let kept = null;\nkept = await Bun.stdin.text();\nkept ?? (await Bun.stdin.text());'),
    'a payload that is handed on': beside(bash('input=$(cat)\necho "$input" | python3 "$(dirname "$0")/guard.py"'), {
      'guard.py': PYTHON_IN,
    }),
    'a fallback': python('import json, sys\ntry:\n  json.load(sys.stdin)\nexcept ValueError:\n  sys.stdin.read()'),
    'a file': bash('input=$(cat)\njq .name package.json'),
  },
});

testRule('echo-mangles-payload', {
  fires: {
    'an inline command': { given: inline('p=$(cat); echo "$p" | jq .cwd'), at: 'echo \\"$p\\"', fixed: 'printf' },
    'echo -e in bash': {
      given: bash('p=$(cat)\necho -e "$p" | jq .cwd'),
      at: 'echo -e "$p"',
      fixed: `printf '%s\\n' "$p"`,
    },
    'Python behind it': { given: sh(`p=$(cat)\necho $p | python3 -c '${PYTHON_IN}'`), at: 'echo $p' },
  },
  quiet: { bash: bash('p=$(cat)\necho "$p" | jq .cwd'), 'a search': sh('p=$(cat)\necho "$p" | grep -q x') },
});

const FILE_IN = 'file=$(jq -r .tool_input.file_path)\n';
const onWrite = (language, text) => language(text, 'PreToolUse', {}, 'Write');

testRule('relative-file-pattern', {
  fires: {
    'a test': { given: onWrite(bash, `${FILE_IN}[ "$file" = ".env" ] && exit 2`), at: '.env' },
    grep: { given: onWrite(bash, `${FILE_IN}echo "$file" | grep -q '^src/' && exit 2`), at: '^src/' },
    jq: { given: inline(`jq -e '.tool_input.file_path | startswith("src/")'`), at: 'src/' },
    'a list in Python': {
      given: onWrite(
        python,
        `${PYTHON_IN}path = data["tool_input"]["file_path"]\nany(path.startswith(p) for p in ["db/", "/etc"])`,
      ),
      at: 'db/',
    },
    JavaScript: { given: onWrite(node, `${NODE_IN}/^src\\//.test(data.tool_input.file_path);`), at: '/^src\\//' },
  },
  quiet: {
    'a path that is made relative': onWrite(bash, `${FILE_IN}file=\${file#"$PWD"/}\n[[ $file == src/* ]]`),
    'both forms of each name in a list': onWrite(
      python,
      `${PYTHON_IN}path = data["tool_input"]["file_path"]\nany(path.startswith(p) or f"/{p}" in path for p in ["db/", "a/"])`,
    ),
    'both forms': onWrite(bash, `${FILE_IN}case $file in src/* | */src/*) ;; esac`),
    'an absent field': onWrite(bash, `${FILE_IN}[ "$file" = null ]`),
    'patterns for commands and URLs': onWrite(
      node,
      `${NODE_IN}[/^mkdir\\s/, /^https?:/].some(one => one.test(data.tool_input.file_path));`,
    ),
    'a part': onWrite(python, `${PYTHON_IN}"src/" in data["tool_input"]["file_path"]`),
    'a command': bash(`${BASH_IN}[[ $cmd == scripts/* ]]`),
  },
});

const withManifest = layout => beside(layout, { 'package.json': '{}' });

testRule('relative-path-in-stop', {
  fires: {
    bash: { given: withManifest(bash('[ -f package.json ] || exit 0', 'Stop')), at: 'package.json' },
    Python: { given: withManifest(python('open("package.json")', 'Stop')), at: 'package.json' },
    JavaScript: { given: withManifest(node("require('fs').existsSync('package.json');", 'Stop')), at: 'package.json' },
  },
  quiet: {
    'a cd': withManifest(bash('cd "$CLAUDE_PROJECT_DIR"\n[ -f package.json ]', 'Stop')),
    'a file that the project lacks': bash('[ -f package.json ]', 'Stop'),
  },
});

testRule('failure-never-seen', {
  fires: {
    jq: { given: bash('[ "$(jq .tool_response.exit_code)" = 0 ] || exit 2', 'PostToolUse'), at: 'exit_code' },
    Python: { given: python(`${PYTHON_IN}data.get("error")`, 'PostToolUse'), at: 'error' },
  },
  quiet: {
    'the right event': bash('jq .error', 'PostToolUseFailure'),
    'an MCP tool': bash('jq .tool_response.isError', 'PostToolUse', {}, 'mcp__db__query'),
  },
});
