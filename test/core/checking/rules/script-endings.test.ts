import { bash, BASH_IN, beside, inline, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { testRule } from '../../../support/rules';

const GUARD = { 'guard.py': `${PYTHON_IN}if data["cwd"]:\n  sys.exit(2)` };
const runningGuard = rest => beside(bash(`python3 "$(dirname "$0")/guard.py"${rest}`), GUARD);
const BLOCKS = '\n[[ $cmd == *x* ]] && exit 2\nexit 0';

testRule('errexit-before-verdict', {
  fires: {
    'a pipeline': { given: bash(`set -e\n${BASH_IN}found=$(echo "$cmd" | grep -o rm)${BLOCKS}`), at: 'grep -o rm' },
    'a status that is read next': {
      given: bash('set -o errexit\nnpm test\nif [ $? -ne 0 ]; then exit 2; fi'),
      at: 'npm test',
    },
    'a counter': { given: bash(`set -e\n${BASH_IN}n=0\n((n++))${BLOCKS}`), at: '((n++))' },
    "a function's last test": {
      given: bash(`set -e\n${BASH_IN}note() { [[ $cmd == a ]] && echo a >&2; }\nnote${BLOCKS}`),
      at: '[[ $cmd == a ]]',
    },
  },
  quiet: {
    'no set -e': bash(`${BASH_IN}found=$(echo "$cmd" | grep -o rm)${BLOCKS}`),
    'a test': bash(`set -e\n${BASH_IN}if grep -q rm <<<"$cmd"; then :; fi${BLOCKS}`),
    'a pipeline that ends well': bash(`set -e\n${BASH_IN}found=$(echo "$cmd" | grep rm | head -1)${BLOCKS}`),
    'a local variable': bash(`set -e\n${BASH_IN}f() { local found=$(grep rm <<<"$cmd"); }\nf${BLOCKS}`),
    'a status that is kept': bash('set -e\nnpm test || status=$?\n[ "$status" ] && exit 2'),
    'set +e': bash('set -e\nset +e\nnpm test\n[ $? -ne 0 ] && exit 2'),
    'no verdict after it': bash(`set -e\n${BASH_IN}grep rm <<<"$cmd"`),
  },
});

testRule('lost-exit-2', {
  fires: {
    '|| true': { given: runningGuard(' || true'), at: '2', message: '||' },
    'a pipe': { given: runningGuard(' | tee log'), at: '2', message: 'pipeline' },
    'a later command': { given: runningGuard('\necho done >> log'), at: '2', message: 'later command' },
    'an inline command': { given: inline('(grep -q x && exit 2); exit 0'), at: '2', message: 'subshell' },
    'a substitution': { given: bash('check() { grep -q x && exit 2; }\nresult=$(check)\nexit 0'), at: '2' },
    'a bare except': {
      given: python(`${PYTHON_IN}try:\n  if data["cwd"]:\n    sys.exit(2)\nexcept:\n  sys.exit(0)`),
      at: '2',
      message: 'except',
    },
    finally: {
      given: python(`${PYTHON_IN}try:\n  if data["cwd"]:\n    sys.exit(2)\nfinally:\n  sys.exit(0)`),
      at: '2',
    },
    'a code that is only returned': {
      given: python(`${PYTHON_IN}def main():\n  return 2 if data["cwd"] else 0\nmain()`),
      at: '2',
    },
    exitCode: { given: node(`${NODE_IN}if (data.cwd) process.exitCode = 2;\nprocess.exit(0);`), at: '2' },
  },
  quiet: {
    'the last command': runningGuard(''),
    'a status that is passed on': runningGuard('\nstatus=$?\necho done >> log\nexit $status'),
    '|| exit': runningGuard(' || exit\necho done >> log'),
    PIPESTATUS: runningGuard(' | tee log\nexit "${PIPESTATUS[0]}"'),
    'set -e': bash('set -e\ncat | while read -r line; do exit 2; done\nexit 0'),
    'except Exception': python(`${PYTHON_IN}try:\n  sys.exit(2)\nexcept Exception:\n  sys.exit(0)`),
    'a catch in JavaScript': node('try { process.exit(2); } catch { process.exit(0); }'),
  },
});

testRule('broken-script', {
  fires: {
    'a missing fi': { given: bash('if true; then\n  echo a'), at: 'a' },
    'an open bracket in Python': { given: python('print(len("a")\nx = 1'), at: '(' },
    'an open string in Python': { given: python('x = "a\ny = 1'), at: '"a' },
    indentation: { given: python('if True:\n    a = 1\n  b = 2'), at: 'b = 2' },
    'Python 2': { given: python('print "a"'), at: 'print "a"' },
    'a missing brace': { given: node('if (a) {\n  b();'), at: '{' },
    'a missing comma': { given: node('x = {\n  a: 1\n  b: 2,\n};'), at: 'b' },
    'inline Python': { given: inline("python3 -c 'print(1'"), at: '(' },
    'a sourced file': { given: bash('. "${0%/*}/lib.sh"'), at: '. "${0%/*}/lib.sh"', message: 'lib.sh does not exist' },
    'an import': { given: node("import { a } from './lib.js';"), at: "'./lib.js'" },
  },
  quiet: {
    'newer Python': python('name = t"a{b}"\nlazy import json'),
    'newer JavaScript': node('const a = b |> c(%);\nimport defer * as d from "e";'),
    'a type guard with braces': node('function f(v): v is { a: () => string } {\n  return true;\n}'),
    'a brace after a backslash in an f-string': python('pattern = rf"{name}\\s*\\{{"'),
    'a file that is tested for': bash('[ -f "${0%/*}/lib.sh" ] && . "${0%/*}/lib.sh"'),
    'a failure that is handled': bash('. "${0%/*}/lib.sh" 2>/dev/null || true'),
    'an import that may fail': node("try { require('./lib'); } catch {}"),
    'a package': python('import requests'),
    'TypeScript by its compiled name': beside(node("import './lib.js';"), { 'lib.ts': '' }),
    'CRLF, tabs and accents': python('if "é":\r\n\ta = (1,\r\n 2)\r\n\tb = \\\r\n 3\r\n'),
  },
});
