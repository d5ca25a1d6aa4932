import { build } from 'esbuild';
import fs from 'node:fs';
import { FOR_NODE } from './for-node.mjs';

/** What is imported dynamically stays in its chunk. */
const keepChunks = {
  name: 'keep-chunks',
  setup: bundler =>
    bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined)),
};

/** Builds the extension so that activation reads one small file, and each feature loads its code when it is used. */
export async function buildExtension() {
  // esbuild splits only ES modules, and VS Code 1.99 loads only CommonJS.
  const split = await build({
    ...FOR_NODE,
    entryPoints: { extension: 'src/extension/main.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    format: 'esm',
    splitting: true,
    metafile: true,
  });
  const inPlace = {
    outdir: 'dist',
    outbase: 'dist',
    allowOverwrite: true,
    format: 'cjs',
    minify: true,
    supported: { 'dynamic-import': false },
  };
  await build({ ...FOR_NODE, ...inPlace, entryPoints: ['dist/extension.js'], plugins: [keepChunks] });
  // esbuild would copy all of VS Code's API once for each module that imports it.
  const entry = fs.readFileSync('dist/extension.js', 'utf8').replace(/[\w$]+\((require\("vscode"\))(,1)?\)/g, '$1');
  fs.writeFileSync('dist/extension.js', entry);
  await build({ ...inPlace, entryPoints: ['dist/chunks/*.js'], platform: 'node', target: FOR_NODE.target });
  return split;
}
