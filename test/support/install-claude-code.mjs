// Vitest's global setup for the tests that run Claude Code. The workers inherit this environment.
import { findClaudeCode } from '../../scripts/programs.mjs';

export function setup() {
  process.env.CLAUDE_CODE_BIN = findClaudeCode();
}
