// Makes dist/: the programs and their chunks, a bundle for each view, source maps, the schemas and the licences.
//   --readable  does not minify, for the debugger
//   --watch     as --readable, and bundles again whenever a source file changes
import esbuild from 'esbuild';
import fs from 'node:fs';
import { basename } from 'node:path';
import { FOR_NODE } from './for-node.mjs';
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

/** esbuild splits only ES modules, and VS Code 1.99 loads only CommonJS, so a second pass converts each file. */
async function writeAsCommonJs({ outputFiles = [] }) {
  for (const { path, text } of outputFiles) {
    const { code, map } = await esbuild.transform(text, {
      format: 'cjs',
      target: FOR_NODE.target,
      supported: { 'dynamic-import': false },
      banner: '"use strict";',
      footer: `//# sourceMappingURL=${basename(path)}.map`,
      sourcemap: 'external',
      minify,
    });
    fs.writeFileSync(path, code);
    fs.writeFileSync(`${path}.map`, map);
  }
}

const BUNDLES = [
  // These two share chunks, and the code behind an import() is read on first use. `__dirname` is dist/ in every chunk.
  {
    ...FOR_NODE,
    entryPoints: { extension: 'src/extension/main.ts', server: 'src/server/main.ts' },
    splitting: true,
    format: 'esm',
    chunkNames: 'chunk-[hash]',
    sourcemap: 'inline',
    write: false,
    plugins: [sharedGrammars, { name: 'commonjs', setup: build => build.onEnd(writeAsCommonJs) }],
  },
  // Not split: `check` needs most of it, and the plugin would have 45 more files to write.
  { ...FOR_NODE, entryPoints: { 'cli-main': 'src/cli/main.ts' }, plugins: [sharedGrammars] },
  { ...FOR_NODE, entryPoints: { ...GRAMMARS, 'edit-hook': 'src/cli/edit-hook.ts' } },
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

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/schemas', { recursive: true });
fs.writeFileSync('dist/cli.js', CLI_ENTRY, { mode: 0o755 });
const results = await Promise.all(BUNDLES.map(bundle => esbuild.build(bundle)));
writeLicences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
await writeSchemas();

if (watch) for (const bundle of BUNDLES) await (await esbuild.context(bundle)).watch();
