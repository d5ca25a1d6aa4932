import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { absolutePath, realPathOf } from '../files/paths';
import { onPath } from '../programs';

/**
 * A PATH on which the programs are not found. A folder that holds one gives way to a folder of links to the rest of it,
 * made under `folder`. Links need a privilege on Windows, so there it is left out whole.
 */
export function pathWithout(programs: readonly string[], path: string, folder: string, platform: string): string {
  // On Linux, /bin is often a link to /usr/bin, and a thousand links take as long as several runs.
  const replaced = new Set<string>();
  const kept = path.split(delimiter).flatMap((entry, index) => {
    if (!entry || !programs.some(program => onPath(program, { PATH: entry }))) return entry;
    const original = realPathOf(absolutePath(entry));
    if (platform === 'win32' || replaced.has(original)) return [];
    replaced.add(original);
    const standIn = join(folder, String(index));
    mkdirSync(standIn, { recursive: true });
    for (const name of readdirSync(original))
      if (!programs.includes(name)) symlinkSync(join(original, name), join(standIn, name));
    return standIn;
  });
  return kept.join(delimiter);
}
