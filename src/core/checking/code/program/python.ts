import { folderOf, pathFrom } from '../../../paths';
import type { Place } from '../place';
import { literal, UNKNOWN, type Value } from '../value';
import { library, type Dialect, type Runtime } from './runtime';
import { loadModule, namesOf } from './modules';
import { PYTHON_FUNCTIONS } from './python-library';

const QUIET_MODULES =
  'json sys os re subprocess pathlib typing datetime time shlex shutil glob fnmatch tempfile __future__ collections ' +
  'dataclasses enum functools itertools hashlib math random string textwrap uuid io contextlib platform argparse ' +
  'asyncio base64 copy select signal urllib fcntl';
const STANDARD = new RegExp(`^(${QUIET_MODULES.replaceAll(' ', '|')}|logging|traceback)(\\.|$)`);

function fileOf({ process: { loader } }: Runtime, base: string): string | undefined {
  return [`${base}.py`, pathFrom(base, '__init__.py')].find(path => loader.isFile(path));
}

/** The folders that a module's dotted name is counted from. */
function foldersFor({ searchPath, process }: Runtime, name: string, at: Place): string[] {
  const dots = /^\.*/.exec(name)?.[0].length ?? 0;
  if (dots > 0) return at.file.path ? [pathFrom(at.file.path, '../'.repeat(dots))] : [];
  const script = process.loader.pathOf(process.args[0]);
  return [...searchPath, ...(script ? [folderOf(script)] : [])];
}

function importModule(runtime: Runtime, name: string, member: string | undefined, at: Place): Value {
  const bases = STANDARD.test(name)
    ? []
    : foldersFor(runtime, name, at).map(folder => pathFrom(folder, `./${name.replaceAll('.', '/')}`));
  const load = (path: string) => loadModule(runtime, path, at, namesOf);
  for (const base of bases) {
    const [file, submodule] = [fileOf(runtime, base), member && fileOf(runtime, pathFrom(base, member))];
    const module = file && load(file);
    const named = member && module && module.kind === 'object' ? module.entries.get(member)?.value : undefined;
    if (module || submodule) return named ?? (submodule ? load(submodule) : member ? UNKNOWN : module || UNKNOWN);
  }
  // A name that is not found may be an installed package, unless it is inside one of the script's own.
  const lost = bases.find(
    base => name.includes('.') && runtime.process.loader.isFile(pathFrom(base, '../__init__.py')),
  );
  if (lost && runtime.process.loader.facts.kindOf(lost) === 'missing') return load(`${lost}.py`);
  if (!STANDARD.test(name)) runtime.trace.reading.delegates = true;
  return library(member ? `${name}.${member}` : name);
}

export const PYTHON: Dialect = {
  language: 'python',
  functions: PYTHON_FUNCTIONS,
  quiet: new RegExp(`^\\w+$|^(${QUIET_MODULES.replaceAll(' ', '|')})\\.`),
  import: importModule,
  globals: (path, isMain) => ({
    __name__: literal(isMain ? '__main__' : 'module'),
    __file__: path ? literal(path) : UNKNOWN,
  }),
};
