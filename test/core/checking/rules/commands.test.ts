import { expect } from 'vitest';
import { command, settings } from '../../../support/cli.mjs';
import { SETTINGS, testRule } from '../../../support/rules';

const guard = (text, more?) => settings('PreToolUse', command(text, more), 'Bash');
const SCRIPT = '.claude/hooks/a.sh';
const ANCHORED = `"\${CLAUDE_PROJECT_DIR}"/${SCRIPT}`;
const WRITTEN = ANCHORED.replaceAll('"', '\\"');
const withScript = (text, script = '#!/bin/sh\n', more?) => ({
  files: { [SETTINGS]: guard(text, more), [SCRIPT]: script },
  executable: [SCRIPT],
});
const inPlugin = (text, files?) => ({ files: { 'hooks/hooks.json': guard(text), ...files }, executable: ['a.sh'] });
const http = more => settings('Stop', { type: 'http', url: 'http://localhost:1/', ...more });
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

testRule('missing-script', {
  fires: {
    'a script that is run directly': { given: guard(ANCHORED), at: WRITTEN, message: 'blocks nothing' },
    'a script for python3': { given: guard('python3 -u ~/a.py'), at: '~/a.py', message: 'exit 2' },
    'exec form': { given: guard('node', { args: ['${CLAUDE_PROJECT_DIR}/a.js'] }), at: '${CLAUDE_PROJECT_DIR}/a.js' },
    nice: { given: guard('nice -n 5 bash ~/a.sh'), at: '~/a.sh' },
    'timeout with options': { given: guard('timeout -k 1 5 ~/a.sh'), at: '~/a.sh' },
    'a built file': { given: guard('node dist/a.js'), at: 'dist/a.js', severity: 'warning' },
  },
  quiet: {
    'a script that exists': withScript(ANCHORED),
    'a script that is tested for': guard('[ -x ./a.sh ] && ./a.sh'),
    'a path that only the shell knows': guard('"$(git rev-parse --show-toplevel)"/a.sh'),
    'a cd that ends with its subshell': { files: { [SETTINGS]: guard('(cd /usr && ls); bash a.sh'), 'a.sh': '' } },
    'a module': guard('python3 -m ruff check a.py'),
    'a relative path of the user': { home: { [SETTINGS]: guard('./a.sh') } },
  },
});

testRule('script-not-executable', {
  fires: { 'a plain file': { given: { ...withScript(ANCHORED), executable: [] }, at: WRITTEN, fixed: true } },
  quiet: {
    'a script for bash': { ...withScript(`bash ${ANCHORED}`), executable: [] },
    'the run bit': withScript(ANCHORED),
  },
});

testRule('script-crlf', {
  fires: { 'a shebang': { given: withScript(ANCHORED, '#!/bin/sh\r\nexit 0\r\n'), at: WRITTEN, fixed: true } },
  quiet: {
    'a file for python3': { files: { [SETTINGS]: guard('python3 a.py'), 'a.py': 'pass\r\n' } },
    LF: withScript(ANCHORED),
  },
});

testRule('relative-script-path', {
  fires: {
    'shell form': { given: withScript(`./${SCRIPT} x`), at: `./${SCRIPT}`, fixed: `${WRITTEN} x` },
    'exec form': {
      given: withScript('sh', '', { args: [SCRIPT] }),
      at: SCRIPT,
      fixed: `\${CLAUDE_PROJECT_DIR}/${SCRIPT}`,
    },
    'a script that is nowhere': { given: guard('bash a.sh'), at: 'a.sh' },
    'a plugin that tests for the script, which its users may have': {
      given: {
        files: {
          '.claude-plugin/plugin.json': { name: 'p' },
          'hooks/hooks.json': guard('[ -f a.sh ] && sh a.sh'),
          'a.sh': '',
        },
      },
      at: 'a.sh',
      fixed: '${CLAUDE_PROJECT_DIR}/a.sh',
    },
    'a project that is the plugin': {
      given: {
        files: { '.claude-plugin/plugin.json': { name: 'p' }, 'hooks/hooks.json': guard('sh a.sh'), 'a.sh': '' },
      },
      at: 'a.sh',
      fixed: '${CLAUDE_PLUGIN_ROOT}/a.sh',
    },
  },
  quiet: {
    'a cd before it': withScript(`cd "$CLAUDE_PROJECT_DIR" && ${SCRIPT}`),
    'a variable': withScript(ANCHORED),
    "a plugin that looks for a project's script at the start": {
      files: {
        'p/.claude-plugin/plugin.json': { name: 'p' },
        'p/hooks/hooks.json': settings('SessionStart', command('[ -f setup.sh ] && sh setup.sh'), 'startup'),
      },
    },
  },
});

testRule('unquoted-path-variable', {
  fires: {
    'a bare variable': {
      given: withScript(`$CLAUDE_PROJECT_DIR/${SCRIPT}`),
      at: '$CLAUDE_PROJECT_DIR',
      fixed: WRITTEN,
    },
    'a folder with a space': {
      given: { ...withScript(`\${CLAUDE_PROJECT_DIR}/${SCRIPT}`), dir: 'my shop' },
      at: '${CLAUDE_PROJECT_DIR}',
      severity: 'error',
      fixed: true,
    },
  },
  quiet: {
    quotes: guard('"$CLAUDE_PROJECT_DIR/a.sh"'),
    'an assignment': guard('D=$CLAUDE_PROJECT_DIR; ls "$D"'),
    'exec form': guard('${CLAUDE_PROJECT_DIR}/a.sh', { args: [] }),
  },
});

testRule('machine-path', {
  fires: {
    "someone's home folder": { given: guard('python3 /Users/sam/a.py'), at: '/Users/sam' },
    'a second drive': { given: guard('python "D:/Projects/a.py"'), at: 'D:/Projects' },
    "this project's own path": {
      given: withScript(`{{PROJECT}}/${SCRIPT}`),
      at: expect.stringContaining(SCRIPT),
      fixed: WRITTEN,
    },
  },
  quiet: {
    'local settings': { files: { '.claude/settings.local.json': guard('/Users/sam/a.sh') } },
    'a system program': guard('/usr/bin/env true'),
    'a URL': guard('curl http://localhost/home/page'),
  },
});

testRule('program-not-found', {
  fires: { 'a program in a pipeline': { given: guard('cat | no-such-tool -r'), at: 'no-such-tool' } },
  quiet: {
    builtins: guard('cd / && read x; exit 0'),
    'a test first': guard('command -v no-such-tool && no-such-tool'),
    'a fallback': guard('no-such-tool || true'),
    'a function': guard('f() { :; }; f'),
    'its own PATH': guard('PATH=/opt:$PATH no-such-tool'),
  },
});

testRule('unknown-variable', {
  fires: {
    'the edited files': {
      given: guard('prettier $CLAUDE_FILE_PATHS'),
      at: '$CLAUDE_FILE_PATHS',
      message: 'tool_input.file_path',
    },
    'a misnamed folder': {
      given: guard('ls "$CLAUDE_PROJECT_ROOT"'),
      at: '$CLAUDE_PROJECT_ROOT',
      fixed: '${CLAUDE_PROJECT_DIR}',
    },
    'a script': {
      given: withScript(ANCHORED, '#!/bin/sh\necho "$TOOL_INPUT"\n'),
      at: '$TOOL_INPUT',
      severity: 'warning',
    },
    Python: {
      given: withScript(ANCHORED, '#!/usr/bin/env python3\nimport os\nx = os.environ.get("CLAUDE_TOOL_INPUT")\n'),
      at: 'CLAUDE_TOOL_INPUT',
      severity: 'warning',
    },
    'the env file on another event': { given: guard('echo a >> "$CLAUDE_ENV_FILE"'), at: '$CLAUDE_ENV_FILE' },
  },
  quiet: {
    'its own variable': guard('TOOL_NAME=$(jq -r .tool_name); echo $TOOL_NAME'),
    'the env setting': { ...guard('echo $TOOL_NAME'), env: { TOOL_NAME: 'x' } },
    'a variable that may be new': guard('echo $CLAUDE_CODE_REMOTE'),
  },
});

testRule('plugin-variable', {
  fires: {
    settings: { given: guard('"${CLAUDE_PLUGIN_ROOT}"/a.sh'), at: '${CLAUDE_PLUGIN_ROOT}', message: 'does not start' },
    'an option in shell form': { given: inPlugin('echo ${user_config.key}'), at: '${user_config.key}' },
  },
  quiet: {
    'a plugin': inPlugin('"${CLAUDE_PLUGIN_ROOT}"/a.sh'),
    'a default': guard('"${CLAUDE_PLUGIN_ROOT:-.}"/a.sh'),
  },
});

testRule('bash-syntax', {
  fires: {
    'a command': {
      given: guard('[[ -f a ]] && exit 2'),
      at: '[[ -f a ]]',
      fixed: '"command": "bash", "args": [ "-c",',
    },
    'a script for sh': {
      given: withScript(ANCHORED, '#!/bin/sh\ncat <<< a\n'),
      at: '<<< a',
      fixed: '#!/usr/bin/env bash cat',
    },
    'a script handed to sh': { given: withScript(`sh ${ANCHORED}`, '#!/bin/bash\na=(1)\n'), at: '(1)' },
  },
  quiet: {
    'bash -c': guard("bash -c '[[ -f a ]]'"),
    'a script for bash': withScript(ANCHORED, '#!/usr/bin/env bash\n[[ -f a ]]\n'),
    POSIX: guard('[ "${a:-b}" = "${a%x}" ] >/dev/null 2>&1; echo $((1 + 1)) "[[:space:]]"'),
  },
});

testRule('shell-syntax', {
  fires: { 'an open quote': { given: guard("echo 'a b"), at: "'a b", message: 'exits 2' } },
  quiet: { PowerShell: guard('if ($a) { exit 2 }', { shell: 'powershell' }), 'a case': guard('case $a in x) ;; esac') },
});

testRule('exec-form-command-line', {
  fires: {
    'plain words': { given: guard('git status', { args: ['-s'] }), at: '"git status"', fixed: '"status", "-s"' },
    'a program that Windows starts only by a shell': {
      given: guard('npx prettier', { args: ['${CLAUDE_PROJECT_DIR}/a.ts'] }),
      at: '"npx prettier"',
      fixed: '"npx prettier \\"${CLAUDE_PROJECT_DIR}/a.ts\\""',
    },
    'such a program with an argument that is not plain': {
      given: guard('npx tsc', { args: ['a b'] }),
      at: '"npx tsc"',
    },
    'a pipeline': { given: guard('ls | cat', { args: [] }), at: '"ls | cat"', fixed: true },
    'an operator': { given: guard('ls', { args: ['|', 'cat'] }), at: '"|"', severity: 'warning' },
  },
  quiet: {
    'a path with a space': guard('${CLAUDE_PROJECT_DIR}/my hooks/a.sh', { args: [] }),
    'shell form': guard('git status'),
  },
});

testRule('exec-form-variable', {
  fires: {
    'no braces': {
      given: withScript(`$CLAUDE_PROJECT_DIR/${SCRIPT}`, undefined, { args: [] }),
      at: '$CLAUDE_PROJECT_DIR',
      fixed: '${CLAUDE_PROJECT_DIR}/',
    },
    'a tilde': { given: guard('sh', { args: ['~/a.sh'] }), at: '~' },
    'a path in quotes': {
      given: withScript(`'$CLAUDE_PROJECT_DIR/${SCRIPT}'`, undefined, { args: [] }),
      at: `'$CLAUDE_PROJECT_DIR/${SCRIPT}'`,
      message: /the quotes become part of the path/,
      fixed: `"\${CLAUDE_PROJECT_DIR}/${SCRIPT}"`,
    },
  },
  quiet: {
    'text for a shell': guard('bash', { args: ['-c', '$CLAUDE_PROJECT_DIR/a.sh'] }),
    'quotes for a shell': guard('bash', { args: ['-c', '"${CLAUDE_PROJECT_DIR}/a.sh"'] }),
    'quotes in a filter': guard('jq', { args: ['"a/b"'] }),
  },
});

testRule('timeout-in-milliseconds', {
  fires: {
    5000: { given: guard('ls', { timeout: 5000 }), at: '5000', message: '1 hour 23 minutes', fixed: '"timeout": 5 ' },
  },
  quiet: { 'an hour': guard('ls', { timeout: 3600 }), 'ten minutes': guard('ls', { timeout: 600 }) },
});

const posting = url => settings('PostToolUse', { type: 'http', url });

testRule('url-not-http', {
  fires: {
    'a host and a port': {
      given: posting('localhost:8080/hook'),
      at: '"localhost:8080/hook"',
      fixed: '"http://localhost',
    },
    'another scheme': { given: posting('htp://localhost/hook'), at: '"htp://localhost/hook"' },
  },
  quiet: { 'capital letters': posting('HTTPS://localhost/hook') },
});

testRule('header-variable', {
  fires: {
    'no list': { given: http({ headers: { A: 'Bearer $KEY' } }), at: '$KEY', fixed: '"allowedEnvVars": [ "KEY" ]' },
    'a policy': {
      given: { ...http({ headers: { A: '${KEY}' }, allowedEnvVars: ['KEY'] }), httpHookAllowedEnvVars: [] },
      at: '${KEY}',
    },
  },
  quiet: { 'a listed variable': http({ headers: { A: '$KEY' }, allowedEnvVars: ['KEY'] }) },
});

testRule('literal-secret', {
  fires: {
    'a command': { given: guard(`GH=${TOKEN} ls`), at: TOKEN },
    'a header': {
      given: http({ headers: { 'X-Api-Key': 'f3a9c07be1d24455aa90b1c2' } }),
      at: 'f3a9c07be1d24455aa90b1c2',
    },
  },
  quiet: {
    'local settings': { files: { '.claude/settings.local.json': guard(`GH=${TOKEN} ls`) } },
    'a placeholder': http({ headers: { Authorization: 'Bearer your-token-goes-here-1' } }),
    'a long name': guard('ls task-runner-with-a-long-name-v2'),
  },
});

testRule('deploy-in-stop', {
  fires: {
    'a publish': {
      given: settings('Stop', command('npm test && npm publish --tag next')),
      at: 'npm publish --tag next',
    },
  },
  quiet: {
    'a dry run': settings('Stop', command('npm publish --dry-run')),
    'a message': settings('Stop', command('echo npm publish')),
    'another event': settings('SessionEnd', command('npm publish')),
  },
});
