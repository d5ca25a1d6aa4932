import { EditRefused } from '../core/configuration/edit/change';
import { versionOf } from '../core/editing/sidebar/intent';
import { readContent } from '../node/files/read-content';
import type { FileWrite, Planned } from '../protocol/requests';
import type { Workspace } from './workspace';

export function planning(plan: () => Planned): Planned {
  try {
    return plan();
  } catch (error) {
    if (error instanceof EditRefused) return { refused: error.message };
    throw error;
  }
}

/** An editor evens out line endings, so the disk's text is the one to edit while the two say the same. */
export function rewrite({ reader }: Workspace, path: string, change: (text: string) => string): FileWrite {
  const [onDisk = '', current = ''] = [readContent(path)?.text, reader.content(path)?.text];
  const version = versionOf(current);
  return { path, version, text: change(versionOf(onDisk) === version ? onDisk : current) };
}
