// How the guardrails hook is bundled. It starts on every call and keeps no cache, so it pays each time for all that it compiles.
import esbuild from 'esbuild';
import fs from 'node:fs';
import { join } from 'node:path';
import { FOR_NODE } from './for-node.mjs';
import { licencesOf } from './licences.mjs';

/**
 * The functions that the hook takes from each package that not every call needs: a file tool has no command to parse,
 * and only a broken rule file has a line to find. Importing one that is not listed fails the build.
 */
const DEFERRED = {
  unbash: ['parse', 'forEachChild'],
  'jsonc-parser': ['parseTree', 'findNodeAtLocation', 'printParseErrorCode'],
};

const FOR_GUARD = { ...FOR_NODE, target: 'node18', sourcemap: false, write: false };

/** jsonc-parser's formatter builds 1,200 strings as it loads, and the guard never formats. */
const withoutFormatter = {
  name: 'without-formatter',
  setup: build =>
    build.onResolve({ filter: /^\.\/impl\/(format|edit)$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, `${path}.js`),
      sideEffects: false,
    })),
};

/** Node parses all the code in a file before it runs any, so a package stays a string until one of its functions is called. */
async function deferredModule(name, minify) {
  const { outputFiles } = await esbuild.build({
    ...FOR_GUARD,
    stdin: { contents: `import { ${DEFERRED[name]} } from '${name}'; give({ ${DEFERRED[name]} });`, resolveDir: '.' },
    format: 'esm',
    minify,
    plugins: [withoutFormatter],
  });
  const code = `'use strict';${outputFiles[0].text}`;
  return [
    `import { compileFunction } from 'node:vm';`,
    // Inside a function, the string would be scanned again when that is compiled.
    `let code = ${JSON.stringify(code)}, functions;`,
    `function load() {`,
    `  if (!functions) compileFunction(code, ['give'])(given => (functions = given));`,
    `  return functions;`,
    `}`,
    ...DEFERRED[name].map(one => `export const ${one} = (...args) => load().${one}(...args);`),
  ].join('\n');
}

/** A deferred package keeps its place in node_modules, so that its licence is still found. */
const deferPackages = {
  name: 'defer-packages',
  setup(build) {
    for (const name of Object.keys(DEFERRED))
      build.onLoad({ filter: new RegExp(`node_modules.${name}\\b`) }, async () => ({
        contents: await deferredModule(name, build.initialOptions.minify),
      }));
  },
};

/** Projects commit this file, so it says what it is. `versionOfHook` reads its first line. */
function writeGuard({ outputFiles: [file] = [], metafile }) {
  if (!file) return;
  const { version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
  const header = [
    `Hookwright guardrails ${version}`,
    'This PreToolUse hook enforces ../hookwright/guardrails.json. It needs Node 18 or later, and nothing else.',
    'It is generated, and an update replaces it: change the rules, not this file.',
    `\nHookwright\n\n${fs.readFileSync('LICENSE', 'utf8').trim()}`,
    ...licencesOf(Object.keys(metafile.inputs)).map(licence => `\n${licence}`),
  ].flatMap(text => text.split(/\r?\n/));
  const comment = header.map(line => `// ${line}`.trimEnd()).join('\n');
  fs.writeFileSync('dist/guardrails.cjs', `${comment}\n/* eslint-disable */\n${file.text}`);
}

export const GUARD_BUNDLE = {
  ...FOR_GUARD,
  entryPoints: { guardrails: 'src/guard/main.ts' },
  // The minifier would put a deferred package between backticks, which takes twice as long to scan.
  supported: { 'template-literal': false },
  plugins: [deferPackages, { name: 'guard', setup: build => build.onEnd(writeGuard) }],
};
