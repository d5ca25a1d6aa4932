import * as vscode from 'vscode';
import type { Owner } from './lazily';

/** Registers handlers by command id. A failure is shown, and logged if it is unexpected. */
export function registerCommands({ context }: Owner, handlers: Record<string, (...args: never[]) => unknown>): void {
  for (const [id, handler] of Object.entries(handlers)) {
    const run = async (...args: never[]) => {
      try {
        return await handler(...args);
      } catch (error) {
        return (await import('./errors')).showError(error);
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(id, run));
  }
}

/** Wraps a listener that nobody waits for, so that its failure reaches the log. */
export function logFailures<Args extends unknown[]>(listener: (...args: Args) => unknown) {
  return async (...args: Args): Promise<void> => {
    try {
      await listener(...args);
    } catch (error) {
      (await import('./errors')).reportError(error);
    }
  };
}

/** Runs one of Hookwright's commands, unless there is nothing to run it on. */
export const execute = (command: string, argument: object | undefined): unknown =>
  argument && vscode.commands.executeCommand(`hookwright.${command}`, argument);

/**
 * Ticks a step of the walkthrough once its work is done. VS Code's own `onCommand` would tick it for a command that
 * was then cancelled, and does not see a command that the extension calls itself.
 */
export function tickStep(step: 'recipe' | 'run' | 'probe' | 'case'): void {
  // VS Code never ticks a step whose key was already true when it first loaded the walkthroughs.
  for (const done of [true, false]) void vscode.commands.executeCommand('setContext', `hookwright.done.${step}`, done);
}
