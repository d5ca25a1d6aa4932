// The esbuild plugins that shape the chunks which the extension, its server and the command line share.
import esbuild from 'esbuild';
import fs from 'node:fs';
import { basename, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { FOR_NODE } from './for-node.mjs';

/** These load only what they use, since they run as a window opens, or after each edit, or need little. */
const LEAN = [
  ...['check', 'check-edit', 'list', 'log', 'why'].map(command => `src/cli/${command}`),
  'src/extension/features/outcomes/feed',
  'src/extension/features/outcomes/status-item',
  'src/extension/features/sidebar/view',
  'src/extension/project/language-client',
].map(path => join(path));

const importAll = paths => paths.map(path => `import ${JSON.stringify(`./${path}`)};`).join('\n');

/**
 * esbuild makes a chunk for each set of entries that share a file, and each `import()` is an entry.
 * Most need most of the core. If they take all of it, there are far fewer sets.
 */
export const fewerChunks = {
  name: 'fewer-chunks',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const module = relative('.', join(resolveDir, path));
      return kind === 'dynamic-import' && !LEAN.includes(module) ? { path: module, namespace: 'with-core' } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'with-core' }, ({ path }) => {
      const core = globSync('src/{core,node}/**/*.ts').sort();
      return { contents: `${importAll(core)}\nexport * from ${JSON.stringify(`./${path}`)};`, resolveDir: '.' };
    });
  },
};

function chunksOfCommandLine({ outputs }) {
  const reached = new Set(['dist/cli-main.js']);
  for (const file of reached) for (const { path, external } of outputs[file].imports) if (!external) reached.add(path);
  return new Set([...reached].map(path => basename(path)));
}

/**
 * esbuild splits only ES modules, and VS Code 1.99 loads only CommonJS, so a second pass converts each file.
 * It also renames the chunks of the command line from ext-* to lib-*, for the npm package and the plugin to take.
 * The two names are equally long, which keeps the source maps true.
 */
async function writeChunks({ outputFiles = [], metafile }, minify) {
  if (outputFiles.length === 0) return;
  const ofCommandLine = chunksOfCommandLine(metafile);
  const renamed = text =>
    text.replaceAll(/ext-\w{8}\.js/g, name => (ofCommandLine.has(name) ? name.replace('ext', 'lib') : name));
  for (const { path, text } of outputFiles) {
    const name = renamed(basename(path));
    const { code, map } = await esbuild.transform(renamed(text), {
      format: 'cjs',
      target: FOR_NODE.target,
      supported: { 'dynamic-import': false },
      banner: '"use strict";',
      footer: `//# sourceMappingURL=${name}.map`,
      sourcemap: 'external',
      minify,
    });
    fs.writeFileSync(`dist/${name}`, code);
    fs.writeFileSync(`dist/${name}.map`, map);
  }
}

export const asCommonJs = minify => ({
  name: 'commonjs',
  setup: build => build.onEnd(result => writeChunks(result, minify)),
});
