import { build } from 'esbuild';
import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { FOR_NODE } from './for-node.mjs';

/** The exports of TypeScript modules in src/, for a build script or a benchmark. */
export async function loadSource(...paths) {
  const contents = paths.map(file => `export * from './${file}';`).join('\n');
  const { outputFiles } = await build({ ...FOR_NODE, stdin: { contents, resolveDir: '.' }, write: false });
  const [module, filename] = [{}, path.resolve('dist/source.js')];
  const run = compileFunction(outputFiles[0].text, ['module', 'require', '__filename', '__dirname'], { filename });
  run(module, createRequire(filename), filename, path.dirname(filename));
  return module.exports;
}
