import { distance } from 'fastest-levenshtein';
import { maskIssuedTokens, maskSecrets } from './secrets';
import { SECRET_KEY } from './secrets/patterns';
import { isObject, own } from './spec/shape';
import { TOOL_INPUTS } from './spec/tools';

/** Masks first, since no pattern knows what a cut leaves of a secret. */
export const shorten = (text: string, length = 60): string => oneLine(maskSecrets(text), length);

/** For a question that asks whether a command may run. */
export const shortenForConsent = (command: string, length: number): string =>
  oneLine(maskIssuedTokens(command), length);

function oneLine(text: string, length: number): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

export const quote = (text: string): string => `"${text.length > 60 ? shorten(text) : maskSecrets(text)}"`;

/** The one text that says most about a tool call. It is not masked. */
export function mainValue(tool: string, input: unknown): string {
  if (!isObject(input)) return '';
  const field = own(TOOL_INPUTS, tool)?.required[0] ?? '';
  const firstText = Object.entries(input).find(([key, value]) => typeof value === 'string' && !SECRET_KEY.test(key));
  const value = input[field] ?? firstText?.[1];
  return typeof value === 'string' ? value : '';
}

const joined = (word: string) => (items: readonly string[]) =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.slice(-1).join()}` : items.join();

export const either = joined('or');
export const all = joined('and');

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/** A time in its two largest units, such as "1 hour 23 minutes". */
export function duration(seconds: number): string {
  if (seconds < 60) return plural(seconds, 'second');
  const parts = Object.entries(UNITS).flatMap(([unit, size], index, units) => {
    const count = Math.floor((seconds % (units[index - 1]?.[1] ?? Infinity)) / size);
    return count > 0 ? plural(count, unit) : [];
  });
  return parts.slice(0, 2).join(' ');
}

/** The known name that this one is most likely a slip for: another case or spacing, or a letter or two off. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  if (name.length > 100) return undefined;
  const bare = (text: string) => text.toLowerCase().replace(/[\s_-]/g, '');
  const typed = bare(name);
  let best: string | undefined;
  let limit = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  for (const candidate of known) {
    const other = bare(candidate);
    const swapped = typed.length === other.length && [...typed].sort().join() === [...other].sort().join();
    const edits = distance(typed, other);
    const slips = swapped && edits === 2 ? 1 : edits;
    if (slips <= limit) [best, limit] = [candidate, slips - 1];
  }
  return best;
}
