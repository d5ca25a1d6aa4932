// Bundles the extension, the language server, the command line, the views and the schemas into dist/.
import { build } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { loadSource } from './load-source.mjs';

const common = { bundle: true, minify: true, outdir: 'dist', logLevel: 'warning' };
const views = readdirSync('webview').filter(name => existsSync(`webview/${name}/main.tsx`));

const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
  // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
  mainFields: ['module', 'main'],
  // fdir hands this to createRequire, and CommonJS has no import.meta.
  define: { 'import.meta.url': '__filename' },
};

await Promise.all([
  build({ ...forNode, entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts' } }),
  build({ ...forNode, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({
    ...common,
    entryPoints: {
      ...Object.fromEntries(views.map(name => [`webview/${name}`, `webview/${name}/main.tsx`])),
      'webview/codicon': '@vscode/codicons/dist/codicon.css',
    },
    target: 'chrome130',
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
  }),
]);

const { allSchemas } = await loadSource('src/core/schema/all-schemas.ts');
mkdirSync('dist/schemas', { recursive: true });
for (const [name, schema] of Object.entries(allSchemas()))
  writeFileSync(`dist/schemas/${name}`, JSON.stringify(schema));
