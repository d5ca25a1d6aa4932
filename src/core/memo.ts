const MOST = 20_000;
/** Each keystroke in a long script leaves another text behind, with its tree. */
const MOST_CHARACTERS = 8_000_000;

/** A store of results by a text that determines them, since the same hooks are checked again on every keystroke. */
export function memoStore<T>(): (key: string, compute: (key: string) => T) => T {
  const known = new Map<string, T>();
  let characters = 0;
  return (key, compute) => {
    let result = known.get(key);
    if (result !== undefined) return result;
    if (known.size >= MOST || characters > MOST_CHARACTERS) {
      known.clear();
      characters = 0;
    }
    characters += key.length;
    known.set(key, (result = compute(key)));
    return result;
  };
}

export function memoByText<T>(compute: (text: string) => T): (text: string) => T {
  const remembered = memoStore<T>();
  return text => remembered(text, compute);
}

type Store<Key, T> = Pick<Map<Key, T>, 'has' | 'get'> & { set(key: Key, value: T): unknown };

/** Computes each result once. With a WeakMap for `known`, a result lasts only as long as its key. */
export function memoize<Key, T>(compute: (key: Key) => T, known: Store<Key, T> = new Map()): (key: Key) => T {
  return key => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}
