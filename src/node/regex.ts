import { createContext, Script, type Context } from 'node:vm';
import type { RegexTester } from '../core/configuration/matching/matcher';

const TIME_LIMIT_MS = 50;
const CACHE_SIZE = 2000;

let sandbox: { context: Context; testEach: Script } | undefined;
const cache = new Map<string, readonly boolean[] | undefined>();

/** Runs a person's regex under a time limit, since one that backtracks could hang the editor. */
export const tryRegex: RegexTester = (regex, subjects) => {
  if (isHarmless(regex, subjects)) return subjects.map(subject => subject.search(regex) !== -1);
  const key = JSON.stringify([regex.source, regex.flags, subjects]);
  // The limit is wall time, so a busy machine can stall a harmless regex once.
  const results = cache.has(key) ? cache.get(key) : (testInTime(regex, subjects) ?? testInTime(regex, subjects));
  cache.delete(key);
  cache.set(key, results);
  const [leastRecent] = cache.keys();
  if (cache.size > CACHE_SIZE && leastRecent) cache.delete(leastRecent);
  return results && [...results];
};

/** Nearly every matcher is short and has at most two repeats and one group that is not repeated: it cannot hang. */
function isHarmless({ source }: RegExp, subjects: readonly string[]): boolean {
  const isSimple = source.length <= 200 && source.split(/[*+?{]/).length <= 3 && source.split('(').length <= 2;
  return isSimple && !/\)[*+?{]|\\[\dk]/.test(source) && subjects.every(subject => subject.length <= 64);
}

function testInTime(regex: RegExp, subjects: readonly string[]): boolean[] | undefined {
  sandbox ??= {
    context: createContext(),
    testEach: new Script('subjects.map(subject => subject.search(regex) !== -1)'),
  };
  const { context, testEach } = sandbox;
  Object.assign(context, { regex, subjects });
  try {
    return testEach.runInContext(context, { timeout: TIME_LIMIT_MS }) as boolean[];
  } catch {
    // Out of time, or too large for the engine, which finds that out only on first use.
    return undefined;
  }
}
