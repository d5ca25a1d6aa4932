/** Stands for any run of items, an empty one included. */
export const ANY_RUN = Symbol('any run');

export type PatternStep<Item> = typeof ANY_RUN | ((item: Item) => boolean);

/** Whether the steps cover all the items. Only the last run is ever retried, so the cost is at most steps × items. */
export function sequenceMatches<Item>(steps: readonly PatternStep<Item>[], items: readonly Item[]): boolean {
  let retry: { step: number; item: number } | undefined;
  let [step, item] = [0, 0];
  while (item < items.length) {
    const current = steps[step];
    if (current === ANY_RUN) retry = { step: ++step, item };
    else if (current?.(items[item] as Item)) [step, item] = [step + 1, item + 1];
    else if (retry) [step, item] = [retry.step, ++retry.item];
    else return false;
  }
  return steps.slice(step).every(rest => rest === ANY_RUN);
}

/** The literal text between a pattern's wildcards. `\*` is a plain star and `\\` a plain backslash. */
export function literalPieces(pattern: string): string[] {
  const pieces = [''];
  for (const [token] of pattern.matchAll(/\\[*\\]|[^]/g)) {
    pieces.push(token === '*' ? '' : `${pieces.pop() ?? ''}${token.slice(-1)}`);
  }
  return pieces;
}

/**
 * Matches the whole of `text`, where `*` is any characters, and never backtracks.
 * A lone ` *` at the end may be nothing at all, and `**` between slashes may be no folder.
 */
export function wildcardMatches(pattern: string, text: string): boolean {
  const pieces = literalPieces(pattern.trim());
  const [first = '', ...rest] = pieces;
  if (!rest.length) return text === first;
  if (rest.length === 1 && !rest[0] && first === `${text} `) return true;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  return rest.every((piece, index) => {
    const sharesSlash = piece.startsWith('/') && !pieces[index] && pieces[index - 1]?.endsWith('/');
    const from = sharesSlash ? position - 1 : position;
    const found = text.indexOf(piece, index === rest.length - 1 ? Math.max(from, text.length - piece.length) : from);
    position = found + piece.length;
    return found >= 0 && position - piece.length >= from;
  });
}
