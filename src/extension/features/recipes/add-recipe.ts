import * as vscode from 'vscode';
import { RECIPES, WHICH_TOOL } from '../../../core/editing/recipes/catalogue';
import { CHECK_BEFORE_DONE } from '../../../core/editing/recipes/check-before-done';
import { defaultAnswers, type Question, type Recipe } from '../../../core/editing/recipes/recipe';
import { projectFacts } from '../../../node/files/project-facts';
import { oldGuardOf } from '../../../node/recipes/replace-guard';
import type { Services } from '../../services';
import { pickOne } from '../../workbench/questions';
import { askText, buildGate } from './gate-builder';
import { canInstall, install } from './install';

type Item = vscode.QuickPickItem & { choice?: Recipe | 'done' };

const itemFor = ({ title, detail }: Pick<Recipe, 'title' | 'detail'>, choice: Item['choice']): Item => ({
  label: title,
  detail,
  choice,
});

async function pickRecipe(): Promise<Recipe | undefined> {
  const items: Item[] = [
    ...RECIPES.map(recipe => itemFor(recipe, recipe)),
    itemFor(CHECK_BEFORE_DONE, 'done'),
    { label: 'Which tool for which job', kind: vscode.QuickPickItemKind.Separator },
    ...Object.entries(WHICH_TOOL).map(([tool, use]) => ({ label: `$(lightbulb) ${tool}`, description: use })),
  ];
  const picked = await pickOne(items, {
    title: 'Add a Recipe',
    placeHolder: 'What should always happen?',
    matchOnDetail: true,
  });
  if (picked && !picked.choice) return pickRecipe();
  if (picked?.choice !== 'done') return picked?.choice;
  const { title, gate, withModels } = CHECK_BEFORE_DONE;
  const ways = [gate, ...withModels].map(recipe => ({ label: recipe.way, detail: recipe.detail, recipe }));
  const way = await pickOne(ways, { title });
  return way?.recipe;
}

async function ask(title: string, { prompt, value, choices }: Question): Promise<string | undefined> {
  return choices ? (await pickOne(choices, { title, placeHolder: prompt }))?.label : askText(title, prompt, value);
}

export async function addRecipe(services: Services, project: string): Promise<void> {
  const recipe = await pickRecipe();
  if (recipe === CHECK_BEFORE_DONE.gate) return buildGate(services, project);
  if (!recipe) return;

  const { title, caution, repeatable } = recipe;
  const questions = recipe.questions(projectFacts(project));
  const answers = { ...defaultAnswers(questions) };
  const replaces = oldGuardOf(recipe.blueprint(answers), await services.projects.reload(project), services.machine);
  if (replaces) {
    const blueprint = recipe.blueprint({ ...answers, ...replaces.answers });
    return void (await install(services, project, blueprint, { title, caution, goesBack: false, replaces }));
  }
  if (!repeatable && !(await canInstall(services, project, recipe.blueprint(answers)))) return;
  for (;;) {
    for (const question of questions) {
      const answer = await ask(title, { ...question, value: answers[question.id] ?? '' });
      if (answer === undefined) return;
      answers[question.id] = answer;
    }
    const goesBack = questions.some(({ id, value, choices }) => !choices && answers[id] !== value);
    const installed = await install(services, project, recipe.blueprint(answers), { title, caution, goesBack });
    if (installed || !goesBack) return;
  }
}
