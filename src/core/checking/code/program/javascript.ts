import { dirname } from 'pathe';
import { folderOf, pathFrom } from '../../../paths';
import { textAt, type Place } from '../place';
import { constant, literal, objectWith, textOf, UNKNOWN, type Value } from '../value';
import { JAVASCRIPT_FUNCTIONS } from './javascript-library';
import { propertyOf } from './members';
import { loadModule, namesOf } from './modules';
import { library, type Dialect, type LexicalScope, type LibraryFunction, type Runtime } from './runtime';

const STANDARD =
  /^(fs|path|os|child_process|process|readline|util|url|crypto|module|stream|https?|buffer|events)(\/|$)/;
const EXTENSIONS = ['.js', '.ts', '.json', '.cjs', '.mjs', '.cts', '.mts', '.jsx', '.tsx', '.d.ts'];
const ENDINGS = ['', ...EXTENSIONS, ...EXTENSIONS.map(extension => `/index${extension}`), '/package.json'];

/** What CommonJS exports, or else all of the module's names. */
function exportsOf(scope: LexicalScope): Value {
  const module = scope.find('module')?.value;
  const exported = module?.kind === 'object' ? propertyOf(module, 'exports') : UNKNOWN;
  return exported.kind === 'object' && exported.entries.size === 0 ? namesOf(scope) : exported;
}

function importModule(runtime: Runtime, specifier: string, member: string | undefined, at: Place): Value {
  const { process, trace } = runtime;
  const name = specifier.replace(/^node:/, '');
  if (!/^[./]/.test(name)) {
    if (name === specifier && !STANDARD.test(name)) trace.reading.delegates = true;
    return library(member && member !== 'default' ? `${name}.${member}` : name);
  }
  const base = at.file.path ? pathFrom(folderOf(at.file.path), name) : process.loader.pathOf(literal(name));
  if (!base) return UNKNOWN;
  // TypeScript is imported by the name that it would be compiled to.
  const sources = ['.$1ts', '.tsx', '.d.$1ts'].map(ending => base.replace(/\.([cm]?)js$/, ending));
  const ending = ENDINGS.find(one => process.loader.isFile(base + one));
  const path = ending === undefined ? (sources.find(source => process.loader.isFile(source)) ?? base) : base + ending;
  if (/\.(json|d\.[cm]?ts)$/.test(path) && process.loader.isFile(path)) return UNKNOWN;
  const module = loadModule(runtime, path, at, exportsOf);
  if (!member || module.kind !== 'object') return member && member !== 'default' ? UNKNOWN : module;
  return module.entries.get(member)?.value ?? (member === 'default' ? module : UNKNOWN);
}

const require: LibraryFunction = (runtime, { args: [specifier], at }) => {
  const name = textOf(specifier);
  if (name === undefined) runtime.trace.couldNotRead(textAt(at), 'its path is known only when the hook runs');
  return name === undefined ? UNKNOWN : importModule(runtime, name, undefined, at);
};

function globals(path: string | undefined, isMain: boolean): Record<string, Value> {
  const [file, folder] = path ? [literal(path), literal(dirname(path))] : [UNKNOWN, UNKNOWN];
  const exports = objectWith({}, true);
  const meta = objectWith({ dirname: folder, dir: folder, filename: file, main: constant(isMain) }, true);
  const module = objectWith({ exports, ...(isMain && { isMain: constant(true) }) });
  return { __filename: file, __dirname: folder, exports, module, 'import.meta': meta };
}

export const JAVASCRIPT: Dialect = {
  language: 'javascript',
  functions: { ...JAVASCRIPT_FUNCTIONS, require },
  quiet: /^([A-Z]\w*|\w+$|(fs|path|os|process|util|url|crypto|child_process)\b)/,
  import: importModule,
  globals,
};
