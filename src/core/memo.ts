const MOST = 4000;

/** A store of results by a text that determines them, since the same hooks are checked again on every keystroke. */
export function memoStore<T>(): (key: string, compute: (key: string) => T) => T {
  const known = new Map<string, T>();
  return (key, compute) => {
    let result = known.get(key);
    if (result !== undefined) return result;
    if (known.size >= MOST) known.clear();
    known.set(key, (result = compute(key)));
    return result;
  };
}

export function memoByText<T>(compute: (text: string) => T): (text: string) => T {
  const remembered = memoStore<T>();
  return text => remembered(text, compute);
}
