// Whether a Stop hook ends its loop by itself, without `stop_hook_active`. This looks at the text, in any language.

const NAMES_A_LIMIT = /max_?(iter|retr|attempt|block|loop)/i;
/** As in `remaining - 1`. */
const COUNTS_DOWN = /\b(remaining|(re)?tries|attempts|rounds)(_?left)?\s?(-=?\s?1\b|--\s*[;)\n])/i;
const WRITES_A_FILE = /(?<![2&=-])>>?\s*(?!\/dev\/)["$/.~a-z]|\btee\b|write|\bdump\(/i;

/** `n + 1`, `state["n"] += 1`, `n++` and `n - 1`. */
const STEPPED = /\b([a-z_]\w*)["'\]}]{0,2}\s?(?:[+-]=?\s?1\b|\+\+|--\s*[;)\n])/gi;
/** `n = load() + 1`, and the lines of a file that grows with each round. */
const SET_TO_NEXT = /\b([a-z_]\w*)["'\]]{0,2} ?=(?!=)[^\n;]{0,120}?(?:\+ ?1\b|\$\(wc -l\b)/gi;
/** With a limit, which 0 is not: `errors > 0` asks whether there are any. */
const COMPARED = /\b([a-z_]\w*)["'\]}]{0,3}\s*(?:-(?:[gl][et]|eq)|[<>]=?|===?)\s*["$]{0,2}\{?[1-9a-z_]/gi;
const ASSIGNED = /\b([a-z_]\w*)["'\]]{0,2} ?=(?!=) ?([^\n;]{0,120})/gi;

const namesIn = (code: string, pattern: RegExp) => new Set([...code.matchAll(pattern)].map(([, name]) => name));

/** Variables that start from 0 on every run, and so count something other than rounds. */
function talliesIn(code: string): Set<string | undefined> {
  const [zeroed, loaded] = [new Set<string | undefined>(), new Set<string | undefined>()];
  for (const [, name, value = ''] of code.matchAll(ASSIGNED)) {
    if (/^["']?0\b/.test(value)) zeroed.add(name);
    else if (!/^\W*\w+\W*[+-] ?1\b/.test(value)) loaded.add(name);
  }
  for (const name of namesIn(code, /\bread (?:-r )?(\w+) *<(?!<)/g)) loaded.add(name);
  return new Set([...zeroed].filter(name => !loaded.has(name)));
}

/** A number that is kept in a file, changes by one each round and is compared with a limit. */
function countsRounds(code: string): boolean {
  if (!WRITES_A_FILE.test(code)) return false;
  const [compared, tallies] = [namesIn(code, COMPARED), talliesIn(code)];
  const countsLines = (line: string) => line.endsWith('wc -l');
  const appends = code.includes('>>');
  const next = [...code.matchAll(SET_TO_NEXT)]
    .filter(([line]) => appends || !countsLines(line))
    .map(([, name]) => name);
  return [...namesIn(code, STEPPED), ...next].some(name => compared.has(name) && !tallies.has(name));
}

/** It leaves a file behind, and looks for that file the next time. */
function leavesAMark(code: string): boolean {
  const touched = namesIn(code, /\btouch +([^\s;]+)/g);
  return [...namesIn(code, /\s-[ef] +([^\s;]+)/g)].some(path => touched.has(path));
}

export const hasOwnLimit = (code: string): boolean =>
  NAMES_A_LIMIT.test(code) || COUNTS_DOWN.test(code) || countsRounds(code) || leavesAMark(code);
