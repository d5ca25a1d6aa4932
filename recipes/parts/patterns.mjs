import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path/posix';
import { operands, valuesOf } from './commands.mjs';
import { pathOf, pathsOf } from './paths.mjs';

// What the guards of files have in common.

const isFolder = path => existsSync(path) && statSync(path).isDirectory();
const wildcards = text =>
  text
    .replace(/[^\w*?/]/g, '\\$&')
    .replaceAll('?', '[^/]')
    .replace(/\*+/g, '[^/]*');

/** For sed and perl. */
export const editsInPlace = args => args.some(arg => /^(-[\dEalnprsuwz]*i|--in-place)/.test(arg));

/** Each file that cp, mv or the like is given, and where it lands. In a folder, it keeps its name. */
export function copiesBy(command) {
  const targetOption = /^(-t|--target-directory|-destination)$/i;
  const isRemote = command.program === 'scp' || command.program === 'rsync';
  const files = operands(command.args, isRemote ? /^(-[eiFoP]|--exclude)$/ : /^(-t|-Destination|-Exclude)$/);
  const target = (!isRemote && valuesOf(command.args, targetOption)[0]) || files.pop() || '';
  const [to] = pathsOf([target], command);
  if (!to) return [];
  const intoFolder = /[\\/]$/.test(target) || isFolder(to);
  const leaves = isRemote && /^[^\\/]{2,}:/.test(target);
  return pathsOf(files, command).map(from => ({ from, to: intoFolder ? `${to}/${basename(from)}` : to, leaves }));
}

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
    inHome: /^!?~\//.test(pattern),
    segments: new RegExp(`(^|/)${wildcards(pattern.replace(/^[!/]+|\/$/g, ''))}(/|$)`, 'i'),
  }));
  for (const whole of [...new Set(paths)].flatMap(meaningsOf)) {
    const path = relative(project, whole);
    const fromHome = `~/${relative(pathOf('~'), whole)}`;
    const pattern = rules.findLast(({ inHome, segments }) => segments.test(inHome ? fromHome : path))?.pattern;
    if (pattern && !pattern.startsWith('!')) return { path, pattern };
  }
}
