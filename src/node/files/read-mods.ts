import { dirname, join } from 'node:path';
import type { FileContent, HookFile } from '../../core/configuration/hook-file';
import { modulesNamedIn, type Mod } from '../../core/configuration/mod';
import { scanModule, type Registration } from '../../core/configuration/scan-module';
import { groupBy } from '../../core/group-by';
import { MODULE_SUFFIXES } from '../../core/spec/mods';
import { absolutePath } from './paths';

type Read = (path: string) => FileContent | undefined;

/** A mod whose events are not known could change anything. */
const UNREAD: Registration[] = [{ event: '*' }];
/** Past this many files, a module counts as one that cannot be read. */
const MOST_FILES = 200;

/** The mods that a plugin's hooks file names in `modules`. */
export function modsIn(hookFile: HookFile, read: Read): Mod[] {
  const { source } = hookFile;
  return modulesNamedIn(hookFile).flatMap(({ path: file, refused }) => {
    if (refused || !read(file)) return [];
    const byEvent = groupBy(registrationsFrom(file, read), ({ event }) => event);
    const tools = [...byEvent]
      .filter(([event, all]) => event.startsWith('tool.') && all.every(one => one.tools))
      .map(([event, all]) => [event, all.flatMap(one => one.tools ?? [])] as const);
    return { plugin: source.name ?? '', file, events: [...byEvent.keys()], tools: Object.fromEntries(tools), source };
  });
}

function registrationsFrom(entry: string, read: Read): Registration[] {
  const found: Registration[][] = [];
  // The loop also reaches the files that it adds.
  const files = new Set([entry]);
  for (const file of files) {
    const content = read(file);
    if (!content || content.error || files.size > MOST_FILES) return UNREAD;
    const { registrations, imports } = scanModule(content.text);
    found.push(registrations);
    for (const path of imports) {
      const imported = spellingsOf(absolutePath(dirname(file), path)).find(read);
      if (imported) files.add(imported);
    }
  }
  return found.some(({ length }) => length > 0) ? found.flat() : UNREAD;
}

/** An import may leave out the suffix, say `.js` for a TypeScript file, or name a folder. */
function spellingsOf(path: string): string[] {
  const bases = [path.replace(/\.[cm]?jsx?$/, ''), join(path, 'index')];
  return [path, ...bases.flatMap(base => MODULE_SUFFIXES.map(suffix => base + suffix))];
}
