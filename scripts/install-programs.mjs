// Fills the cache ahead of a run without a network, and prints where the cache is.
import { cacheFolder, findClaudeCode, findCodeServer } from './programs.mjs';

findCodeServer();
findClaudeCode();
console.log(cacheFolder());
