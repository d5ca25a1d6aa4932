// Fills the cache ahead of a run without a network, and prints where the cache is.
import {
  cacheFolder,
  findClaudeCode,
  findClaudeCodeAt,
  findCodeServer,
  findNode,
  findPowerShell,
  findWindowsPrograms,
  OLDER_CLAUDE_CODE_VERSIONS,
  OTHER_NODE_VERSIONS,
} from './programs.mjs';
import { findWineTemplate } from './wine.mjs';

findCodeServer();
findClaudeCode();
for (const version of OLDER_CLAUDE_CODE_VERSIONS) findClaudeCodeAt(version);
findPowerShell();
findWindowsPrograms();
findWineTemplate();
for (const version of OTHER_NODE_VERSIONS) findNode(version);
console.log(cacheFolder());
