import { mkdtempSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { entriesOf } from '../files/entries';
import { onPath } from '../programs';

/**
 * A PATH on which one program is missing. The folders that hold it give way to one of links to all else in them, made in
 * `scratch`. Windows lets few people make links, and gives a program a folder of its own, so there they are left out.
 */
export function pathWithout(program: string, path: string, scratch: string, platform: string): string {
  const folders = path.split(delimiter).filter(Boolean);
  const holding = folders.filter(folder => onPath(program, { PATH: folder }));
  if (platform === 'win32') return folders.filter(folder => !holding.includes(folder)).join(delimiter);

  const links = mkdtempSync(join(scratch, 'path-'));
  const linked = new Set([program]);
  for (const folder of holding) {
    for (const { name } of entriesOf(folder) ?? []) {
      if (!linked.has(name)) symlinkSync(resolve(folder, name), join(links, name));
      linked.add(name);
    }
  }
  return folders.map(folder => (holding.includes(folder) ? links : folder)).join(delimiter);
}
