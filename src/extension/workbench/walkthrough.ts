import * as vscode from 'vscode';

/**
 * Ticks a step of the walkthrough once its work is done. VS Code's own `onCommand` would tick it for a command that
 * was then cancelled, and does not see a command that the extension calls itself.
 */
export function tickStep(step: 'recipe' | 'run' | 'probe' | 'case'): void {
  // VS Code never ticks a step whose key was already true when it first loaded the walkthroughs.
  for (const done of [true, false]) void vscode.commands.executeCommand('setContext', `hookwright.done.${step}`, done);
}
