import * as vscode from 'vscode';

/**
 * Ticks a step of the walkthrough once its work is done. VS Code's own `onCommand` would tick it for a command that
 * was then cancelled, and does not see a command that the extension calls itself.
 */
export function tickStep(step: 'recipe' | 'run' | 'probe' | 'case'): void {
  void vscode.commands.executeCommand('setContext', `hookwright.done.${step}`, true);
}
