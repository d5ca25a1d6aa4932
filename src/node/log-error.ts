/**
 * An error's message can quote a file or a payload, so a log takes only its kind and the lines of its stack.
 * VS Code's extension host indents those with a tab.
 */
const KIND_OR_FRAME = /^\w*Error\b|^FATAL ERROR\b.*|^( {4}|\t)at .+:\d+:\d+\)?$/gm;
export const withoutMessage = (stack: string): string | undefined => stack.match(KIND_OR_FRAME)?.join('\n');

export const stackOf = (error: unknown): string | undefined =>
  error instanceof Error ? withoutMessage(error.stack?.replace(`: ${error.message}`, '') ?? '') : undefined;

const logged = new Set<string>();

/** Writes an unexpected error to stderr, which is the log for the server. Once, since each keystroke would repeat it. */
export function logError(error: unknown): void {
  const stack = stackOf(error) ?? 'Error';
  if (!logged.has(stack)) process.stderr.write(`${stack}\n`);
  logged.add(stack);
}
