import { readdirSync, statSync, type Dirent, type Stats } from 'node:fs';

/** What lies directly in a folder. Undefined when it is missing or cannot be read. */
export function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** Undefined when the path is missing or cannot be read. */
export function statsOf(path: string, stat = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
