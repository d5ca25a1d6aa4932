import * as vscode from 'vscode';
import { RECIPES, WHICH_TOOL } from '../../core/recipes/catalogue';
import { CHECK_BEFORE_DONE } from '../../core/recipes/check-before-done';
import type { Question, Recipe } from '../../core/recipes/recipe';
import { projectFacts } from '../../node/files/project-facts';
import type { Services } from '../services';
import { askText } from './ask';
import { buildGate } from './gate-builder';
import { canInstall, install } from './install';

type Item = vscode.QuickPickItem & { choice?: Recipe | 'done' | 'gate' };

const itemFor = ({ title, detail }: Pick<Recipe, 'title' | 'detail'>, choice: Item['choice']): Item => ({
  label: title,
  detail,
  choice,
});

async function pickRecipe(): Promise<Recipe | 'gate' | undefined> {
  const items: Item[] = [
    ...RECIPES.map(recipe => itemFor(recipe, recipe)),
    itemFor(CHECK_BEFORE_DONE, 'done'),
    { label: 'Which tool for which job', kind: vscode.QuickPickItemKind.Separator },
    ...Object.entries(WHICH_TOOL).map(([tool, use]) => ({ label: `$(lightbulb) ${tool}`, description: use })),
  ];
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Add a Recipe',
    placeHolder: 'What should always happen?',
    matchOnDetail: true,
  });
  if (picked && !picked.choice) return pickRecipe();
  if (picked?.choice !== 'done') return picked?.choice;
  const ways = [
    itemFor(CHECK_BEFORE_DONE.gate, 'gate'),
    ...CHECK_BEFORE_DONE.withModels.map(recipe => itemFor(recipe, recipe)),
  ];
  return (await vscode.window.showQuickPick(ways, { title: CHECK_BEFORE_DONE.title }))?.choice as
    Recipe | 'gate' | undefined;
}

async function ask(title: string, { prompt, value, choices }: Question): Promise<string | undefined> {
  return choices
    ? (await vscode.window.showQuickPick(choices, { title, placeHolder: prompt }))?.label
    : askText(title, prompt, value);
}

export async function addRecipe(services: Services, project: string): Promise<void> {
  const recipe = await pickRecipe();
  if (recipe === 'gate') return buildGate(services, project);
  if (!recipe) return;

  const questions = recipe.questions(projectFacts(project));
  const answers = Object.fromEntries(questions.map(({ id, value }) => [id, value]));
  if (!(await canInstall(services, project, recipe.blueprint(answers)))) return;
  for (const question of questions) {
    const answer = await ask(recipe.title, question);
    if (answer === undefined) return;
    answers[question.id] = answer;
  }
  const title = RECIPES.includes(recipe) ? recipe.title : `${CHECK_BEFORE_DONE.title} ${recipe.title.toLowerCase()}`;
  await install(services, project, title, recipe.blueprint(answers), recipe.caution ? [recipe.caution] : []);
}
