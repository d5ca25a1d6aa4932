import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const SECONDS_A_LINE = 3;

/** Copies the demo into `dir`. `env` makes its Claude config folder the user's. */
export function copyDemo(dir) {
  const project = path.join(dir, 'shop');
  const claudeConfig = path.join(dir, 'claude-config');
  fs.cpSync(new URL('../demo/project', import.meta.url), project, { recursive: true });
  fs.cpSync(new URL('../demo/claude-config', import.meta.url), claudeConfig, { recursive: true });
  return { project, claudeConfig, env: { CLAUDE_CONFIG_DIR: claudeConfig } };
}

/** Gives a copy of the demo a short session that has just ended, so that the panel has something to show. */
export function addSession({ project, claudeConfig }) {
  const recorded = fs.readFileSync(new URL('../demo/session.jsonl', import.meta.url), 'utf8');
  const lines = recorded.replaceAll('<project>', JSON.stringify(project).slice(1, -1)).trim().split('\n');
  const start = Date.now() - lines.length * SECONDS_A_LINE * 1000;
  const placed = lines.map((line, index) => {
    const timestamp = new Date(start + index * SECONDS_A_LINE * 1000).toISOString();
    return `${JSON.stringify({ ...JSON.parse(line), uuid: randomUUID(), timestamp, cwd: project, sessionId: 'demo' })}\n`;
  });

  // The hooks are older than the session, or each call would say that they have changed since.
  const earlier = new Date(start - 60_000);
  for (const folder of [project, claudeConfig])
    for (const name of fs.readdirSync(folder, { recursive: true }))
      fs.utimesSync(path.join(folder, name), earlier, earlier);

  const transcripts = path.join(claudeConfig, 'projects', project.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200));
  fs.mkdirSync(transcripts, { recursive: true });
  fs.writeFileSync(path.join(transcripts, 'demo.jsonl'), placed.join(''));
}
