import { dirname } from 'node:path';
import { configure } from '../core/configuration/configuration';
import { applyChanges } from '../core/configuration/edit/apply-changes';
import { EditRefused } from '../core/configuration/edit/change';
import type { HookFile } from '../core/configuration/hook-file';
import { ALL_RECIPES } from '../core/editing/recipes/catalogue';
import { installedText } from '../core/editing/recipes/install';
import { defaultAnswers, type Answers, type Question, type Recipe } from '../core/editing/recipes/recipe';
import { versionOf } from '../core/editing/sidebar/intent';
import { planEdit } from '../core/editing/sidebar/plan-edit';
import { BadInput } from '../core/running/dry-run/payload';
import { masked } from '../core/secrets';
import { either, nearestName, quote } from '../core/wording';
import { projectFacts } from '../node/files/project-facts';
import { ProjectReader } from '../node/files/project-reader';
import { ignoreWritesFor, rewriteOf } from '../node/files/write';
import { withWriteLock } from '../node/files/write-lock';
import { commit } from '../node/files/writer';
import { thisMachine } from '../node/machine';
import { prepareRecipe, whyNotInstall, type Prepared } from '../node/recipes/prepare';
import { Misuse, nameProjectAbove, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';

export const add: Command = {
  usage: 'add [recipe]',
  summary: 'Install a recipe, with its script and its cases. With no recipe, list them',
  help: ['--set <name=value>  Answer one of its questions (repeatable). The others take their defaults'],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, { set: { type: 'string', multiple: true } }, 1);
    const [id] = positionals;
    if (id === undefined && values.set) throw new Misuse('Name the recipe that --set is for.');
    if (id === undefined) return listRecipes(project, json);

    const recipe = recipeNamed(id);
    const answers = answersFrom(values.set ?? [], recipe.questions(projectFacts(project)));
    nameProjectAbove(project);
    const { lines, ...result } = await withWriteLock(thisMachine(), () => install(recipe, answers, project));
    if (json) printJson(masked({ recipe: id, answers, caution: recipe.caution ?? null, ...result }));
    else printLines(masked(lines, answers));
    return 0;
  },
};

function listRecipes(project: string, json: boolean): number {
  const recipes = ALL_RECIPES.map(recipe => {
    const { id, title, detail, caution = null } = recipe;
    return { id, title, detail, caution, questions: recipe.questions(projectFacts(project)) };
  });
  const questionLines = ({ id, value, prompt, choices }: Question) => [
    `    --set ${id}=${JSON.stringify(value)}`,
    `        ${prompt}${choices ? ` ${labelsOf(choices)}.` : ''}`,
  ];
  if (json) printJson({ recipes });
  else
    printLines(
      recipes.flatMap(({ id, title, detail, questions }) => [
        `${id}: ${title}`,
        `    ${detail}`,
        ...questions.flatMap(questionLines),
        '',
      ]),
    );
  return 0;
}

const labelsOf = (choices: { label: string }[]) => either(choices.map(({ label }) => quote(label)));

function recipeNamed(id: string): Recipe {
  const recipe = ALL_RECIPES.find(candidate => candidate.id === id);
  if (recipe) return recipe;
  const ids = ALL_RECIPES.map(candidate => candidate.id);
  throw new Misuse(`${quote(id)} is not a recipe: use ${nearestName(id, ids) ?? either(ids)}.`);
}

function answersFrom(settings: string[], questions: Question[]): Answers {
  const given = settings.map((setting): [string, string] => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name || value === undefined) throw new Misuse(`--set takes name=value, and ${quote(setting)} is not that.`);
    const question = questions.find(({ id }) => id === name);
    if (question) return [name, checked(value.trim(), question)];
    const known = either(questions.map(({ id }) => id));
    throw new Misuse(`This recipe does not ask for ${quote(name)}: ${known ? `use ${known}` : 'it asks nothing'}.`);
  });
  return { ...defaultAnswers(questions), ...Object.fromEntries(given) };
}

function checked(answer: string, { id, choices, optional }: Question): string {
  if (!answer && !optional) throw new Misuse(`${quote(id)} cannot be empty.`);
  if (!choices) return answer;
  const choice = choices.find(({ label }) => label.toLowerCase().startsWith(answer.toLowerCase()));
  if (!choice) throw new Misuse(`${quote(id)} must be ${labelsOf(choices)}.`);
  return choice.label;
}

function install(recipe: Recipe, answers: Answers, project: string) {
  const machine = thisMachine();
  const reader = new ProjectReader(machine);
  const hookFiles = reader.withBlanks(project, reader.files(project));
  const configuration = configure(project, hookFiles);
  const blueprint = recipe.blueprint(answers);

  const { why, present } = whyNotInstall(blueprint, configuration, machine) ?? {};
  if (why && !present) throw new BadInput(why);
  if (why && present) {
    const { source, line } = present;
    const lines = [why, `Nothing was written. See ${shownPath(source.path, project)}:${line}.`];
    return { files: [], warnings: [], present: { file: source.path, line, why }, lines };
  }

  // This program is dist/cli.js in its package.
  const prepared = prepareRecipe(blueprint, configuration, machine, dirname(__dirname));
  const files = write(prepared, hookFiles, project);
  const lines = [
    installedText(recipe.title, prepared.warnings),
    ...Object.entries(answers).flatMap(([id, answer]) => (answer ? `  ${id}: ${answer}` : [])),
    ...files.map(path => `  wrote ${shownPath(path, project)}`),
    ...(recipe.caution ? [recipe.caution] : []),
  ];
  const warnings = prepared.warnings.map(({ problem, detail }) => `${problem} ${detail}`);
  return { files, warnings, present: null, lines };
}

function write({ draft, newFiles }: Prepared, hookFiles: HookFile[], project: string): string[] {
  const texts = new Map(hookFiles.map(({ source, text }) => [source.path, text]));
  const seen = Object.fromEntries([...texts].map(([path, text]) => [path, versionOf(text)]));
  try {
    const settings = planEdit(hookFiles, { kind: 'save', draft }, seen).map(({ path, changes }) => ({
      path,
      text: applyChanges(texts.get(path) ?? '', 'json', changes),
    }));
    const writes = [...newFiles, ...settings].flatMap(({ path, text }) => [
      ...ignoreWritesFor(path),
      rewriteOf(path, texts.get(path) ?? '', text),
    ]);
    commit(writes, { project });
    return writes.map(({ path }) => path);
  } catch (error) {
    throw error instanceof EditRefused ? new BadInput(`Nothing was installed. ${error.message}`) : error;
  }
}
