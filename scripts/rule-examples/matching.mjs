import { condition, group, handler, matcher, run } from './forms.mjs';

const guard = rule => `{ "type": "command", "command": "guard", "if": "${rule}" }`;

export default {
  'if-never-matches': condition('PreToolUse Bash', 'git push *', 'Bash(git push *)'),
  'if-outside-matcher': condition('PreToolUse Write', 'Edit(src/**)', 'Write(src/**)'),
  'if-outside-tool-event': handler('UserPromptSubmit', guard('Bash(git *)'), run('guard')),
  'if-several-rules': handler(
    'PreToolUse Edit|Write',
    guard('Edit(src/**) Write(src/**)'),
    `${guard('Edit(src/**)')},\n${guard('Write(src/**)')}`,
  ),
  'ignored-matcher': group(
    'Stop',
    `{ "matcher": "Edit", "hooks": [${run('notify')}] }`,
    `{ "hooks": [${run('notify')}] }`,
  ),
  'invalid-regex': matcher('PreToolUse', '(Edit|Write', 'Edit|Write'),
  'matcher-case': matcher('PreToolUse', 'bash', 'Bash'),
  'matcher-near-miss': matcher('PreToolUse', 'Edit Write', 'Edit|Write'),
  'mcp-server-matcher': matcher('PreToolUse', 'mcp__github', 'mcp__github__.*'),
  'pattern-in-matcher': group(
    'PreToolUse',
    `{ "matcher": "Bash(git *)", "hooks": [${run('guard')}] }`,
    `{ "matcher": "Bash", "hooks": [${guard('Bash(git *)')}] }`,
  ),
  'retired-tool': matcher('PostToolUse', 'MultiEdit|Write', 'Edit|Write'),
  'unwatched-matcher': matcher('FileChanged', '.*json', 'package.json|tsconfig.json'),
};
