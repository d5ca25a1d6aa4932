// Stop hook: sends Claude back until the tests have passed after its last change. It runs no test itself.
// On PostToolUse and PostToolUseFailure it notes what happened, in a temporary file for each session.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

const TESTS = 'npm test';
// How often in one turn Claude is sent back, as long as it keeps trying.
const MOST_BLOCKS = 3;
const NEEDS_NO_TESTS = /\.(md|txt|log)$/i;
// Beside the edit tools and redirections, these count as a change.
const CHANGING_COMMANDS = [
  /^(sed|perl)\b.* (-[a-z]*i|--in-place)/,
  /^(patch|git (apply|mv|rm|restore|revert|merge|rebase|cherry-pick))( |$)/,
  /^(Set|Add)-Content /i,
];

const input = JSON.parse(readFileSync(0, 'utf8'));
const key = createHash('sha256').update(`${input.session_id} ${process.argv[1]}`).digest('hex');
const notesFile = join(tmpdir(), `tests-since-edit-${key.slice(0, 32)}`);
// Appending loses nothing when several hooks run at once.
const note = word => appendFileSync(notesFile, `${word}\n`, { mode: 0o600 });

function needsTests(path) {
  const isIn = folder => {
    const steps = relative(folder, resolve(input.cwd, path));
    return !isAbsolute(steps) && steps.split(sep)[0] !== '..';
  };
  return !NEEDS_NO_TESTS.test(path) && [process.env.CLAUDE_PROJECT_DIR, input.cwd].some(isIn);
}

/** A line's commands, each with the operator that follows it. Quoted text and here-documents hold none. */
function commandsOf(line) {
  const parts = line
    .replace(/<<-?\s*['"]?(\w+)['"]?(.*)[^]*?\n\s*\1$/gm, '$2')
    .replace(/'[^']*'|"(?:\\.|[^"\\])*"/g, quoted => quoted.replace(/[;&|>#\n]/g, ' '))
    .replace(/\d?>&\d|&(?=>)|\\\r?\n|(?<!\S)#.*|[()]/g, ' ')
    .replace(/[;\s]+$/, '')
    .split(/(&&|\|\||[;&|\n])\s*/);
  const bare = text => text.replace(/\s+/g, ' ').replace(/^ ?(\w+=\S* |(env|time|timeout \S+) )*| $/g, '');
  return parts.flatMap((text, at) => (at % 2 ? [] : { text: bare(text), then: parts[at + 1] }));
}

function changesFiles({ text }) {
  const target = />\s*['"]?([^\s'">$~]+\.\w+)/.exec(text)?.[1];
  return CHANGING_COMMANDS.some(pattern => pattern.test(text)) || (!!target && needsTests(target));
}

function afterCommand() {
  const { hook_event_name, tool_input, tool_response } = input;
  const commands = commandsOf(tool_input.command);
  const wanted = commandsOf(TESTS).map(({ text }) => `${text} `);
  const start = commands.findLastIndex((_, at) =>
    wanted.every((text, offset) => `${commands[at + offset]?.text} `.startsWith(text)),
  );
  if (start < 0) return commands.some(changesFiles) && note('changed');

  const last = start + wanted.length - 1;
  // The call's success says nothing of the tests in `npm test | tail` or `npm test || true`.
  const keepFailure = /\bset -\w*o pipefail/.test(tool_input.command) ? ['&&', '|'] : ['&&'];
  const isHidden =
    commands[start - 1]?.then === '||' || commands.slice(last).some(({ then }) => then && !keepFailure.includes(then));
  const isUnfinished = tool_input.run_in_background || tool_response?.backgroundTaskId || tool_response?.interrupted;
  if (commands.slice(0, start).some(changesFiles)) note('changed');
  if (hook_event_name === 'PostToolUse' && !isHidden && !isUnfinished) rmSync(notesFile, { force: true });
  else if (existsSync(notesFile)) note(hook_event_name === 'PostToolUse' ? 'unclear' : 'failed');
  if (commands.slice(last + 1).some(changesFiles)) note('changed');
}

function atStop() {
  if (!existsSync(notesFile)) return;
  const notes = readFileSync(notesFile, 'utf8').trim().split('\n');
  const blocks = notes.slice(notes.lastIndexOf('blocked')).filter(word => word.startsWith('blocked')).length;
  const isStuck = notes.at(-1).startsWith('blocked') || blocks >= MOST_BLOCKS;
  if (input.stop_hook_active && isStuck) {
    const systemMessage = `Claude stops, though ${TESTS} has not passed since its last change.`;
    return console.log(JSON.stringify({ systemMessage }));
  }
  note(input.stop_hook_active && notes.includes('blocked') ? 'blocked again' : 'blocked');
  const reasons = {
    changed: `Run ${TESTS}: it has not run since your last change.`,
    failed: `${TESTS} failed after your last change. Fix that, and run it again.`,
    unclear: `Run ${TESTS} by itself, with no pipe and not in the background, so that its exit code shows.`,
  };
  const reason = reasons[notes.findLast(word => word in reasons)] ?? reasons.changed;
  console.log(JSON.stringify({ decision: 'block', reason }));
}

if (input.hook_event_name === 'Stop') atStop();
else if (input.tool_input.command) afterCommand();
else if (needsTests(input.tool_input.file_path ?? input.tool_input.notebook_path ?? '')) note('changed');
