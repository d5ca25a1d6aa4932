import { sep } from 'node:path';
import { either, quote } from '../../core/wording';
import { isInside } from '../../core/paths';
import { realPathOf } from '../../node/files/paths';
import { checkoutOf } from '../../node/files/repository';
import { Misuse, shownPath } from '../command';

/** What `--format` and `--json` ask for. `own` are the command's formats besides text and JSON. */
export function formatAsked<Own extends string>(named: string | undefined, json: boolean, own: readonly Own[]) {
  const known = ['text', 'json', ...own] as const;
  const format = known.find(name => name === (named ?? (json ? 'json' : 'text')));
  if (!format) throw new Misuse(`${quote(named ?? '')} is not a format of this command: use ${either([...known])}.`);
  if (json && format !== 'json') throw new Misuse(`Choose between --json and --format ${format}.`);
  return format;
}

/** A CI service looks for a file from the root of the repository. One outside it keeps its absolute path. */
export function repositoryPaths(project: string): (file: string) => string {
  const root = checkoutOf(project) ?? realPathOf(isInside(process.cwd(), project) ? process.cwd() : project);
  return file => shownPath(realPathOf(file), root).replaceAll(sep, '/');
}
