// The editor's side of running hooks in the person's own Claude Code.
import * as vscode from 'vscode';
import type { Hook } from '../../core/configuration/hook';
import type { Mod } from '../../core/configuration/mod';
import { consentLines } from '../../core/running/confirm/scene';
import type { Services } from '../services';

const AGREED = 'mayRehearse';
const SHOWN_HOOKS = 20;

export const claudeProgram = (): string =>
  vscode.workspace.getConfiguration('hookwright').get<string>('claudePath') || 'claude';

function listOf(hooks: Hook[], mods: Mod[]): string {
  const lines = consentLines(hooks, mods);
  const shown = SHOWN_HOOKS + mods.length;
  const more = lines.length > shown ? [`and ${lines.length - shown} more`] : [];
  return [...lines.slice(0, shown), ...more].join('\n');
}

/** Asks unless the person has agreed to each of these hooks and mods before, and nothing is `unseen` by Claude Code. */
export async function consentToConfirm(
  { context }: Services,
  { hooks, mods }: { hooks: Hook[]; mods: Mod[] },
  unseen: string[],
): Promise<boolean> {
  const agreed = context.workspaceState.get<string[]>(AGREED, []);
  const ids = [...hooks.map(({ id }) => id), ...mods.map(({ file, events }) => JSON.stringify([file, events]))];
  if (unseen.length === 0 && ids.every(id => agreed.includes(id))) return true;
  const detail = [
    'Your Claude Code starts in this project, with a scripted model. No tokens are spent, and the tool call in the sample is never performed.',
    `A real session ${mods.length > 0 ? 'loads your mods, and ' : ''}fires the hooks of other events too. These may run, with your permissions:`,
    listOf(hooks, mods),
    ...unseen,
  ].join('\n\n');
  if (!(await vscode.window.showWarningMessage('Confirm in Claude Code?', { modal: true, detail }, 'Confirm')))
    return false;
  await context.workspaceState.update(AGREED, [...new Set([...agreed, ...ids])]);
  return true;
}
