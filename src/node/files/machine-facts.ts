// The facts of this machine. Each is looked up once, and git is started only for what its files do not show.
import { baseName, type Checkout, type Facts } from '../../core/guardrails/facts';
import { memoize } from '../../core/memo';
import { below, folderOf, pathFrom } from '../../core/paths';
import { checkoutAt, type Git } from './checkout';
import { entriesOf, isFolder, realPathToBe } from './paths';
import { textOf } from './read-text';

const serverOf = (path: string) => /^[\\/]{2}([^\\/]+)/.exec(path)?.[1]?.toLowerCase();

/** For one call: what it has seen is not looked at again. */
export function factsOfMachine(project: string, home: string, git: Git): Facts {
  const realPath = memoize(realPathToBe);
  const checkoutAbove: (path: string) => Checkout | undefined = memoize(
    (path: string) => checkoutAt(path, git) ?? (folderOf(path) === path ? undefined : checkoutAbove(folderOf(path))),
  );

  function isCommitted(path: string): boolean | undefined {
    // The real path has the letter case that git knows.
    const real = pathFrom(realPath(folderOf(path)), `./${baseName(path)}`);
    const file = realPath(path).toLowerCase() === real.toLowerCase() ? realPath(path) : real;
    const root = checkoutAbove(file)?.root;
    if (root === undefined) return false;
    const { status } = git(root, 'rev-parse', '-q', '--verify', `HEAD:${below(root, file)}`);
    return status === 0 || (status === 1 ? false : undefined);
  }

  const namesIn = (folder: string) => (isFolder(folder) ? entriesOf(folder)?.map(({ name }) => name) : undefined);
  // On Windows, a look at a share signs in to its server, before anyone has approved the call.
  const isLocal = (path: string) => [undefined, serverOf(project), serverOf(home)].includes(serverOf(path));
  const locally = <T>(look: (path: string) => T) => memoize((path: string) => (isLocal(path) ? look(path) : undefined));

  return {
    project,
    home,
    realPath: path => (isLocal(path) ? realPath(path) : path),
    textOf: locally(textOf),
    checkoutOf: locally(checkoutAbove),
    isCommitted: locally(isCommitted),
    namesIn: locally(namesIn),
    gitAlias: (folder, name) =>
      (isLocal(folder) && git(folder, 'config', '--get', `alias.${name}`).stdout?.trim()) || undefined,
  };
}
