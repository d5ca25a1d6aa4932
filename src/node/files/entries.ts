import { readdirSync, type Dirent } from 'node:fs';

/** What lies directly in a folder. Undefined when it is missing or cannot be read. */
export function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}
