import { createColors } from 'picocolors';

export type Style = 'red' | 'yellow' | 'green' | 'cyan' | 'bold' | 'dim';

/** Styles stay apart from the text until it is printed, since no control character in a text is let through. */
export type Line = string | readonly (string | { style: Style; text: string })[];

export const styled = (style: Style, text: string) => ({ style, text });

/**
 * The character that makes a command for a CI service of a line in its log. GitHub takes `::` after any white space at
 * the start, and `##[` anywhere. Azure Pipelines takes `##vso[`.
 */
const CI_COMMAND = /:(?=:)(?<=^\s*:)|(?<=##(?:vso)?)\[/gi;

/** A terminal that understands escape sequences. */
const isTerminal = (stream: NodeJS.WriteStream) => !!stream.isTTY && process.env.TERM !== 'dumb';

/** Exactly one line, whatever its texts hold. */
export function printable(line: Line, inColour = false): string {
  const colours = createColors(inColour);
  const text = [line]
    .flat()
    .map(part => (typeof part === 'string' ? oneLine(part) : colours[part.style](oneLine(part.text))))
    .join('');
  return text.replace(CI_COMMAND, '\\$&');
}

/** JSON and XML can spell a character by its number, so a program still reads the same text. */
export function printJson(value: unknown, { compact = false } = {}): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value, null, compact ? 0 : 2);
  print([json.replace(CI_COMMAND, escaped).replace(/[\x7f-\x9f\u2028\u2029]/g, escaped)]);
}

export function printXml(xml: string): void {
  const escaped = (character: string) => `&#${character.charCodeAt(0)};`;
  print(xml.split('\n').map(line => oneLine(line).replace(CI_COMMAND, escaped)));
}

/** The only lines that are meant for the CI service. */
export function printWorkflowCommands(commands: readonly string[]): void {
  print(commands.map(oneLine));
}

export function printLines(lines: readonly Line[]): void {
  const inColour = isTerminal(process.stdout) && !process.env.NO_COLOR;
  print(lines.map(line => printable(line, inColour)));
}

function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  showStatus('');
  stream.write(lines.map(line => `${line}\n`).join(''));
}

/** The one way to standard error, since messages quote paths, arguments and the text of files. Only `advice` starts a line. */
export function printError(message: string, ...advice: string[]): void {
  const [first = '', ...rest] = message.split('\n');
  const lines = [`hookwright: ${first}`, ...rest.map(line => `  ${line}`), ...advice];
  print(
    lines.map(line => printable(line)),
    process.stderr,
  );
}

export const labelled = (label: string, texts: string[], indent = '') =>
  texts.flatMap(text =>
    text
      .trim()
      .split('\n')
      .map((line, index) => `${indent}${(index === 0 ? label : '').padEnd(14)}${line}`),
  );

/** A path as it would be typed in a shell. */
export const asArgument = (path: string): string => (/^[\w./\\:@-]+$/.test(path) ? path : `"${path}"`);

/** Control characters from a hook or a file would drive the terminal, so they are replaced. So is what XML cannot hold. */
export function oneLine(text: string): string {
  return text
    .replaceAll('\r', '')
    .replace(/[\n\u2028\u2029]/g, '⏎')
    .replace(/[^\P{Cc}\t]|[\uFFFE\uFFFF]/gu, '\uFFFD');
}

let hasStatus = false;

/** Progress for a person at a terminal. Whatever is printed next replaces it. */
export function showStatus(text: string): void {
  if (!isTerminal(process.stderr) || (!text && !hasStatus)) return;
  hasStatus = text !== '';
  // A line that wraps could not be erased.
  const status = printable(text.replace(/\s+/g, ' '));
  process.stderr.write(`\r\x1b[K${status.slice(0, (process.stderr.columns || 80) - 1)}`);
}
