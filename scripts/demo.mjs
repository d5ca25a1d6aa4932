import fs from 'node:fs';
import path from 'node:path';

/** Copies the demo into `dir`. `env` makes its Claude config folder the user's. */
export function copyDemo(dir) {
  const project = path.join(dir, 'shop');
  const claudeConfig = path.join(dir, 'claude-config');
  fs.cpSync(new URL('../demo/project', import.meta.url), project, { recursive: true });
  fs.cpSync(new URL('../demo/claude-config', import.meta.url), claudeConfig, { recursive: true });
  return { project, claudeConfig, env: { CLAUDE_CONFIG_DIR: claudeConfig } };
}
