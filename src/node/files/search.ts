import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs';
import { dirname, join } from 'node:path';

// These walks are too plain for a glob library, whose setup alone would cost a check a quarter of its time.

const FOREIGN = /^(node_modules|vendor|\..*)$/;

function entriesOf(folder: string): Dirent[] {
  try {
    return existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}

function isFolder(entry: Dirent, path: string): boolean {
  try {
    return entry.isSymbolicLink() ? statSync(path).isDirectory() : entry.isDirectory();
  } catch {
    return false;
  }
}

/** The paths, from the folder, of the files with such a name, up to `depth` folders down. Links are followed. */
function filesIn(folder: string, name: RegExp, depth: number): string[] {
  const found = entriesOf(folder).flatMap(entry => {
    const path = join(folder, entry.name);
    if (!isFolder(entry, path)) return name.test(entry.name) ? entry.name : [];
    return depth > 0 && !FOREIGN.test(entry.name)
      ? filesIn(path, name, depth - 1).map(inner => `${entry.name}/${inner}`)
      : [];
  });
  return found.sort();
}

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function componentFiles(folder: string): string[] {
  const present = new Set(entriesOf(folder).map(({ name }) => name));
  const inside = (kind: string, name: RegExp, depth: number) =>
    present.has(kind) ? filesIn(join(folder, kind), name, depth).map(path => join(folder, kind, path)) : [];
  const skills = inside('skills', /^SKILL\.md$/, 1).filter(path => dirname(path) !== join(folder, 'skills'));
  return [...inside('agents', /\.md$/, 4), ...inside('commands', /\.md$/, 4), ...skills];
}

/** The roots of plugins being written in a project, down to three folders deep. */
export function pluginRoots(folder: string, depth = 3): string[] {
  const folders = entriesOf(folder)
    .filter(entry => entry.isDirectory())
    .map(({ name }) => name)
    .sort();
  const holds = (inner: string, file: string) =>
    folders.includes(inner) && entriesOf(join(folder, inner)).some(({ name }) => name === file);
  const below =
    depth > 0
      ? folders.filter(name => !FOREIGN.test(name)).flatMap(name => pluginRoots(join(folder, name), depth - 1))
      : [];
  return holds('.claude-plugin', 'plugin.json') || holds('hooks', 'hooks.json') ? [folder, ...below] : below;
}

/** The scripts in a folder, by their paths from it. */
export const scriptFiles = (folder: string): string[] => filesIn(folder, /\.((ba)?sh|py|[cm]?js|ts|rb|ps1)$/, 2);
