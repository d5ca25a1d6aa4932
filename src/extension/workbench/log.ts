import * as vscode from 'vscode';

/**
 * The Hookwright output channel, which a person can attach to a report. It takes paths, names, counts and times:
 * never a payload, a hook's command or output, or the text of a file.
 */
export const log = vscode.window.createOutputChannel('Hookwright', { log: true });

/** An error's message can quote a file, so the log takes only its kind and the lines of its stack. */
const KIND_OR_FRAME = /^\w*Error\b|^FATAL ERROR\b.*|^ {4}at .+:\d+:\d+\)?$/gm;
export const withoutMessage = (stack: string): string | undefined => stack.match(KIND_OR_FRAME)?.join('\n');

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
