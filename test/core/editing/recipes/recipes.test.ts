import fs from 'node:fs';
import { expect, it } from 'vitest';
import { configure } from '../../../../src/core/configuration/configuration';
import { presentHook } from '../../../../src/node/recipes/prepare';
import { hookwright, placeWith } from '../../../support/cli.mjs';
import { ALL_RECIPES, defaultsOf, installGate, installRecipe, shop } from '../../../support/recipes';
import { checkPlace } from '../../../support/rules';

it('has no findings and passes its cases with every recipe in one project', async () => {
  const place = shop();
  for (const { id } of ALL_RECIPES) installRecipe(place, id);
  installGate(place, [{ command: 'npm test', reason: 'The tests fail.' }]);
  installGate(place, [{ file: 'dist', reason: 'Build it.' }], { claim: 'Ça marche', mostBlocks: 3 });
  const { files, findings } = checkPlace(place);
  expect(findings).toEqual([]);

  const { json, code } = await hookwright(place, ['test', '--json']);
  expect(json.cases.filter(({ passed }) => !passed)).toEqual([]);
  // The three guards share one hook and one file of cases, and each gate has its own.
  const distinct = ALL_RECIPES.length - 2;
  expect([code, new Set(json.cases.map(({ file }) => file)).size]).toEqual([0, distinct + 2]);

  const configuration = configure(place.project, files);
  const found = ALL_RECIPES.map(recipe => presentHook(recipe.blueprint(defaultsOf(recipe, place)), configuration));
  expect([found.includes(undefined), new Set(found).size]).toEqual([false, distinct]);
}, 180_000);

it('never overwrites a file', () => {
  const place = shop({ '.claude/hooks/format.mjs': 'mine' });
  expect(Object.keys(installRecipe(place, 'format').files)).toEqual([
    '.claude/hooks/format-2.mjs',
    '.claude/hookwright/cases/format-2.json',
  ]);
  expect(place.read('.claude/hooks/format.mjs')).toBe('mine');
});

it.for([
  ['type-check', { 'package.json': { devDependencies: { 'vue-tsc': '*' } } }, 'vue-tsc --noEmit'],
  ['type-check', { 'tsconfig.json': { references: [] } }, 'tsc --build'],
  ['format', { 'go.mod': '' }, 'gofmt -w'],
  ['background-tests', { 'package.json': { scripts: { test: 'x' } }, 'pnpm-lock.yaml': '' }, 'pnpm test'],
  ['background-tests', { 'Cargo.toml': '' }, 'cargo test'],
])('reads the default of %s from the project', ([id, files, command]) => {
  expect(
    defaultsOf(
      ALL_RECIPES.find(recipe => recipe.id === id),
      placeWith({ files }),
    ).command,
  ).toBe(command);
});

it.for(['block-destructive', 'protect-files', 'protect-secrets'])(
  '%s fails closed, and its cases fail, when its script is missing',
  async id => {
    const place = shop();
    fs.rmSync(installRecipe(place, id).script);
    const stdin = JSON.stringify({ tool_name: 'Bash' });
    expect((await hookwright(place, ['run', 'PreToolUse', '--input', '-', '--json'], { stdin })).json).toMatchObject({
      blocked: true,
      verdict: { kind: 'crashed' },
    });
    expect((await hookwright(place, ['test', '--json'])).json.cases.filter(({ passed }) => passed)).toEqual([]);
  },
);
