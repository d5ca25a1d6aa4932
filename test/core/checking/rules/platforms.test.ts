import { expect, it } from 'vitest';
import { PROJECT_CONFIG } from '../../../../src/core/configuration/project-config';
import { readRuleConfig } from '../../../../src/core/checking/rules/rule-config';
import { command, settings } from '../../../support/cli.mjs';
import { bash, inline, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { findingsIn, reportedIn, SETTINGS, testRule } from '../../../support/rules';

const on =
  (...platforms) =>
  given => {
    const layout = given.files ? given : { files: { [SETTINGS]: given } };
    return { ...layout, files: { ...layout.files, [PROJECT_CONFIG]: { version: 1, platforms } } };
  };
const mixed = on('linux', 'macos', 'windows');
const exec = (program, ...args) => inline(program, 'PostToolUse', { args });
const inPowerShell = text => inline(text, 'Stop', { shell: 'powershell' });

it.for([
  ['', 'darwin', ['macos'], []],
  ['{"version": 1, "rules": {}}', 'win32', ['windows'], []],
  ['{"platforms": []}', 'linux', ['linux'], []],
  ['{"platforms": ["windows", "macos"]}', 'linux', ['macos', 'windows'], []],
  ['{"platforms": ["win32", "macos"]}', 'linux', ['macos'], [expect.stringContaining('"windows"')]],
  ['{"platforms": "windows"}', 'linux', ['linux'], [expect.stringContaining('platforms')]],
])('reads the platforms of %s on %s', ([text, machine, platforms, messages]) => {
  const config = readRuleConfig('config.json', text, machine);
  expect([config.platforms, config.findings.map(({ message }) => message)]).toEqual([platforms, messages]);
});

it('minds dash only where someone has it', () => {
  const rulesOn = platform => findingsIn(on(platform)(inline('[[ -f a ]]'))).map(({ rule }) => rule);
  expect([rulesOn('linux'), rulesOn('windows')]).toEqual([['bash-syntax'], []]);
});

it('has Git Bash find bash, where Windows is listed', () => {
  const [{ fix }] = findingsIn(mixed(inline('[[ -f a ]]')));
  expect(fix.changes.map(({ value }) => value)).toEqual(["bash -c '[[ -f a ]]'", 'bash']);
});

it("finds a PowerShell hook's script", () => {
  const findings = findingsIn(inPowerShell('& "$env:CLAUDE_PROJECT_DIR\\hooks\\a.ps1" -Quick'));
  expect(findings).toMatchObject([
    { rule: 'missing-script', message: expect.stringMatching(/^hooks\/a.ps1 does not/) },
  ]);
});

testRule('exec-form-on-windows', {
  fires: {
    npx: {
      given: mixed(exec('npx', 'eslint', '${CLAUDE_PROJECT_DIR}/my src')),
      at: '"npx"',
      fixed: String.raw`"npx eslint \"${'${CLAUDE_PROJECT_DIR}'}/my src\""`,
    },
    'a shell script': {
      given: mixed(exec('${CLAUDE_PROJECT_DIR}/a.sh')),
      at: '"${CLAUDE_PROJECT_DIR}/a.sh"',
      fixed: true,
    },
    'a Node script': { given: mixed(exec('/opt/a.mjs')), at: '"/opt/a.mjs"', fixed: '"command": "node"' },
    'arguments that a shell would change': { given: mixed(exec('npm', 'run', '*')), at: '"npm"' },
  },
  quiet: {
    'a team without Windows': on('linux', 'macos')(exec('npx', 'eslint')),
    'a personal file': mixed({ files: { '.claude/settings.local.json': exec('npx', 'eslint') } }),
    'a real program': mixed(exec('node', 'a.js')),
    'shell form': mixed(inline('npx eslint')),
  },
});

testRule('powershell-variable', {
  fires: {
    'a PowerShell hook, on any platform': {
      given: { files: { [SETTINGS]: inPowerShell(`& "$CLAUDE_PROJECT_DIR\\it's.ps1" 'a'`), "it's.ps1": '' } },
      at: '$CLAUDE_PROJECT_DIR',
      fixed: '${CLAUDE_PROJECT_DIR}',
    },
    'a command that needs no shell': {
      given: mixed(inline('node "$CLAUDE_PROJECT_DIR"/a.js --fix')),
      at: '$CLAUDE_PROJECT_DIR',
      severity: 'hint',
      fixed: '"${CLAUDE_PROJECT_DIR}/a.js"',
    },
    'a command that needs Git Bash': {
      given: mixed(inline('node "$CLAUDE_PROJECT_DIR"/a.js || true')),
      at: '$CLAUDE_PROJECT_DIR',
      severity: 'hint',
      message: '"shell": "bash"',
    },
  },
  quiet: {
    'the forms that work': inPowerShell('echo "${CLAUDE_PROJECT_DIR}" $env:CLAUDE_PROJECT_DIR'),
    'text that is not expanded': inPowerShell('echo \'$CLAUDE_PROJECT_DIR\' "`$CLAUDE_PROJECT_DIR"'),
    'its own variable': inPowerShell('$CLAUDE_PROJECT_DIR = $env:CLAUDE_PROJECT_DIR; ls $CLAUDE_PROJECT_DIR'),
    'a hook that asks for bash': mixed(inline('ls "$CLAUDE_PROJECT_DIR"', 'Stop', { shell: 'bash' })),
    'a team without Windows': inline('ls "$CLAUDE_PROJECT_DIR"'),
  },
});

const REFUSE = 'grep -q force && exit 2';
const guard = (matcher, more?) => settings('PreToolUse', command(REFUSE, more), matcher);
const forBashAlone = `${PYTHON_IN}if data["tool_name"] == "Bash" and "rm" in data["tool_input"]["command"]:\n    sys.exit(2)`;

testRule('bash-only-guard', {
  fires: {
    'a matcher': { given: mixed(guard('Bash|Write')), at: '"Bash|Write"', fixed: '"Bash|PowerShell|Write"' },
    'a regex': { given: mixed(guard('^Bash$')), at: '"^Bash$"' },
    'an if': { given: mixed(guard('Bash|PowerShell', { if: 'Bash(git *)' })), at: '"Bash(git *)"' },
    'a test in the script': { given: mixed(python(forBashAlone, 'PreToolUse', {}, '*')), at: 'Bash' },
    'the tool switched on': {
      given: { ...guard('Bash'), env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' } },
      at: '"Bash"',
      fixed: true,
    },
  },
  quiet: {
    'a team without Windows': guard('Bash'),
    'both tools': mixed(guard('Bash|PowerShell')),
    'a hook that never blocks': mixed(settings('PreToolUse', command('cat >> log'), 'Bash')),
    'the tool switched off': mixed({ ...guard('Bash'), env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '0' } }),
    'a guard for each shell': mixed({
      hooks: { PreToolUse: ['Bash', 'PowerShell'].flatMap(tool => guard(tool).hooks.PreToolUse) },
    }),
  },
});

const PATH_IN = "path=$(jq -r '.tool_input.file_path')\n";
const inBash = text => bash(`${PATH_IN}${text} && exit 2`);
const inPython = test =>
  python(`${PYTHON_IN}import fnmatch\npath = data["tool_input"]["file_path"]\nif ${test}:\n    sys.exit(2)`);
const inNode = test => node(`${NODE_IN}const path = data.tool_input.file_path;\nif (${test}) process.exit(2);`);

testRule('slash-only-path', {
  fires: {
    'a glob': { given: mixed(inBash('[[ $path == */secrets/* ]]')), at: '*/secrets/*' },
    'a part': { given: mixed(inPython('"/secrets/" in path')), at: '/secrets/' },
    'a regex': { given: mixed(inNode(String.raw`/(^|\/)\.env$/.test(path)`)), at: String.raw`/(^|\/)\.env$/` },
  },
  quiet: {
    'a team without Windows': inPython('"/secrets/" in path'),
    'backslashes replaced in bash': mixed(inBash('path="${path//\\\\//}"\n[[ $path == */secrets/* ]]')),
    'backslashes replaced by tr': mixed(inBash(`path=$(echo "$path" | tr '\\\\' /)\n[[ $path == */secrets/* ]]`)),
    'backslashes replaced in Python': mixed(inPython(String.raw`"/secrets/" in path.replace("\\", "/")`)),
    'backslashes replaced in JavaScript': mixed(inNode(String.raw`path.replaceAll('\\', '/').includes('/secrets/')`)),
    'either separator': mixed(inNode(String.raw`/[\\/]secrets[\\/]/.test(path)`)),
    'a second test': mixed(inPython(String.raw`"/secrets/" in path or "\\secrets\\" in path`)),
    fnmatch: mixed(inPython('fnmatch.fnmatch(path, "*/secrets/*")')),
    'a slash that is not required': mixed(inNode('/[^/]+[.]pem$/.test(path)')),
    'a folder that Windows lacks': mixed(inPython('"/etc/" in path')),
  },
});

testRule('platform-program', {
  fires: {
    'a command': {
      given: on('macos', 'windows')(inline('osascript -e beep')),
      at: 'osascript',
      message: 'on Windows.',
    },
    'a script': { given: mixed(bash('if [ -f done ]; then afplay a.aiff; fi')), at: 'afplay' },
    'exec form': { given: mixed(exec('powershell.exe', '-File', 'a.ps1')), at: '"powershell.exe"', message: 'macOS' },
  },
  quiet: {
    'a team on that system': on('macos')(inline('osascript -e beep')),
    'a test of the system': mixed(bash('[ "$(uname)" = Darwin ] && osascript -e beep')),
    'a test for the program': mixed(bash('command -v say >/dev/null && say done')),
    'a fallback': mixed(inline('osascript -e beep || notify-send done || true')),
    'a function of that name': mixed(bash('say() { echo "$1" >&2; }\nsay done')),
  },
});

const dialectFindings = (platform, given) =>
  reportedIn(on(platform)(given)).filter(({ rule }) => rule === 'platform-program');

it.for([
  ['macos', 'timeout 5 npm test'],
  ['macos', 'age=$(stat -c %Y a)\nsize=$(stat -c%s a)'],
  ['macos', 'if echo "$1" | grep -qP "a"; then exit 2; fi'],
  ['macos', "sed -i 's/a/b/' a"],
  ['macos', 'date -u -d yesterday'],
  ['macos', 'head -n -1 a'],
  ['macos', 'declare -A seen\nmapfile -t lines <a'],
  ['macos', 'echo "${1,,}"'],
  ['linux', 'stat -f %m a'],
  ['linux', "sed -i '' 's/a/b/' a"],
  ['linux', 'date -v-1d'],
])('finds once what fails on %s in %s', ([platform, text]) => {
  expect(dialectFindings(platform, bash(text))).toHaveLength(1);
  expect(dialectFindings(platform === 'macos' ? 'linux' : 'macos', bash(text))).toEqual([]);
});

it.for([
  'stat -c %Y a 2>/dev/null || stat -f %m a',
  'if stat -c %Y a; then :; else stat -f %m a; fi',
  'if command -v timeout; then timeout 5 a; fi',
  '[[ $OSTYPE == linux* ]] && date -d yesterday',
  '((BASH_VERSINFO[0] > 3)) && declare -A seen',
  "sed -i.bak 's/a/b/' a",
  'readlink -f a | xargs -r sed -r s/a/b/',
  'unused() { stat -c %Y a; }',
])('sees that macOS gets by with %s', text => {
  expect(dialectFindings('macos', bash(text))).toEqual([]);
});
