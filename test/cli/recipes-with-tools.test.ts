// The recipes as a person installs and runs them, with this project's own prettier and tsc.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { hookwright, placeWith } from '../support/cli.mjs';
import { shop } from '../support/recipes';

const add = async (place, ...args) => (await hookwright(place, ['add', ...args, '--json'])).json;

/** Writes a file as Claude would, and runs the hooks that follow. */
async function edit(place, name, content) {
  writeFiles(place.project, { [name]: content });
  const stdin = JSON.stringify({ tool_name: 'Write', tool_input: { file_path: `${place.project}/${name}`, content } });
  return (await hookwright(place, ['run', 'PostToolUse', '--input', '-', '--json'], { stdin })).json;
}

it("formats by the project's own rules, beside a formatter for another language", async () => {
  const place = shop({
    '.prettierrc': { singleQuote: true },
    '.prettierignore': 'vendor\n',
    'upper.js': 'const fs = require("fs"), [, , file] = process.argv; fs.writeFileSync(file, "X = 1\\n");',
  });
  expect(await add(place, 'format')).toMatchObject({ warnings: [], present: null });
  const second = ['format', '--set', 'command=node upper.js', '--set', 'extensions=.py'];
  expect(await add(place, ...second)).toMatchObject({ warnings: [], present: null });

  const files = { 'src/my $café.ts': 'const   a="b"', 'vendor/a.js': 'a( )', 'tool.py': 'x=1' };
  for (const [name, text] of Object.entries(files)) expect((await edit(place, name, text)).verdict.kind).toBe('passed');
  expect(Object.keys(files).map(name => place.read(name))).toEqual(["const a = 'b';\n", 'a( )', 'X = 1\n']);
  expect(await edit(place, 'src/bad.ts', 'const =')).toMatchObject({
    toClaude: [],
    toUser: [expect.stringContaining('SyntaxError')],
  });
}, 90_000);

it('hands Claude type errors as plain text, until they are mended', async () => {
  const compilerOptions = { types: [], lib: ['es5'], skipLibCheck: true, pretty: true };
  const place = shop({ 'tsconfig.json': { compilerOptions, include: ['src'] } });
  expect((await add(place, 'type-check')).warnings).toEqual([]);
  expect((await edit(place, 'src/a.ts', 'export const a: number = "1";')).toClaude).toEqual([
    expect.stringContaining('src/a.ts:1:14 - error TS2322'),
  ]);
  expect(await edit(place, 'src/a.ts', 'export const a: number = 1;')).toMatchObject({ toClaude: [], toUser: [] });
}, 90_000);

it('does not take the help of tsc for type errors', async () => {
  const place = shop();
  await add(place, 'type-check');
  fs.rmSync(`${place.project}/tsconfig.json`);
  expect(await edit(place, 'src/a.ts', '')).toMatchObject({
    toClaude: [],
    toUser: [expect.stringContaining('could not run')],
  });
}, 90_000);

it.for([
  ['no package.json', {}],
  ['no test script', { 'package.json': {} }],
  ["npm's placeholder", { 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }],
  ['a runner that is not installed', { 'package.json': { scripts: { test: 'no-such-runner' } } }],
])('warns of background tests with %s, and does not blame an edit', { timeout: 60_000 }, async ([, files]) => {
  const place = placeWith({ files });
  expect((await add(place, 'background-tests')).warnings).toHaveLength(1);
  expect(await edit(place, 'a.js', '')).toMatchObject({
    toClaude: [],
    handlers: [{ result: 'error', stderr: expect.stringContaining('could not run') }],
  });
});
