import { entriesOf } from './entries';

const LIKELY = ['src', 'lib', 'app', 'packages', 'test', 'tests'];

/** The name of a folder in the project that Claude might well `cd` into. */
export function likelySubfolder(project: string): string | undefined {
  const names = (entriesOf(project) ?? []).filter(entry => entry.isDirectory()).map(entry => entry.name);
  return LIKELY.find(name => names.includes(name)) ?? names.find(name => !/^(\.|node_modules$)/.test(name)) ?? names[0];
}
