import { createRequire } from 'node:module';
import path from 'node:path';

const { resolve } = createRequire(import.meta.url);

/** How esbuild bundles our source for Node. */
export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  alias: {
    // Its ES module needs import.meta, which a CommonJS bundle lacks.
    tinyglobby: resolve('tinyglobby'),
    // Its build for Node is some 70 CommonJS modules, which all run at every start. This is the same code as ES modules.
    yaml: path.join(resolve('yaml/package.json'), '../browser/index.js'),
  },
  logLevel: 'warning',
};
