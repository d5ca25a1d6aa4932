// PostToolUse hook, in the background: runs the tests after edits. Claude reads the result on its next turn.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TESTS = 'npm test';
const LAST_LINES = 30;
const QUIET_MS = 1000;
// What a shell or a package manager says when no test was started.
const NOT_STARTED = [
  /^npm (error|ERR!) (Missing script|enoent Could not read package\.json)/m,
  /ERR_PNPM_NO_(SCRIPT|IMPORTER_MANIFEST_FOUND)|^error:? (Command|Script not found) "/m,
  /^"?Error: no test specified/m,
  /^make: \*\*\* No rule to make target .test|^error: could not find `Cargo\.toml`/m,
  /is not recognized as an internal or external command/,
];
const NO_SUCH_PROGRAM = 127;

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
const output = (stdout + stderr).trim();
const ending = output.split('\n').slice(-LAST_LINES).join('\n');
if (status === 0) {
  const additionalContext = 'The tests pass after your edit.';
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext } }));
} else if (status === NO_SUCH_PROGRAM || NOT_STARTED.some(sign => sign.test(output))) {
  // No edit is to blame, and Claude does not read the stderr of exit 1.
  console.error(`${tests} could not run:\n${ending}`);
  process.exitCode = 1;
} else {
  console.error(`The tests fail. They ran after your edit, and may have failed before it too:\n${ending}`);
  process.exitCode = 2;
}
