// Makes dist/: the programs and their chunks, a bundle for each view, the guardrails hook, the tracers, source maps, the schemas and the licences.
//   --readable  does not minify, for the debugger
//   --watch     as --readable, and bundles again whenever a source file changes
import esbuild from 'esbuild';
import fs from 'node:fs';
import { asCommonJs, fewerChunks } from './chunks.mjs';
import { FOR_NODE } from './for-node.mjs';
import { GUARD_BUNDLE } from './guard-bundle.mjs';
import { writeLicences } from './licences.mjs';
import { loadSource } from './load-source.mjs';

const watch = process.argv.includes('--watch');
const minify = !watch && !process.argv.includes('--readable');
const output = { outdir: 'dist', minify, sourcemap: true, metafile: true, logLevel: watch ? 'info' : 'warning' };
const views = fs.readdirSync('webview').filter(name => fs.existsSync(`webview/${name}/main.tsx`));

/** Node 22 and later can keep compiled code between runs, but only of files that are loaded after the call. */
const CLI_ENTRY = `#!/usr/bin/env node
require('node:module').enableCompileCache?.();
require('./cli-main.js');
`;

/** Each grammar is one file for all programs, which is read only when a script in its language is met. */
const GRAMMARS = { 'grammar-python': '@lezer/python', 'grammar-javascript': '@lezer/javascript' };
const sharedGrammars = {
  name: 'shared-grammars',
  setup(build) {
    for (const [name, module] of Object.entries(GRAMMARS))
      build.onResolve({ filter: new RegExp(`^${module}$`) }, () => ({ path: `./${name}.js`, external: true }));
  },
};

const BUNDLES = [
  // These three share chunks, and the code behind an import() is read on first use. `__dirname` is dist/ in every chunk.
  {
    ...FOR_NODE,
    entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts', 'cli-main': 'src/cli/main.ts' },
    splitting: true,
    format: 'esm',
    chunkNames: 'ext-[hash]',
    sourcemap: 'inline',
    write: false,
    plugins: [sharedGrammars, fewerChunks, asCommonJs(minify)],
  },
  { ...FOR_NODE, entryPoints: { ...GRAMMARS, 'edit-hook': 'src/cli/edit-hook.ts' } },
  GUARD_BUNDLE,
  // Whichever Node a hook finds loads this, so one that is too old to trace must still be able to read it.
  {
    ...FOR_NODE,
    entryPoints: { 'tracers/node': 'tracers/node/main.ts' },
    target: 'node12',
  },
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
].map(bundle => ({ ...output, ...bundle }));

async function writeSchemas() {
  const { allSchemas } = await loadSource('src/core/editing/schema/all-schemas.ts');
  for (const [name, schema] of Object.entries(allSchemas()))
    fs.writeFileSync(`dist/schemas/${name}`, JSON.stringify(schema));
}

/** TypeScript is bundled. */
const isShippedAsWritten = path => !/^tracers.node$|__pycache__/.test(path);

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/schemas', { recursive: true });
fs.writeFileSync('dist/cli.js', CLI_ENTRY, { mode: 0o755 });
const results = await Promise.all(BUNDLES.map(bundle => esbuild.build(bundle)));
writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
await writeSchemas();
if (fs.existsSync('tracers')) fs.cpSync('tracers', 'dist/tracers', { recursive: true, filter: isShippedAsWritten });

if (watch) for (const bundle of BUNDLES) await (await esbuild.context(bundle)).watch();
