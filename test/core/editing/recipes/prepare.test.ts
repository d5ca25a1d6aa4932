import fs from 'node:fs';
import { expect, it } from 'vitest';
import { configure } from '../../../../src/core/configuration/configuration';
import { ALL_RECIPES } from '../../../../src/core/editing/recipes/catalogue';
import { thisMachine } from '../../../../src/node/machine';
import { prepareRecipe, whyNotInstall } from '../../../../src/node/recipes/prepare';
import { placeWith } from '../../../support/cli.mjs';
import { defaultsOf, installBlueprint, shop } from '../../../support/recipes';
import { checkPlace, SETTINGS } from '../../../support/rules';

const configurationOf = place => configure(place.project, checkPlace(place).files);

function blueprintOf(place, id, answers = {}) {
  const recipe = ALL_RECIPES.find(candidate => candidate.id === id);
  return recipe.blueprint({ ...defaultsOf(recipe, place), ...answers });
}

/** With nothing on PATH, so that no tool of this machine hides a missing one. */
function warnings(place, id, answers?) {
  const machine = thisMachine({ ...place.env, PATH: place.home });
  const prepared = prepareRecipe(blueprintOf(place, id, answers), configurationOf(place), machine, '.');
  return prepared.warnings.map(({ problem, detail }) => `${problem} ${detail}`);
}

const refusal = (place, blueprint) => whyNotInstall(blueprint, configurationOf(place), thisMachine(place.env))?.why;

it.for([
  ['format', 'prettier'],
  ['type-check', 'tsc'],
])('warns that %s lacks %s, unless the project has it', ([id, program]) => {
  expect(warnings(placeWith({}), id)).toEqual([expect.stringContaining(`"${program}" was not found`)]);
  expect(warnings(shop(), id)).toEqual([]);
});

it.for([
  ['cd web && CI=1 tsc', []],
  ['cd web && ./check', []],
  ['node_modules/.bin/tsc', []],
  ['command -v jest && jest', []],
  ['"$RUNNER" test', []],
  ['source env.sh && pytest', []],
  ['tsc && jest && jest', ['"jest"']],
  ['./check.sh', ['"./check.sh"']],
])('finds what %s lacks', ([command, missing]) => {
  expect(warnings(shop(), 'background-tests', { command }).map(text => text.split(' ')[0])).toEqual(missing);
});

it.for([
  [{ '.claude/settings.local.json': { disableAllHooks: true } }, 'true in the local settings'],
  [{ [SETTINGS]: { hooks: { PreToolUse: [{ hooks: [{ type: 'command' }] }] } } }, 'until settings.json is fixed'],
])('warns when Claude Code would not run the new hook', ([files, why]) => {
  expect(warnings(placeWith({ files }), 'reminders')).toEqual([expect.stringContaining(why)]);
});

it.for([
  ['type-check', 'tsc --noEmit', 'finds no tsconfig.json'],
  ['stop-gate', 'npm run check', 'no "check" script'],
  ['stop-gate', 'npm test', '"vitest" was not found'],
  ['stop-gate', 'npm test --prefix web', undefined],
  ['stop-gate', 'cd web && npm run check', undefined],
])('finds what the project lacks for %s with %s', ([id, command, lack]) => {
  const programs = { 'node_modules/.bin/npm': '', 'node_modules/.bin/tsc': '' };
  const files = { ...programs, 'package.json': '\uFEFF{"scripts": {"test": "vitest run"}}' };
  const place = placeWith({ files, executable: Object.keys(programs) });
  expect(warnings(place, id, { command })).toEqual(lack ? [expect.stringContaining(lack)] : []);
});

it('adds a formatter for each language, and none for an ending that has one', () => {
  const place = placeWith({});
  const formatter = extensions => blueprintOf(place, 'format', { extensions });
  for (const extensions of ['.tsx .json', '.py', '.js']) {
    expect(refusal(place, formatter(extensions))).toBeUndefined();
    installBlueprint(place, formatter(extensions));
  }
  expect(refusal(place, formatter('.rs *.py'))).toMatch(/already here.*name only endings/);
});

it('says that a recipe which is already here does not run', () => {
  const place = placeWith({ files: { '.claude/settings.local.json': { disableAllHooks: true } } });
  installBlueprint(place, blueprintOf(place, 'reminders'));
  expect(refusal(place, blueprintOf(place, 'reminders'))).toContain('but it does not run');
});

it.for([
  ['stop-gate', ['all of the unit tests pass', 'all of the unit tests pass twice', 'all of the unit docs exist']],
  ['stop-gate', ['测试通过', 'сборка есть', 'it\'s "done"']],
  ['done-prompt', ['the docs are written', 'the tests are written']],
])('adds a %s for each claim, once', ([id, claims]) => {
  const place = placeWith({});
  const blueprints = claims.map(claim => blueprintOf(place, id, { claim }));
  for (const blueprint of blueprints) {
    expect(refusal(place, blueprint)).toBeUndefined();
    installBlueprint(place, blueprint);
  }
  for (const blueprint of blueprints) expect(refusal(place, blueprint)).toContain('already here');
  expect(fs.readdirSync(`${place.project}/.claude/hookwright/cases`)).toHaveLength(claims.length);
});
