import { createRequire } from 'node:module';

/** How esbuild bundles our source for Node. */
export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  // Its ES module needs import.meta, which a CommonJS bundle lacks.
  alias: { tinyglobby: createRequire(import.meta.url).resolve('tinyglobby') },
  logLevel: 'warning',
};
