import { dirname } from 'node:path';
import { configure } from '../core/configuration/configuration';
import { applyChanges } from '../core/configuration/edit/apply-changes';
import { EditRefused } from '../core/configuration/edit/change';
import type { HookFile } from '../core/configuration/hook-file';
import { permissionNote } from '../core/editing/guardrails/permission-rules';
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
import { prepareRecipe, prepareReplacement, whyNotInstall, type PreparedRecipe } from '../node/recipes/prepare';
import { oldGuardOf } from '../node/recipes/replace-guard';
import { Misuse, nameProjectAbove, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';

const OPTIONS = { set: { type: 'string', multiple: true }, replace: { type: 'boolean' } } as const;

export const add: Command = {
  usage: 'add [recipe]',
  summary: 'Install a recipe or a guardrail, with its cases. With no recipe, list them',
  help: [
    '--set <name=value>  Answer one of its questions (repeatable). The others take their defaults',
    "--replace           Put a guardrail in the place of the recipe's unchanged script from an earlier release",
  ],
  async run(args) {
    const { values, positionals, project, json } = parseCommand(args, OPTIONS, 1);
    const [id] = positionals;
    if (id === undefined && values.set) throw new Misuse('Name the recipe that --set is for.');
    if (id === undefined) return listRecipes(project, json);

    const recipe = recipeNamed(id);
    const given = answersFrom(values.set ?? [], recipe.questions(projectFacts(project)));
    nameProjectAbove(project);
    const { lines, answers, ...result } = await withWriteLock(thisMachine(), () => {
      try {
        return install(recipe, given, project, !!values.replace);
      } catch (error) {
        throw error instanceof EditRefused ? new BadInput(`Nothing was installed. ${error.message}`) : error;
      }
    });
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
  const given: Record<string, string> = {};
  for (const setting of settings) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name || value === undefined) throw new Misuse(`--set takes name=value, and ${quote(setting)} is not that.`);
    const question = questions.find(({ id }) => id === name);
    if (!question) {
      const known = either(questions.map(({ id }) => id));
      throw new Misuse(`This recipe does not ask for ${quote(name)}: ${known ? `use ${known}` : 'it asks nothing'}.`);
    }
    const answer = checked(value.trim(), question);
    given[name] = question.isList && given[name] ? `${given[name]}\n${answer}` : answer;
  }
  return given;
}

function checked(answer: string, { id, choices, optional }: Question): string {
  if (!answer && !optional) throw new Misuse(`${quote(id)} cannot be empty.`);
  if (!choices || !answer) return answer;
  const [choice, another] = choices.filter(({ label }) => label.toLowerCase().startsWith(answer.toLowerCase()));
  if (!choice || another) throw new Misuse(`${quote(id)} must be ${labelsOf(choices)}.`);
  return choice.label;
}

function install(recipe: Recipe, given: Answers, project: string, replaces: boolean) {
  const machine = thisMachine();
  const reader = new ProjectReader(machine);
  const hookFiles = reader.withBlanks(project, reader.files(project));
  const configuration = configure(project, hookFiles);
  const defaults = defaultAnswers(recipe.questions(projectFacts(project)));
  const replaceable = oldGuardOf(recipe.blueprint({ ...defaults, ...given }), configuration, machine);
  const old = replaces ? replaceable : undefined;
  const answers = { ...defaults, ...old?.answers, ...given };
  const blueprint = recipe.blueprint(answers);

  const { why, present } = old ? {} : (whyNotInstall(blueprint, configuration, machine) ?? {});
  if (why && !present) throw new BadInput(why);
  if (why && present) {
    const { source, line } = present;
    const offer = replaceable
      ? 'Its script is from an earlier release. Add --replace to put a guardrail with the same answers in its place.'
      : replaces && 'Only a script from an earlier release that is unchanged can be replaced.';
    const lines = [
      why,
      `Nothing was written. See ${shownPath(source.path, project)}:${line}.`,
      ...(offer ? [offer] : []),
    ];
    return { answers, files: [], warnings: [], present: { file: source.path, line, why }, lines };
  }

  // This program is dist/cli.js in its package.
  const packageRoot = dirname(__dirname);
  const prepared = old
    ? prepareReplacement(blueprint, old, configuration, packageRoot)
    : prepareRecipe(blueprint, configuration, machine, packageRoot);
  const files = write(prepared, hookFiles, project);
  const lines = [
    installedText(recipe.title, prepared.warnings),
    ...Object.entries(answers).flatMap(([id, answer]) => (answer ? `  ${id}: ${answer.replaceAll('\n', ', ')}` : [])),
    ...files.map(path => `  wrote ${shownPath(path, project)}`),
    ...(old ? [`The guardrail takes the place of ${shownPath(old.script, project)}, which you can delete.`] : []),
    ...(blueprint.guardrails ?? []).flatMap(guardrail => permissionNote(guardrail) ?? []),
    ...(recipe.caution ? [recipe.caution] : []),
  ];
  const warnings = prepared.warnings.map(({ problem, detail }) => `${problem} ${detail}`);
  return { answers, files, warnings, present: null, lines };
}

function write({ intent, files }: PreparedRecipe, hookFiles: HookFile[], project: string): string[] {
  const texts = new Map(hookFiles.map(({ source, text }) => [source.path, text]));
  const versions = Object.fromEntries([...texts].map(([path, text]) => [path, versionOf(text)]));
  const settings = (intent ? planEdit(hookFiles, intent, versions) : []).map(({ path, changes }) => {
    const seen = texts.get(path) ?? '';
    return { path, seen, text: applyChanges(seen, 'json', changes) };
  });
  const writes = [...files, ...settings].flatMap(({ path, seen, text }) => [
    ...ignoreWritesFor(path),
    rewriteOf(path, seen, text),
  ]);
  commit(writes, { project });
  return writes.map(({ path }) => path);
}
