import { dirname, join } from 'pathe';

const LOCAL_IMPORT = /^import .* from '(\.\/.*)';\n/gm;

/**
 * A script of recipes/ with each part that it imports written out once, where the import stands. The guards share
 * their parser here, and a person still gets one file to read and to own.
 */
export function wholeScript(path: string, read: (path: string) => string, written = new Set<string>()): string {
  if (written.has(path)) return '';
  written.add(path);
  return read(path)
    .replaceAll('\r\n', '\n')
    .replace(/^export /gm, '')
    .replace(LOCAL_IMPORT, (_, part: string) => wholeScript(join(dirname(path), part), read, written));
}
