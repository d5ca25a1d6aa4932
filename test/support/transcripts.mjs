// Writes transcript lines in the shapes that Claude Code does.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const transcriptPath = ({ home, project }, name = 'session.jsonl', start = project) =>
  path.join(home, '.claude/projects', start.replace(/[^a-zA-Z0-9]/g, '-'), name);

const line = (cwd, fields, time = Date.now()) =>
  `${JSON.stringify({ ...fields, uuid: randomUUID(), timestamp: new Date(time).toISOString(), cwd, sessionId: 's' })}\n`;

export const callLine = (cwd, id, input, time, name = 'Bash') =>
  line(cwd, { type: 'assistant', message: { content: [{ type: 'tool_use', id, name, input }] } }, time);

export const resultLine = (cwd, id, content, time) =>
  line(cwd, { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: id, content }] } }, time);

export function hookLine(cwd, stdout, more, time) {
  const ran = { hookName: 'PreToolUse:Bash', hookEvent: 'PreToolUse', command: 'guard.sh', exitCode: 0, durationMs: 3 };
  return line(
    cwd,
    { type: 'attachment', attachment: { type: 'hook_success', ...ran, stdout, stderr: '', ...more } },
    time,
  );
}

export function append(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.appendFileSync(file, text);
}

export const debugPath = ({ home }, session = 's') => path.join(home, '.claude/debug', `${session}.txt`);

export const debugLine = (message, time = Date.now()) => `${new Date(time).toISOString()} [DEBUG] ${message}\n`;

export const runLine = (command, time, ending = 'finished with status 0 (3ms)') =>
  debugLine(`Hooks: PreToolUse:Bash [${command}] ${ending}`, time);
