import { createColors } from 'picocolors';

export type Style = 'red' | 'yellow' | 'green' | 'cyan' | 'bold' | 'dim';

/** Styles stay apart from the text until it is printed, since no control character in a text is let through. */
export type Line = string | readonly (string | { style: Style; text: string })[];

export const styled = (style: Style, text: string) => ({ style, text });

/** A terminal that understands escape sequences. */
const isTerminal = (stream: NodeJS.WriteStream) => !!stream.isTTY && process.env.TERM !== 'dumb';

export function printable(line: Line, inColour = false): string {
  const colours = createColors(inColour);
  return [line]
    .flat()
    .map(part => (typeof part === 'string' ? visible(part) : colours[part.style](visible(part.text))))
    .join('');
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printLines(lines: readonly Line[]): void {
  showStatus('');
  const inColour = isTerminal(process.stdout) && !process.env.NO_COLOR;
  process.stdout.write(lines.map(line => `${printable(line, inColour)}\n`).join(''));
}

/** The one way to standard error, since messages quote paths, arguments and the text of files. */
export function printError(message: string): void {
  showStatus('');
  process.stderr.write(`hookwright: ${visible(message)}\n`);
}

/** A path as it would be typed in a shell. */
export const asArgument = (path: string): string => (/^[\w./\\:@-]+$/.test(path) ? path : `"${path}"`);

/** Control characters from a hook or a file would drive the terminal, so they are replaced. So is what XML cannot hold. */
function visible(text: string): string {
  return text.replaceAll('\r', '').replace(/[^\P{Cc}\n\t]|[\uFFFE\uFFFF]/gu, '\uFFFD');
}

let hasStatus = false;

/** Progress for a person at a terminal. Whatever is printed next replaces it. */
export function showStatus(text: string): void {
  if (!isTerminal(process.stderr) || (!text && !hasStatus)) return;
  hasStatus = text !== '';
  // A line that wraps could not be erased.
  const oneLine = visible(text).replace(/\s+/g, ' ');
  process.stderr.write(`\r\x1b[K${oneLine.slice(0, (process.stderr.columns || 80) - 1)}`);
}
