import { bash, handler, python, sh } from './forms.mjs';

/** An example whose right side is the wrong one with one part replaced. */
const corrected = (form, on, wrong, part, remedy, more) =>
  form(
    on,
    wrong,
    wrong.replace(part, () => remedy),
    more,
  );

const GUARD = 'PreToolUse Bash';
const COMMAND = 'cmd=$(jq -r .tool_input.command)';
const REFUSE = 'echo "Blocked: no force push" >&2';
const IF_FORCED = `${COMMAND}\nif [[ $cmd == *--force* ]]; then\n  ${REFUSE}\n  exit 2\nfi`;
const answer = (event, fields) => `{"hookSpecificOutput": {"hookEventName": "${event}", ${fields}}}`;
const DENY = answer('PreToolUse', '"permissionDecision": "deny"');
const TESTS = 'npm test >&2 || exit 2';
const ONCE = '[ "$(jq .stop_hook_active)" = true ] && exit 0';
const ADVICE = answer('PostToolUse', '"additionalContext": "Remember to run the tests"');
const INLINE_GUARD = '{ "type": "command", "command": "grep -q sudo && exit 2 || exit 0", "async": true }';
const FAILED = 'jq -r .error >> "$CLAUDE_PROJECT_DIR"/failures.log';

export default {
  'allows-by-default': bash(GUARD, `${IF_FORCED}\necho '${DENY.replace('deny', 'allow')}'`, IF_FORCED),
  'answer-not-json': python(GUARD, `print(${DENY})`, `print(json.dumps(${DENY}))`),
  'async-guard': corrected(handler, GUARD, INLINE_GUARD, ', "async": true', ''),
  'broken-script': corrected(bash, 'Stop', 'if [ -n "$CI" ]; then\n  notify\nend', 'end', 'fi'),
  'echo-mangles-payload': corrected(
    sh,
    GUARD,
    '#!/bin/sh\ninput=$(cat)\ncmd=$(echo "$input" | jq -r .tool_input.command)',
    'echo',
    "printf '%s'",
  ),
  'errexit-before-verdict': corrected(
    bash,
    GUARD,
    'set -e\njq -r .tool_input.command | grep -q sudo\nif [ $? = 0 ]; then exit 2; fi',
    /jq.*\n.*\]/,
    'if jq -r .tool_input.command | grep -q sudo',
  ),
  'executes-input': bash(
    'PostToolUse Edit',
    'file=$(jq -r .tool_input.file_path)\neval "prettier --write $file"',
    'file=$(jq -r .tool_input.file_path)\nprettier --write "$file"',
  ),
  'failure-never-seen': {
    ...bash('PostToolUse Bash', FAILED, FAILED),
    right: { ...bash('PostToolUseFailure Bash', FAILED, FAILED).right, note: 'on `PostToolUseFailure`' },
  },
  'formatter-after-edit': bash(
    'PostToolUse Edit|Write',
    'npx prettier --write .',
    'npx prettier --write "$(jq -r .tool_input.file_path)"',
  ),
  'guard-exits-1': bash(GUARD, IF_FORCED.replace('exit 2', 'exit 1'), IF_FORCED),
  'hook-event-name': bash(GUARD, `echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'`, `echo '${DENY}'`),
  'ignored-exit-2': bash(
    'PermissionRequest Bash',
    `${REFUSE}\nexit 2`,
    `echo '${answer('PermissionRequest', '"decision": {"behavior": "deny"}')}'`,
  ),
  'last-message-from-transcript': bash(
    'Stop',
    `log=$(jq -r .transcript_path)\nlast=$(grep '"assistant"' "$log" | tail -1 | jq -r '.message.content[0].text')`,
    'last=$(jq -r .last_assistant_message)',
  ),
  'lost-exit-2': corrected(
    bash,
    GUARD,
    `grep -q -e --force && (${REFUSE}; exit 2)\nexit 0`,
    /\(.*\)/,
    `{ ${REFUSE}; exit 2; }`,
  ),
  'misplaced-output': bash(GUARD, `echo '{"permissionDecision": "deny"}'`, `echo '${DENY}'`),
  'payload-not-passed': bash(GUARD, IF_FORCED.replace(COMMAND, 'cmd=$1'), IF_FORCED),
  'reason-on-stdout': bash(GUARD, 'echo "Blocked: no force push"\nexit 2', `${REFUSE}\nexit 2`),
  'relative-file-pattern': corrected(
    bash,
    'PreToolUse Edit',
    'file=$(jq -r .tool_input.file_path)\nif [[ $file == .env ]]; then exit 2; fi',
    '.env',
    '*/.env',
  ),
  'relative-path-in-stop': bash(
    'Stop',
    '[ -f package.json ] || exit 0',
    'cd "$CLAUDE_PROJECT_DIR"\n[ -f package.json ] || exit 0',
    { files: { 'package.json': '{}' } },
  ),
  'stdin-used-up': bash(
    GUARD,
    `tool=$(jq -r .tool_name)\n${COMMAND}`,
    'input=$(cat)\ntool=$(jq -r .tool_name <<<"$input")\ncmd=$(jq -r .tool_input.command <<<"$input")',
  ),
  'stop-loop': bash('Stop', TESTS, `${ONCE}\n${TESTS}`),
  'text-beside-json': corrected(bash, GUARD, `echo "Checking"\necho '${DENY}'`, '"Checking"', '"Checking" >&2'),
  'unescaped-json': bash(
    'PostToolUse Bash',
    `${COMMAND}\necho "{\\"decision\\": \\"block\\", \\"reason\\": \\"Undo $cmd\\"}"`,
    `${COMMAND}\njq -n --arg reason "Undo $cmd" '{decision: "block", reason: $reason}'`,
  ),
  'unknown-output-field': bash(
    'PostToolUse Edit',
    `echo '${ADVICE.replace('additionalContext', 'context')}'`,
    `echo '${ADVICE}'`,
  ),
  'unknown-payload-field': bash(GUARD, 'cmd=$(jq -r .command)', COMMAND),
  'unread-advice': bash('PostToolUse Edit', 'echo "Remember to run the tests"', `echo '${ADVICE}'`),
};
