import type { Hook } from '../../configuration/hook';
import { isRooted } from '../../paths';
import type { KnownFolders } from '../../configuration/commands/invocations';
import { scriptsOf } from '../../configuration/commands/scripts';
import type { CodeFacts } from './loader';
import { readingOf } from './remembered';

/** The scripts that a hook runs and the files that those load, whether or not they exist or could be read. */
export function codeFilesOf(hook: Hook, places: KnownFolders, facts: CodeFacts): string[] {
  if (hook.handler?.type !== 'command') return [];
  const { units, missing, unread } = readingOf(hook, hook.handler, places, facts);
  const paths = [
    ...scriptsOf(hook, places).map(({ path }) => path),
    ...units.flatMap(({ whole }) => whole.file.path ?? []),
    ...missing.map(({ file }) => file),
    ...unread.map(({ script }) => script).filter(script => isRooted(script) && script !== hook.source.path),
  ];
  return [...new Set(paths)];
}
