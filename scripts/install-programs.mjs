// Fills the cache ahead of a run without a network, and prints where the cache is.
import {
  cacheFolder,
  findClaudeCode,
  findCodeServer,
  findNode,
  findPowerShell,
  findWindowsPrograms,
  OTHER_NODE_VERSIONS,
} from './programs.mjs';
import { findWineTemplate } from './wine.mjs';

findCodeServer();
findClaudeCode();
findPowerShell();
findWindowsPrograms();
findWineTemplate();
for (const version of OTHER_NODE_VERSIONS) findNode(version);
console.log(cacheFolder());
