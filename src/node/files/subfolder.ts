import { entriesOf } from './entries';

const LIKELY = ['src', 'lib', 'app', 'packages', 'test', 'tests'];
const UNLIKELY = /^(\.|(node_modules|__pycache__|venv|vendor|dist|build|out|target|coverage)$)/;

const subfoldersOf = (project: string) =>
  (entriesOf(project) ?? []).filter(entry => entry.isDirectory()).map(entry => entry.name);

/** The name of a folder in the project that Claude might well `cd` into. */
export function likelySubfolder(project: string): string | undefined {
  const names = subfoldersOf(project);
  return LIKELY.find(name => names.includes(name)) ?? names.find(name => !UNLIKELY.test(name));
}

/** The way to some other folder than the project's own, however unlikely. */
export const anyOtherFolder = (project: string): string => likelySubfolder(project) ?? subfoldersOf(project)[0] ?? '..';
