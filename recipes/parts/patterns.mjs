import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path/posix';
import { pathOf } from './commands.mjs';

// Comparing paths with a list of patterns.

export const isFolder = path => existsSync(path) && statSync(path).isDirectory();
const wildcards = text =>
  text
    .replace(/[^\w*?/]/g, '\\$&')
    .replaceAll('?', '[^/]')
    .replace(/\*+/g, '[^/]*');

/** The path, what its wildcards stand for, and the files that those are links to. */
function meaningsOf(path) {
  const [folder, name] = [dirname(path), basename(path)];
  const paths = [path];
  if (/[*?]/.test(name)) {
    const fits = new RegExp(`^${name.startsWith('.') ? '' : '(?!\\.)'}${wildcards(name)}$`);
    const names = isFolder(folder) ? readdirSync(folder) : [];
    paths.push(path.replace(/\*$/, ''), ...names.filter(one => fits.test(one)).map(one => `${folder}/${one}`));
  }
  return paths.flatMap(one => (existsSync(one) ? [one, pathOf(realpathSync(one))] : [one]));
}

/** The first of the paths that the patterns cover, and the pattern. Of several patterns that fit, the last decides. */
export function firstCovered(paths, patterns) {
  const project = pathOf(process.env.CLAUDE_PROJECT_DIR ?? process.cwd());
  const rules = patterns.map(pattern => ({
    pattern,
    segments: new RegExp(`(^|/)${wildcards(pattern.replace(/^[!/]+|\/$/g, ''))}(/|$)`, 'i'),
  }));
  for (const whole of [...new Set(paths)].flatMap(meaningsOf)) {
    const path = relative(project, whole);
    const pattern = rules.findLast(({ segments }) => segments.test(path))?.pattern;
    if (pattern && !pattern.startsWith('!')) return { path, pattern };
  }
}
