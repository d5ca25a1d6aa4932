// One conversation, with the events that Claude Code fires in it. Both it and our player are held to the list.
import { command } from './cli.mjs';

const HOOK = `
const fs = require('node:fs');
const input = JSON.parse(fs.readFileSync(0, 'utf8'));
const [event, command] = [input.hook_event_name, input.tool_input?.command];
const id = input.tool_use_id ?? input.tool_calls?.[0].tool_use_id;
const line = [event, command ?? input.stop_hook_active ?? input.tool_name, process.env.FROM_ENV_FILE];
fs.appendFileSync(process.env.LOG, JSON.stringify({ line: line.join(' ').trim(), id, turn: input.prompt_id }) + '\\n');
const answer = fields => console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...fields } }));
if (event === 'SessionStart') fs.appendFileSync(process.env.CLAUDE_ENV_FILE, 'export FROM_ENV_FILE=seen\\n');
if (event === 'PreToolUse') {
  if (command === 'echo ask') answer({ permissionDecision: 'ask' });
  if (command === 'echo old') answer({ updatedInput: { command: 'echo new' } });
  if (command === 'echo halt') console.log('{"continue":false}');
}
if (command === 'echo deny' || input.last_assistant_message === 'Too soon.') {
  console.error('No.');
  process.exit(2);
}`;
const EVENTS =
  'SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure PostToolBatch Stop';
const hooks = EVENTS.split(' ').map(event => [event, [{ hooks: [command(`"${process.execPath}" .claude/log.cjs`)] }]]);

export const LOGGING_FILES = {
  '.claude/settings.json': { hooks: Object.fromEntries(hooks) },
  '.claude/log.cjs': HOOK,
};

const bash = (line, more) => ({ tool: 'Bash', input: { command: line }, ...more });

export const LOGGED_STEPS = [
  { prompt: 'One' },
  bash('echo deny'),
  bash('echo ask'),
  bash('echo old'),
  bash('false', { fails: 'Exit code 1' }),
  { tool: 'Edit', input: { file_path: 'a.txt', old_string: 'absent', new_string: 'b' } },
  { tool: 'Read', input: { file_path: 'absent.txt' } },
  { stop: 'Too soon.' },
  { stop: 'Done.' },
  { prompt: 'Two' },
  { stop: 'Too soon.' },
  bash('echo halt'),
  { stop: 'Never said.' },
];

export const LOGGED_EVENTS = [
  ...['SessionStart', 'UserPromptSubmit'],
  ...['PreToolUse echo deny', 'PostToolBatch'],
  ...['PreToolUse echo ask', 'PermissionRequest echo ask', 'PostToolUse echo ask', 'PostToolBatch'],
  ...['PreToolUse echo old', 'PostToolUse echo new', 'PostToolBatch'],
  ...['PreToolUse false', 'PostToolUseFailure false', 'PostToolBatch'],
  'PostToolBatch',
  ...['PreToolUse Read', 'PostToolUseFailure Read', 'PostToolBatch'],
  ...['Stop false', 'Stop true', 'UserPromptSubmit', 'Stop false'],
  ...['PreToolUse echo halt', 'PostToolUse echo halt'],
];

/** The events in a log, and how many calls and prompts their ids tell apart. */
export function readLog(text) {
  const entries = text.trim().split('\n').map(JSON.parse);
  const distinct = field => new Set(entries.flatMap(entry => entry[field] ?? [])).size;
  return { events: entries.map(({ line }) => line), calls: distinct('id'), turns: distinct('turn') };
}
