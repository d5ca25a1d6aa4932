/** Whether `text` is the `pieces` in order, with anything between them. It never backtracks. */
export function piecesMatch(pieces: readonly string[], text: string): boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/** Matches the whole of `text`, where `*` stands for any characters. */
export function wildcardMatches(pattern: string, text: string): boolean {
  return piecesMatch(pattern.split('*'), text);
}
