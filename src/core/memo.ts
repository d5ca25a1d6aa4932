const MOST = 4000;

/** Remembers results by their text, since the same commands and scripts are checked again on every keystroke. */
export function memoByText<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return text => {
    if (known.has(text)) return known.get(text) as T;
    if (known.size >= MOST) known.clear();
    const result = compute(text);
    known.set(text, result);
    return result;
  };
}
