// Conversations that are played both by Hookwright and in Claude Code, with one hook that notes all that it gets.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { command, hookwright } from './cli.mjs';
import { scratch } from './scratch.mjs';

export const recordingOf = ({ name }) =>
  fileURLToPath(new URL(`../fixtures/conversations/${name.toLowerCase().replace(/\W+/g, '-')}.jsonl`, import.meta.url));

const answering = fields => `echo '${JSON.stringify(fields)}'`;
const output = (hookEventName, fields) => answering({ hookSpecificOutput: { hookEventName, ...fields } });
const REFUSE = 'echo No. >&2; exit 2';

/** What the hook does, by its event and a word in its input. */
const RULES = [
  ['SessionStart', 'startup', '[ -z "$GREET" ] || echo Hello'],
  ['UserPromptSubmit', 'forbidden', REFUSE],
  ['UserPromptSubmit', 'background', output('UserPromptSubmit', { additionalContext: 'Background' })],
  ['PreToolUse', 'forbidden', REFUSE],
  ['PreToolUse', 'differs', `[ ! -e "$CLAUDE_CONFIG_DIR/.claude.json" ] || { ${REFUSE}; }`],
  ['PreToolUse', 'denied', output('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'No.' })],
  ['PreToolUse', 'question', output('PreToolUse', { permissionDecision: 'ask' })],
  ['PreToolUse', 'rewritten', output('PreToolUse', { updatedInput: { command: 'echo other' } })],
  ['PreToolUse', 'halt-before', answering({ continue: false })],
  ['PreToolUse', 'publish', `grep -q '"command":"echo tested"' "$transcript" || { ${REFUSE}; }`],
  ['PreToolUse', 'commit', `[ "$(git branch --show-current)" != main ] || { ${REFUSE}; }`],
  ['PreToolUse', 'deploy', `[ -e "$HOME/$session" ] || { ${REFUSE}; }`],
  ['PermissionRequest', 'unwanted', output('PermissionRequest', { decision: { behavior: 'deny', message: 'No.' } })],
  ['PostToolUse', 'tested', 'touch "$HOME/$session"'],
  ['PostToolUse', 'halt-after', answering({ continue: false })],
  ['PostToolUse', 'untidy', answering({ decision: 'block', reason: 'Tidy it.' })],
  ['PostToolUse', 'background', output('PostToolUse', { additionalContext: 'Background' })],
  ['Stop', 'unfinished', REFUSE],
  ['Stop', 'halt', answering({ continue: false })],
];

/** Claude Code writes the transcript on a timer, so there the hook waits until the file has stopped growing. */
const HOOK = `input=$(cat)
field() { rest=\${input#*\\"$1\\":\\"}; printf %s "\${rest%%\\"*}"; }
transcript=$(field transcript_path) session=$(field session_id)
size() { cat "$transcript" 2>/dev/null | wc -c; }
[ -e "$CLAUDE_CONFIG_DIR/.claude.json" ] && until before=$(size); sleep 0.4; [ "$before" = "$(size)" ]; do :; done
{ printf '%s\\n' "$HOME" "$CLAUDE_PROJECT_DIR" "$PWD" "$(cat "$CLAUDE_PROJECT_DIR/a.txt")" "$input"
  cat "$transcript" 2>/dev/null || echo null; echo ---; } >> "$LOG"
case $input in
${RULES.map(([event, word, action]) => `*'"hook_event_name":"${event}"'*${word}*) ${action};;`).join('\n')}
esac
`;

const EVENTS = [
  ...['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PermissionRequest'],
  ...['PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'],
];

const go = { prompt: 'Go' };
const BLOCKED = { expect: { blocked: true } };
const PASSES = { expect: { blocked: false } };
const bash = (word, more) => ({ tool: 'Bash', input: { command: `echo ${word}` }, ...more });
const onFile = (tool, input, more) => ({ tool, input: { file_path: '<project>/a.txt', ...input }, ...more });
const done = { stop: 'Done', ...PASSES };
const unfinished = { stop: 'It is unfinished', ...BLOCKED };

export const CONVERSATIONS = Object.entries({
  'a prompt and an answer': [go, done],
  'a call': [go, bash('one', { result: { stdout: 'one' } }), done],
  'a blocked call': [go, bash('forbidden', BLOCKED), done],
  'a denied call': [go, bash('denied', BLOCKED), done],
  'a failure': [go, bash('one', { fails: 'Exit code 1' }), done],
  'a blocked prompt': [{ prompt: 'Something forbidden', ...BLOCKED }, go, done],
  'Stop blocked once': [go, unfinished, done],
  'Stop blocked twice': [go, unfinished, bash('one'), unfinished, done],
  'a new prompt after a blocked Stop': [go, unfinished, done, { prompt: 'Again' }, done],
  'a prompt that interrupts a blocked Stop': [go, unfinished, { prompt: 'Again' }, done],
  'a call with no prompt before it': [bash('one'), done],
  'rewritten input': [go, bash('rewritten'), done],
  'an ask': [go, bash('question', PASSES), done],
  'an ask that a hook denies': [go, bash('unwanted question', BLOCKED), done],
  'continue: false before a call': [go, bash('halt-before'), { prompt: 'Again' }, done],
  'continue: false after a call': [go, bash('halt-after'), { prompt: 'Again' }, done],
  'continue: false on Stop': [go, { stop: 'I halt' }, { prompt: 'Again' }, done],
  context: [{ prompt: 'Some background' }, bash('background'), done],
  'context at the start': { env: { GREET: '1' }, steps: [go, done] },
  feedback: [go, bash('untidy'), done],
  'Write and Edit': [
    go,
    onFile('Write', { content: 'two' }),
    onFile('Edit', { old_string: 'two', new_string: 'three' }, { expect: { files: { 'a.txt': 'three' } } }),
  ],
  'a blocked Write': [go, onFile('Write', { content: 'forbidden' }, BLOCKED), done],
  'an Edit that does not fit': [go, onFile('Edit', { old_string: 'absent', new_string: 'two' }), done],
  'two sessions': [
    go,
    bash('tested'),
    { ...go, session: 'other' },
    bash('deploy', { ...BLOCKED, session: 'other' }),
    bash('deploy', PASSES),
  ],
  'a worktree': {
    git: { branch: 'main', worktrees: { 'trees/fix': 'fix' } },
    steps: [
      go,
      bash('commit', BLOCKED),
      { ...go, session: 'other', cwd: 'trees/fix' },
      bash('commit', { ...PASSES, session: 'other', cwd: 'trees/fix' }),
    ],
  },
  'a hook that reads the transcript': [go, bash('publish', BLOCKED), bash('tested'), bash('publish', PASSES)],
}).map(([name, one]) => ({ name, files: { 'a.txt': 'one' }, ...(Array.isArray(one) ? { steps: one } : one) }));

/** The fields that hooks are known to read. Claude Code writes more. */
const LINE_FIELDS = `parentUuid isSidechain promptId uuid timestamp cwd sessionId version gitBranch isMeta toolUseResult`;

/** A line in short. Bookkeeping, and what Claude Code attaches by itself, are left out. */
function lineInShort(line) {
  const { type, subtype, attachment, message, gitBranch } = line;
  const isHooksWord = /^hook_/.test(attachment?.type) && (attachment.blockingError || attachment.content?.length > 0);
  if (!line.uuid || (attachment && !isHooksWord)) return [];
  const block = ({ type, name, is_error }) => [type, name, is_error && 'error'].filter(Boolean).join(' ');
  const content = Array.isArray(message?.content) ? `[${message.content.map(block)}]` : message && 'string';
  const lacks = LINE_FIELDS.split(' ').filter(name => !(name in line));
  return `${type} ${subtype ?? attachment?.type ?? content} on ${gitBranch}, without ${lacks.join(' ')}`;
}

const VALUES = ['prompt', 'source', 'tool_name', 'tool_input', 'error', 'stop_hook_active', 'last_assistant_message'];

/** What the hook got in the last of the runs that wrote this log. */
function firedIn(log) {
  const entries = log.split('---\n').flatMap(entry => (entry ? [entry.trimEnd().split('\n')] : []));
  const [sessions, seen] = [new Set(), new Map()];
  return entries
    .filter(([home]) => home === entries.at(-1)[0])
    .map(([, project, folder, file, input, ...transcript]) => {
      const payload = JSON.parse(input.replaceAll(project, '<project>'));
      const lines = transcript[0] === 'null' ? undefined : transcript.flatMap(line => lineInShort(JSON.parse(line)));
      const added = lines?.slice(seen.get(payload.session_id) ?? 0);
      seen.set(payload.session_id, lines?.length);
      return {
        event: payload.hook_event_name,
        session: [...sessions.add(payload.session_id)].indexOf(payload.session_id),
        cwd: `${payload.cwd} ${folder.replace(project, '<project>')}`,
        fields: Object.keys(payload).sort().join(' '),
        ...Object.fromEntries(VALUES.flatMap(name => (name in payload ? [[name, payload[name]]] : []))),
        file,
        transcriptGained: added ?? 'no file',
      };
    });
}

/** Runs `hookwright test` on one conversation. */
export async function playConversation(conversation, args, onTestFinished) {
  const hook = command('sh "$CLAUDE_PROJECT_DIR/.claude/hook.sh"');
  const env = { ...conversation.env, LOG: '{{PROJECT}}/log' };
  const place = scratch({
    files: {
      '.claude/settings.json': { hooks: Object.fromEntries(EVENTS.map(event => [event, [{ hooks: [hook] }]])) },
      '.claude/hook.sh': HOOK,
      '.claude/hookwright/cases/steps.json': { version: 2, cases: [{ ...conversation, env }] },
    },
  });
  onTestFinished(place.remove);
  const { json, stderr } = await hookwright(place, ['test', '--json', ...args]);
  const log = path.join(place.project, 'log');
  return { place, result: json?.cases[0] ?? stderr, fired: fs.existsSync(log) && firedIn(place.read('log')) };
}
