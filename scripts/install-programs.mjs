// Fills the cache ahead of a run without a network, and prints where the cache is.
import { cacheFolder, findClaudeCode, findCodeServer, findNode, OTHER_NODE_VERSIONS } from './programs.mjs';

findCodeServer();
findClaudeCode();
for (const version of OTHER_NODE_VERSIONS) findNode(version);
console.log(cacheFolder());
