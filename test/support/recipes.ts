import fs from 'node:fs';
import path from 'node:path';
import { RECIPES } from '../../src/core/editing/recipes/catalogue';
import { CHECK_BEFORE_DONE } from '../../src/core/editing/recipes/check-before-done';
import { defaultAnswers } from '../../src/core/editing/recipes/recipe';
import { gateBlueprint } from '../../src/core/editing/recipes/stop-gate';
import { HOOK_FILE } from '../../src/core/guardrails/rules';
import { projectFacts } from '../../src/node/files/project-facts';
import { readConfiguration } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { planGuardrails } from '../../src/node/recipes/plan-guardrails';
import { installationIn } from '../../src/node/recipes/prepare';
import { placeWith } from './cli.mjs';
import { writeFiles } from '../../scripts/profile.mjs';

export const ALL_RECIPES = [...RECIPES, ...CHECK_BEFORE_DONE.withModels];

/** A small TypeScript project with real prettier and tsc, in a folder with a space in its name. */
export function shop(files = {}) {
  const place = placeWith({
    dir: 'my shop',
    files: {
      'package.json': { scripts: { test: 'node check.js' }, devDependencies: { prettier: '*' } },
      'tsconfig.json': { compilerOptions: { types: [], lib: ['es5'], skipLibCheck: true }, include: ['src'] },
      'check.js': 'console.log("2 checks ran"); process.exit(require("fs").existsSync("broken") ? 1 : 0);\n',
      'src/cart.ts': 'export const total = 1;\n',
      ...files,
    },
  });
  fs.mkdirSync(`${place.project}/node_modules/.bin`, { recursive: true });
  for (const name of ['prettier', 'tsc']) {
    fs.symlinkSync(fs.realpathSync(`node_modules/.bin/${name}`), `${place.project}/node_modules/.bin/${name}`);
  }
  return place;
}

function installationOfGuardrails({ project, env }, { guardrails }) {
  const { intent, files } = planGuardrails(guardrails, readConfiguration(project, thisMachine(env)), '.');
  const texts = Object.fromEntries(files.map(file => [path.relative(project, file.path), file.text]));
  return { settings: '.claude/settings.json', handler: intent?.drafts[0].handler, files: texts };
}

export function installBlueprint(place, blueprint) {
  const { settings, handler, files } = blueprint.guardrails
    ? installationOfGuardrails(place, blueprint)
    : installationIn(place.project, blueprint, '.');
  const { hooks } = place.has(settings) ? JSON.parse(place.read(settings)) : { hooks: {} };
  for (const { event, matcher } of [blueprint, ...(blueprint.alsoOn ?? [])])
    if (handler) (hooks[event] ??= []).push({ matcher, hooks: [handler] });
  writeFiles(place.project, { ...files, [settings]: { hooks } });
  return { files, script: path.join(place.project, blueprint.guardrails ? HOOK_FILE : Object.keys(files)[0]) };
}

export const defaultsOf = (recipe, place) => defaultAnswers(recipe.questions(projectFacts(place.project)));

export function installRecipe(place, id) {
  const recipe = ALL_RECIPES.find(candidate => candidate.id === id);
  return installBlueprint(place, recipe.blueprint(defaultsOf(recipe, place)));
}

/** What a guard's recipe adds by default. */
export function guardrailsOf(id) {
  const recipe = RECIPES.find(candidate => candidate.id === id);
  return recipe.blueprint(defaultsOf(recipe, placeWith({}))).guardrails;
}

export const installGate = (place, proofs, more = {}) =>
  installBlueprint(place, gateBlueprint({ claim: 'the build exists', proofs, timeout: 30, mostBlocks: 1, ...more }));
