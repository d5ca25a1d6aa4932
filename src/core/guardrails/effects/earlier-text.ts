// The text that a call has put into a file by the time that a later command takes it, as in `… > tmp && mv tmp src/a.js`.
import { memoize } from '../../memo';
import type { Access } from './access';

/** `saved` is what the file held before the call. */
export type TextByNow = (path: string, saved: string | undefined) => string;

const MOST_CHARACTERS = 1_000_000;

export function textAfter(earlier: () => Access[]): TextByNow {
  const writesTo = memoize((path: string) => earlier().flatMap(one => (one.path === path && one.texts?.(path)) || []));
  return (path, saved = '') => {
    const writes = writesTo(path);
    const lastWhole = writes.findLastIndex(({ isWhole }) => isWhole);
    // A command is recorded once for each way that things may stand, and writes only once.
    const pieces = new Set(writes.slice(Math.max(0, lastWhole)).map(({ after }) => after));
    return (lastWhole < 0 ? saved : '') + [...pieces].join('').slice(0, MOST_CHARACTERS);
  };
}
