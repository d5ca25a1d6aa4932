// Makes dist/: one bundle for each program and each view, with source maps, and the schemas and licences.
//   --readable  does not minify, for the debugger
//   --watch     as --readable, and bundles again whenever a source file changes
import esbuild from 'esbuild';
import fs from 'node:fs';
import { FOR_NODE } from './for-node.mjs';
import { writeLicences } from './licences.mjs';
import { loadSource } from './load-source.mjs';

const watch = process.argv.includes('--watch');
const minify = !watch && !process.argv.includes('--readable');
const output = { outdir: 'dist', minify, sourcemap: true, metafile: true, logLevel: watch ? 'info' : 'warning' };
const views = fs.readdirSync('webview').filter(name => fs.existsSync(`webview/${name}/main.tsx`));

const BUNDLES = [
  { ...FOR_NODE, entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts' } },
  { ...FOR_NODE, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } },
  { ...FOR_NODE, entryPoints: { 'edit-hook': 'src/cli/edit-hook.ts' } },
  {
    entryPoints: {
      ...Object.fromEntries(views.map(name => [`webview/${name}`, `webview/${name}/main.tsx`])),
      'webview/codicon': '@vscode/codicons/dist/codicon.css',
    },
    bundle: true,
    target: 'chrome130',
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
  },
].map(bundle => ({ ...bundle, ...output }));

async function writeSchemas() {
  const { allSchemas } = await loadSource('src/core/editing/schema/all-schemas.ts');
  fs.mkdirSync('dist/schemas');
  for (const [name, schema] of Object.entries(allSchemas()))
    fs.writeFileSync(`dist/schemas/${name}`, JSON.stringify(schema));
}

fs.rmSync('dist', { recursive: true, force: true });
const results = await Promise.all(BUNDLES.map(bundle => esbuild.build(bundle)));
writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
await writeSchemas();

if (watch) for (const bundle of BUNDLES) await (await esbuild.context(bundle)).watch();
