import { writeSync } from 'node:fs';

let direct = process.platform !== 'win32';

/** Setting up process.stdout takes a fifth of a whole check, so it is used only where a plain write will not do. */
function write(text: string): void {
  let rest = Buffer.from(text);
  try {
    while (direct && rest.length > 0) rest = rest.subarray(writeSync(1, rest));
  } catch {
    direct = false;
  }
  if (rest.length === 0) return;
  // A reader such as `head` may leave early.
  if (process.stdout.listenerCount('error') === 0) process.stdout.on('error', () => process.exit());
  process.stdout.write(rest);
}

export function printJson(value: unknown): void {
  write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Control characters from a hook or a file would drive the terminal, so they are replaced. */
export function printLines(lines: string[]): void {
  const visible = (character: string) => ('\n\t'.includes(character) ? character : character === '\r' ? '' : '\uFFFD');
  write(lines.map(line => `${line.replace(/\p{Cc}/gu, visible)}\n`).join(''));
}
