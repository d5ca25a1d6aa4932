import { dirname, join } from 'node:path';
import type { FileContent, HookFile } from '../../core/configuration/hook-file';
import { scanModule, type Mod } from '../../core/configuration/mod';
import { child } from '../../core/configuration/tree';
import { absolutePath } from './paths';

type Read = (path: string) => FileContent | undefined;

const SUFFIXES = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
/** Past this many files, a module counts as one that cannot be read. */
const MOST_FILES = 200;

/** The mods that a plugin's hooks file names in `modules`. */
export function modsIn({ root, source }: HookFile, read: Read): Mod[] {
  const named = (child(root, 'modules')?.items ?? []).map(({ value }) => value);
  return named.flatMap(path => {
    const file = typeof path === 'string' && absolutePath(dirname(source.path), path);
    if (!file || !read(file)) return [];
    return { plugin: source.name ?? '', file, events: eventsOf(file, read), source };
  });
}

function eventsOf(entry: string, read: Read): string[] {
  const events = new Set<string>();
  // The loop also reaches the files that it adds.
  const files = new Set([entry]);
  for (const file of files) {
    const content = read(file);
    if (!content || content.error || files.size > MOST_FILES) return ['*'];
    const found = scanModule(content.text);
    for (const event of found.events) events.add(event);
    for (const path of found.imports) {
      const imported = spellingsOf(absolutePath(dirname(file), path)).find(read);
      if (imported) files.add(imported);
    }
  }
  return [...events];
}

/** An import may leave out the suffix, say `.js` for a TypeScript file, or name a folder. */
function spellingsOf(path: string): string[] {
  const bases = [path.replace(/\.[cm]?jsx?$/, ''), join(path, 'index')];
  return [path, ...bases.flatMap(base => SUFFIXES.map(suffix => base + suffix))];
}
