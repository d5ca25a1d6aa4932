// PostToolUse hook: type-checks the project after an edit, and hands the errors to Claude.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

const CHECKER = 'tsc --noEmit';
const MOST_LINES = 40;

const file = JSON.parse(readFileSync(0, 'utf8')).tool_input.file_path;
const project = process.env.CLAUDE_PROJECT_DIR;

if (/\.([cm]?ts|tsx|vue)$/.test(file)) {
  // The saved cases put a stand-in here, since the project has no errors to show.
  const checker = process.env.TYPE_CHECK_COMMAND ?? CHECKER;
  const PATH = join(project, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const options = { shell: true, cwd: project, env: { ...process.env, PATH }, encoding: 'utf8', maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(checker, options);
  // With "pretty" in tsconfig.json, tsc prints in colour.
  const report = stripVTControlCharacters(stdout);
  const lines = (report + stderr).trim().split('\n');
  const printsHelp = /^tsc: The TypeScript Compiler/m.test(report);
  if (status !== 0 && (printsHelp || !/\berror\b/.test(report))) {
    console.error(`${checker} could not run: ${printsHelp ? 'it found no tsconfig.json' : lines[0]}`);
    process.exit(1);
  }
  if (status !== 0) {
    const rest = lines.length > MOST_LINES ? [`… and ${lines.length - MOST_LINES} more lines`] : [];
    console.error(['The project has type errors:', ...lines.slice(0, MOST_LINES), ...rest].join('\n'));
    process.exit(2);
  }
}
