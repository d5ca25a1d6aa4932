import { afterAll, beforeAll, expect, it } from 'vitest';
import { RECIPES } from '../../src/core/editing/recipes/catalogue';
import { CHECK_BEFORE_DONE } from '../../src/core/editing/recipes/check-before-done';
import { startComputer } from '../support/windows/computer.mjs';

const PROJECT = 'C:\\my work\\shop';
const IDS = [...RECIPES, CHECK_BEFORE_DONE.gate, ...CHECK_BEFORE_DONE.withModels].map(({ id }) => id);

let computer;
beforeAll(() => void (computer = startComputer()));
afterAll(() => computer?.stop());

/** A stand-in, installed as npm does it on Windows. It fails for a file that it was not given in one piece. */
const tool = name => ({
  [`node_modules/.bin/${name}.cmd`]: `@node "%~dp0\\${name}.js" %*\r\n`,
  [`node_modules/.bin/${name}.js`]:
    'for (const word of process.argv.slice(2)) if (!word.startsWith("-")) require("fs").statSync(word);',
});

it('installs every recipe, with no findings, and passes all their cases', async () => {
  computer.write(PROJECT, {
    'package.json': { scripts: { test: 'exit 0' } },
    ...tool('prettier'),
    ...tool('tsc'),
    ...tool('npm'),
  });
  // Git for Windows comes with cat. This bash has only its built-ins.
  computer.write('C:\\tmp', { 'cat.sh': 'cat() { while read -r line; do echo "$line"; done < "$1"; }\n' });
  const env = { BASH_ENV: 'C:/tmp/cat.sh' };
  const hookwright = (...args) => computer.hookwright([...args, '-C', PROJECT.toLowerCase()], { env });
  for (const id of IDS) expect((await hookwright('add', id)).files, id).not.toEqual([]);

  const { cases } = await hookwright('test');
  expect(cases.filter(({ passed }) => !passed).map(({ name, message }) => `${name}: ${message}`)).toEqual([]);
  // The three guards share a file.
  expect(new Set(cases.map(({ file }) => file)).size).toBe(IDS.length - 2);
  expect((await hookwright('check')).findings).toEqual([]);
}, 300_000);
