import { dirname } from 'pathe';
import { derived, literal, mapOptions, textOf, UNKNOWN, type Value } from '../value';
import type { LibraryFunction } from './runtime';
import { madeAbsolute, joinedPath } from './methods';

/** Library functions that the two languages have alike, under different names. */

export const first: LibraryFunction = (_, { args: [value = UNKNOWN] }) => value;

export const toJson: LibraryFunction = (_, { args: [of = UNKNOWN] }) => ({ kind: 'json', of });

export const fromJson: LibraryFunction = ({ trace }, { args: [text = UNKNOWN] }) => trace.parseJson(text);

export const readsStdin: LibraryFunction = ({ trace }, { at }) => trace.readStdin(at);

/** `os.write` and `fs.writeSync`, whose file may be one of the streams. */
export const writesToFile: LibraryFunction = ({ trace }, { args: [file, text = UNKNOWN], at }) => {
  const name = file?.kind === 'library' ? file.name : (textOf(file) ?? '');
  if (/^(1|\/dev\/stdout|process\.stdout\.fd)$/.test(name)) trace.print('stdout', text, at);
  if (/^(2|\/dev\/stderr|process\.stderr\.fd)$/.test(name)) trace.print('stderr', text, at);
  return UNKNOWN;
};

export const joinsPath: LibraryFunction = (_, { args }) => joinedPath(args);

export const resolvesPath: LibraryFunction = (_, { args }) => madeAbsolute(joinedPath(args));

export const parentFolder: LibraryFunction = (_, { args: [path = UNKNOWN] }) =>
  mapOptions(path, option => (textOf(option) ? literal(dirname(textOf(option) ?? '')) : derived(option)));

export const looksAtFile: LibraryFunction = ({ trace }, { args: [path], at }) => {
  trace.looksFor(path, at);
  return UNKNOWN;
};

export const changesFolder: LibraryFunction = ({ flow, trace }) => {
  flow.cells.set(trace.folder, UNKNOWN);
  return UNKNOWN;
};

export function toRegex(pattern: Value, anchor = ''): Value {
  return mapOptions(pattern, option =>
    option.kind === 'literal' ? { kind: 'regex', source: anchor + option.text, at: option.at } : option,
  );
}

export const makesRegex: LibraryFunction = (_, { args: [pattern = UNKNOWN] }) => toRegex(pattern);

export const isStdinFile = (file: Value | undefined): boolean =>
  /^(0|\/dev\/stdin)$/.test(textOf(file) ?? '') || (file?.kind === 'library' && file.name.endsWith('.stdin.fd'));
