// Vitest's global setup for the tests that run Claude Code. The workers inherit this environment.
import { findClaudeCode, findClaudeCodeAt, OLDER_CLAUDE_CODE_VERSIONS } from '../../scripts/programs.mjs';

export function setup({ name }) {
  // Two workers must not install one version at once.
  if (name === 'claude') for (const version of OLDER_CLAUDE_CODE_VERSIONS) findClaudeCodeAt(version);
  process.env.CLAUDE_CODE_BIN = findClaudeCode();
}
