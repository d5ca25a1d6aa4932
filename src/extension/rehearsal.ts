// The editor's side of running hooks in the person's own Claude Code.
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../core/config/hook';
import { shortenForConsent } from '../core/wording';
import type { Services } from './services';

const AGREED = 'mayRehearse';
const SHOWN_HOOKS = 20;

export const claudeProgram = (): string =>
  vscode.workspace.getConfiguration('hookwright').get<string>('claudePath') || 'claude';

function hookList(hooks: Hook[]): string {
  const lines = [
    ...new Set(hooks.map(({ event, written }) => `${event}: ${shortenForConsent(handlerText(written), 200)}`)),
  ];
  const more = lines.length > SHOWN_HOOKS ? [`and ${lines.length - SHOWN_HOOKS} more`] : [];
  return [...lines.slice(0, SHOWN_HOOKS), ...more].join('\n');
}

/** Asks unless the person has agreed to each of these hooks before, and nothing is `unseen` by Claude Code. */
export async function consentToRehearse({ context }: Services, hooks: Hook[], unseen: string[]): Promise<boolean> {
  const agreed = context.workspaceState.get<string[]>(AGREED, []);
  if (unseen.length === 0 && hooks.every(({ id }) => agreed.includes(id))) return true;
  const detail = [
    'Your Claude Code starts in this project, with a scripted model. No tokens are spent, and the tool call in the sample is never performed.',
    'A real session fires the hooks of other events too. These may run, with your permissions:',
    hookList(hooks),
    ...unseen,
  ].join('\n\n');
  if (!(await vscode.window.showWarningMessage('Confirm in Claude Code?', { modal: true, detail }, 'Confirm')))
    return false;
  await context.workspaceState.update(AGREED, [...new Set([...agreed, ...hooks.map(({ id }) => id)])]);
  return true;
}
