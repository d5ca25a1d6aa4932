// PostToolUse hook: formats the file that Claude has just edited. It never blocks.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, extname, join } from 'node:path';

const FORMATTER = 'prettier --write';
const EXTENSIONS = ['.js', '.ts'];

const file = JSON.parse(readFileSync(0, 'utf8')).tool_input.file_path;
const project = process.env.CLAUDE_PROJECT_DIR;

if (EXTENSIONS.includes(extname(file))) {
  // In a variable, the path stays one word whatever it holds.
  const command = `${FORMATTER} ${process.platform === 'win32' ? '"%EDITED_FILE%"' : '"$EDITED_FILE"'}`;
  const PATH = join(project, 'node_modules', '.bin') + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, EDITED_FILE: file };
  const { status, stderr } = spawnSync(command, { shell: true, cwd: project, env, encoding: 'utf8' });
  if (status !== 0) {
    // Exit 1 tells you, and lets Claude carry on.
    console.error(`${FORMATTER} failed: ${stderr.trim().slice(0, 500)}`);
    process.exit(1);
  }
}
