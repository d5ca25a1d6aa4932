import { scratch } from '../test/support/scratch.mjs';

const SCRIPT = `#!/bin/sh
command=$(jq -r '.tool_input.command // ""')
case "$command" in
  *--force*) echo "Force pushes are not allowed" >&2; exit 2 ;;
esac
`;
const EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'];
const MATCHERS = ['Bash', 'Edit|Write', 'mcp__github__.*', 'Read', 'Notebook.*'];

/** Of five handlers, two run one of ten scripts, two are command lines and one is a request. All differ. */
function handler(index) {
  const script = `"$CLAUDE_PROJECT_DIR"/.claude/hooks/check-${index % 10}.sh`;
  return [
    { type: 'command', command: `${script} rule-${index}`, timeout: 10 },
    { type: 'command', command: `sh ${script} rule-${index}`, statusMessage: `Checking ${index}` },
    { type: 'command', command: `cat >> "$CLAUDE_PROJECT_DIR/log-${index}.jsonl"` },
    { type: 'command', command: `grep -q word-${index} && { echo "Not allowed" >&2; exit 2; } || true` },
    { type: 'http', url: `http://localhost:8080/hook/${index}`, timeout: 5 },
  ][index % 5];
}

/** A project with this many handlers, in groups of five. */
export function projectWith(count) {
  const hooks = {};
  for (let group = 0; group < count / 5; group++) {
    const handlers = [0, 1, 2, 3, 4].map(offset => handler(group * 5 + offset));
    (hooks[EVENTS[group % 3]] ??= []).push({ matcher: MATCHERS[group % 5], hooks: handlers });
  }
  const scripts = Array.from({ length: 10 }, (_, index) => [
    `.claude/hooks/check-${index}.sh`,
    `${SCRIPT}# ${index}\n`,
  ]);
  const files = {
    '.claude/settings.json': { hooks },
    'package.json': {},
    'src/cart.js': '',
    ...Object.fromEntries(scripts),
  };
  return scratch({ files, executable: scripts.map(([name]) => name) });
}

/** Each has one fix. They replace a value, edit a command, remove a key, add handlers and wrap a handler. */
function mistakenGroup(index) {
  const sound = { type: 'command', command: `echo ${index}` };
  return [
    { matcher: 'bash', hooks: [sound] },
    { matcher: 'Bash', hooks: [{ ...sound, command: `tee -a $CLAUDE_PROJECT_DIR/log-${index}.jsonl` }] },
    { matcher: 'Bash', hooks: [{ ...sound, once: true }] },
    { matcher: 'Bash(git *)|Bash(npm *)', hooks: [sound] },
    sound,
  ][index % 5];
}

export function projectWithMistakes(count) {
  const PostToolUse = Array.from({ length: count }, (_, index) => mistakenGroup(index));
  return scratch({ files: { '.claude/settings.json': { hooks: { PostToolUse } } } });
}
