import { matchSpans, type Span } from './spans';

/** It is not likely to stand anywhere as an ordinary word, number or path. */
export const isDistinctive = (secret: string): boolean =>
  secret.length >= 6 && !/^(?:[a-z_-]{0,11}|\d{0,9}|[~.]{0,2}\/.*)$/i.test(secret);

/** Finds known secrets in a text, in any quoting, whole or cut short by an ellipsis. */
export function recurrencesOf(secrets: string[]): (text: string) => Span[] {
  const sought = secrets.map(secret => ({ secret, pattern: inAnyQuoting(secret) }));
  return text => {
    if (sought.length === 0) return [];
    const cuts = matchSpans(text, /\n?…/dg);
    return sought.flatMap(({ secret, pattern }) => [
      ...matchSpans(text, pattern),
      ...cuts.flatMap(({ start }) => headBefore(text, start, secret) ?? []),
    ]);
  };
}

/** A secret that could be part of a word counts only as a whole word, or straight after a short flag. */
function inAnyQuoting(secret: string): RegExp {
  const pieces = secret.split(/["'\\]+/).filter(Boolean);
  const spelled = pieces.map(piece => piece.replace(/[$()*+.?[\]^{|}]/g, '\\$&')).join(String.raw`["'\\]{0,20}`);
  return new RegExp(isDistinctive(secret) ? spelled : String.raw`(?<=^|\W|-\w)${spelled}(?!\w)`, 'dg');
}

const SHORTEST_HEAD = 3;

/** The longest start of the secret that ends at `end`. */
function headBefore(text: string, end: number, secret: string): Span | undefined {
  const tail = text.slice(Math.max(0, end - secret.length), end);
  const head = secret.slice(0, SHORTEST_HEAD);
  for (let at = tail.indexOf(head); at >= 0; at = tail.indexOf(head, at + 1))
    if (secret.startsWith(tail.slice(at))) return { start: end - tail.length + at, end };
  return undefined;
}
