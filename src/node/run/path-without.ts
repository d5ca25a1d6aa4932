import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { absolutePath } from '../files/paths';
import { onPath } from '../programs';

/**
 * A PATH on which the programs are not found. A folder that holds one gives way to a folder of links to the rest of it,
 * made under `folder`. Links need a privilege on Windows, so there it is left out whole.
 */
export function pathWithout(programs: readonly string[], path: string, folder: string, platform: string): string {
  const kept = path.split(delimiter).flatMap((entry, index) => {
    if (!entry || !programs.some(program => onPath(program, { PATH: entry }))) return entry;
    if (platform === 'win32') return [];
    const standIn = join(folder, String(index));
    mkdirSync(standIn, { recursive: true });
    for (const name of readdirSync(entry))
      if (!programs.includes(name)) symlinkSync(absolutePath(entry, name), join(standIn, name));
    return standIn;
  });
  return kept.join(delimiter);
}
