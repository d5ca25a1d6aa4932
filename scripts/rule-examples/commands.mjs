import { bash, command, group, handler, run, sh } from './forms.mjs';

const LINT = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh';
const withLint = { files: { '.claude/hooks/lint.sh': '#!/bin/sh\n' } };
const withCheck = { files: { 'check.js': '' } };
const onEdit = (wrong, right) => command('PostToolUse Edit', wrong, right, withLint);
const exec = (program, ...args) => `{ "type": "command", "command": "${program}", "args": ${JSON.stringify(args)} }`;
const http = (url, fields) => `{ "type": "http", "url": "${url}"${fields ? `, ${fields}` : ''} }`;
const post = fields => http('https://example.com/hook', fields);
const TOKEN_HEADER = '"headers": { "X-Api-Key": "$API_KEY" }';
const WITH_TOKEN = post(`${TOKEN_HEADER}, "allowedEnvVars": ["API_KEY"]`);
const prompt = text => `{ "type": "prompt", "prompt": "${text}" }`;
const timeout = seconds => `{ "type": "command", "command": "notify", "timeout": ${seconds} }`;
const FORCED = '[[ $(jq -r .tool_input.command) == *--force* ]] && exit 2\nexit 0';
const CHECK = '${CLAUDE_PROJECT_DIR}/check.js';
const EVERYWHERE = { platforms: ['macos', 'windows'] };
const inPowerShell = text => `{ "type": "command", "shell": "powershell", "command": ${JSON.stringify(text)} }`;
const guardOf = tools => `{ "matcher": "${tools}", "hooks": [${run("grep -q 'push --force' && exit 2 || exit 0")}] }`;
const FILE = 'file=$(jq -r .tool_input.file_path)';
const IN_SECRETS = 'if [[ $file == */secrets/* ]]; then exit 2; fi';

export default {
  'bash-syntax': sh('PreToolUse Bash', `#!/bin/sh\n${FORCED}`, `#!/bin/bash\n${FORCED}`),
  'check-limit': bash(
    'Stop',
    {
      text: 'echo $(echo $(echo …))',
      note: 'nested thousands deep',
      saved: text => text.replace('…', `${'$(echo '.repeat(5000)}${')'.repeat(5000)}`),
    },
    'echo done',
  ),
  'deploy-in-stop': command('Stop', 'npm run build && npm publish', 'npm run build'),
  'empty-command': handler('Stop', run(''), run('notify')),
  'exec-form-command-line': handler('Stop', exec('npm run', 'lint'), exec('npm', 'run', 'lint')),
  'exec-form-variable': handler('Stop', exec('node', '$CLAUDE_PROJECT_DIR/check.js'), exec('node', CHECK), withCheck),
  'header-variable': handler('Stop', post(TOKEN_HEADER), WITH_TOKEN),
  'literal-secret': handler('Stop', post('"headers": { "X-Api-Key": "f3a9c07be1d24455aa90b1c2" }'), WITH_TOKEN),
  'machine-path': onEdit('/Users/me/shop/.claude/hooks/lint.sh', LINT),
  'missing-script': onEdit(LINT.replace('hooks', 'hook'), LINT),
  'npx-on-every-call': onEdit('npx -y eslint@latest .', 'npx eslint .'),
  'plugin-variable': onEdit(LINT.replace('$CLAUDE_PROJECT_DIR', '${CLAUDE_PLUGIN_ROOT}'), LINT),
  'program-not-found': onEdit('nmp run lint', 'npm run lint'),
  'prompt-answer-format': handler(
    'Stop',
    prompt('Are the tests done? Reply with APPROVE or BLOCK.'),
    prompt('Check that the tests were run. If not, say what is left.'),
  ),
  'relative-script-path': onEdit('.claude/hooks/lint.sh', LINT),
  'script-crlf': sh(
    'Stop',
    { text: '#!/bin/sh\nnotify', note: 'saved with CRLF', saved: text => text.replaceAll('\n', '\r\n') },
    { text: '#!/bin/sh\nnotify', note: 'saved with LF' },
  ),
  'script-not-executable': onEdit(
    { text: LINT, note: 'with a script that is not executable', runBit: false },
    { text: LINT, note: 'after `chmod +x .claude/hooks/lint.sh`' },
  ),
  'shell-syntax': command('Stop', "notify Claude's done", 'notify "Claude\'s done"'),
  'timeout-in-milliseconds': handler('Stop', timeout(30000), timeout(30)),
  'unknown-mcp-server': handler(
    'PostToolUse Edit',
    '{ "type": "mcp_tool", "server": "semgerp", "tool": "scan" }',
    '{ "type": "mcp_tool", "server": "semgrep", "tool": "scan" }',
    { files: { '.mcp.json': '{ "mcpServers": { "semgrep": { "command": "semgrep" } } }' } },
  ),
  'unknown-variable': onEdit(
    'prettier --write "$CLAUDE_FILE_PATHS"',
    'prettier --write "$(jq -r .tool_input.file_path)"',
  ),
  'unquoted-path-variable': onEdit(LINT.replaceAll('"', ''), LINT),
  'url-not-http': handler('Stop', http('localhost:8080/hook'), http('http://localhost:8080/hook')),

  'bash-only-guard': group('PreToolUse', guardOf('Bash'), guardOf('Bash|PowerShell'), EVERYWHERE),
  'exec-form-on-windows': handler('Stop', exec(CHECK), exec('node', CHECK), { ...withCheck, ...EVERYWHERE }),
  'platform-program': command(
    'Stop',
    'osascript -e beep',
    'if command -v osascript >/dev/null; then osascript -e beep; fi',
    EVERYWHERE,
  ),
  'powershell-variable': handler(
    'Stop',
    inPowerShell('node "$CLAUDE_PROJECT_DIR/check.js"'),
    inPowerShell(`node "${CHECK}"`),
    withCheck,
  ),
  'slash-only-path': bash(
    'PreToolUse Edit',
    `${FILE}\n${IN_SECRETS}`,
    `${FILE}\nfile=\${file//\\\\//}\n${IN_SECRETS}`,
    EVERYWHERE,
  ),
};
