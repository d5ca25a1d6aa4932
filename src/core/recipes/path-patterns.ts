// What the two guards of files have in common.

export const PATTERNS_HELP = 'by whole path segments. * is a wildcard, and ! makes an exception.';

const exampleOf = (pattern: string) =>
  pattern
    .replace(/^!?\/?/, '')
    .replace(/\/$/, '/config')
    .replaceAll('*', 'local');

/** Paths in the project that the patterns cover, and paths that they leave alone. */
export function examplesOf(patterns: readonly string[]): { covered: string[]; free: string[] } {
  const isException = (pattern: string) => pattern.startsWith('!');
  const coversSource = patterns.some(pattern => /^\/?(src\/?|.*\.ts)$/.test(pattern));
  return {
    covered: patterns.filter(pattern => !isException(pattern)).map(exampleOf),
    free: [...patterns.filter(isException).map(exampleOf), coversSource ? 'app.environment' : 'src/app.environment.ts'],
  };
}

export const inProject = (path: string): string => `<project>/${path}`;
