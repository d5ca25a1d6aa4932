/** How esbuild bundles our source for Node. */
export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};
