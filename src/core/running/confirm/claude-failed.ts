import { shorten } from '../../wording';

/** The person's Claude Code gave no result. The message says why, and what to do. */
export class ClaudeFailed extends Error {}

const STACK_FRAME = /^[ \t]+at .*$/gm;

/** The end of what a program printed as it gave up, masked and on one line. Warnings come first, and the error last. */
export function lastWords(printed: string, length = 300): string {
  const line = shorten(printed.replace(STACK_FRAME, ''), Infinity);
  return line.length > length ? `…${line.slice(1 - length)}` : line;
}
