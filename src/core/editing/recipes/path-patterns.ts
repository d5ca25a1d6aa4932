// What the two guards of files have in common.

export const PATTERNS_HELP = 'by whole path segments. * is a wildcard, and ! makes an exception.';

export const ENV_FILES = '.env .env.* .env-* .env_*';
/** The files of that name that are made to be committed. */
export const ENV_TEMPLATES =
  '!.env*example* !.env*sample !.env*template !.env*dist !.env*tpl !.env*tmpl !.env.defaults !.env.schema !.env.d.ts';

const exampleOf = (pattern: string) =>
  pattern
    .replace(/^!?\/?/, '')
    .replace(/\/$/, '/config')
    .replace(/(?<=[a-z])\*(?=[a-z])/, '.')
    .replace(/(?<=[a-z])\*/, '')
    .replaceAll('*', 'local');

/** Paths that the patterns cover, and paths that they leave alone. */
export function examplesOf(patterns: readonly string[]): { covered: string[]; free: string[] } {
  const isException = (pattern: string) => pattern.startsWith('!');
  const coversSource = patterns.some(pattern => /^\/?(src\/?|.*\.ts)$/.test(pattern));
  return {
    covered: patterns.filter(pattern => !isException(pattern)).map(exampleOf),
    free: [...patterns.filter(isException).map(exampleOf), coversSource ? 'app.environment' : 'src/app.environment.ts'],
  };
}

/** As a case names a file. */
export const wholePath = (path: string): string =>
  path.startsWith('~/') ? `<home>${path.slice(1)}` : `<project>/${path}`;
