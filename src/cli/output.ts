export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printLines(lines: string[]): void {
  process.stdout.write(lines.map(line => `${visible(line)}\n`).join(''));
}

/** The one way to standard error, since messages quote paths, arguments and the text of files. */
export function printError(message: string): void {
  process.stderr.write(`hookwright: ${visible(message)}\n`);
}

/** A path as it would be typed in a shell. */
export const asArgument = (path: string): string => (/^[\w./\\:@-]+$/.test(path) ? path : `"${path}"`);

/** Control characters from a hook or a file would drive the terminal, so they are replaced. */
function visible(text: string): string {
  return text.replaceAll('\r', '').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** A line that the next one replaces, for a person at a terminal. */
export function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
