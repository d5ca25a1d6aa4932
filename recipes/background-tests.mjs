// PostToolUse hook, in the background: runs the tests after edits. Claude reads the result on its next turn.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TESTS = 'npm test';
const LAST_LINES = 30;
const QUIET_MS = 1000;

const { session_id, tool_input } = JSON.parse(readFileSync(0, 'utf8'));
if (/\.(md|txt)$/.test(tool_input.file_path)) process.exit(0);

// Of several edits in a row, only the last one runs the tests.
const latest = join(tmpdir(), `background-tests-${session_id}`);
writeFileSync(latest, String(process.pid));
await sleep(QUIET_MS);
if (readFileSync(latest, 'utf8') !== String(process.pid)) process.exit(0);

// The saved cases put a stand-in here.
const tests = process.env.BACKGROUND_TESTS_COMMAND ?? TESTS;
const project = process.env.CLAUDE_PROJECT_DIR;
const PATH = join(project, 'node_modules', '.bin') + delimiter + process.env.PATH;
const env = { ...process.env, PATH, CI: 'true' }; // or a test runner may go on watching
const options = { shell: true, cwd: project, env, encoding: 'utf8', maxBuffer: Infinity };
const { status, stdout, stderr } = spawnSync(tests, options);
if (status === 0) {
  const additionalContext = 'The tests pass after your edit.';
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext } }));
} else {
  const ending = (stdout + stderr).trim().split('\n').slice(-LAST_LINES).join('\n');
  console.error(`The tests fail after your edit:\n${ending}`);
  process.exitCode = 2;
}
