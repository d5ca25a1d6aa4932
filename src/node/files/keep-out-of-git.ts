import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readContent } from './read-content';
import { textWrite, type Write } from './write';

export const ignoreFileBeside = (path: string): string => join(dirname(path), '.gitignore');

/** The write that names a personal file in a .gitignore beside it, which works before `git init` and in worktrees too. */
function ignoreWrite(path: string): Write | undefined {
  const name = basename(path);
  const ignoreFile = ignoreFileBeside(path);
  const [beside = '', above = ''] = [ignoreFile, join(dirname(path), '..', '.gitignore')].map(
    file => readContent(file)?.text,
  );
  const spellings = [name, `**/${name}`, `${basename(dirname(path))}/${name}`];
  if (`${beside}\n${above}`.split(/\r?\n/).some(line => spellings.includes(line.trim()))) return undefined;
  const lineEnd = beside.includes('\r\n') ? '\r\n' : '\n';
  return textWrite(ignoreFile, `${beside}${beside && !beside.endsWith('\n') ? lineEnd : ''}${name}${lineEnd}`);
}

/** What must be written along with a file, if that is new and personal. */
export function ignoreWritesFor(path: string): Write[] {
  const ignoring = path.endsWith('.local.json') && !existsSync(path) && ignoreWrite(path);
  return ignoring ? [ignoring] : [];
}
