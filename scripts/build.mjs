// Bundles the extension, the language server, the command line, the views and the schemas into dist/.
import { build } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildExtension } from './build-extension.mjs';
import { FOR_NODE } from './for-node.mjs';
import { writeLicences } from './licences.mjs';
import { loadSource } from './load-source.mjs';
import { buildQuickCheck } from './quick-check.mjs';

const common = { bundle: true, minify: true, metafile: true, outdir: 'dist', logLevel: 'warning' };
const views = readdirSync('webview').filter(name => existsSync(`webview/${name}/main.tsx`));

rmSync('dist', { recursive: true, force: true });
const bundles = await Promise.all([
  buildExtension(),
  build({
    ...FOR_NODE,
    ...common,
    entryPoints: { server: 'src/server/main.ts', 'cli/all': 'src/cli/bundles/all.ts', 'cli/yaml': 'yaml' },
  }),
  build({ ...FOR_NODE, ...common, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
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
mkdirSync('dist/schemas');
for (const [name, schema] of Object.entries(allSchemas()))
  writeFileSync(`dist/schemas/${name}`, JSON.stringify(schema));
writeLicences(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
await buildQuickCheck();
