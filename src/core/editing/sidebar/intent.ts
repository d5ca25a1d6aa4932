import type { Change } from '../../configuration/edit/change';
import type { Draft } from '../../configuration/hook';
import type { HookFile } from '../../configuration/hook-file';
import { digest } from '../../configuration/identity';
import { groupBy } from '../../group-by';

/** What the person wants done. Hooks are named by id. */
export type Intent =
  /** Adds a hook or, with an id, changes or moves one. A copy goes right after its original. */
  | { kind: 'save'; id?: string; draft: Draft; copyOf?: string }
  /** Adds hooks that belong together, all to one file. */
  | { kind: 'add'; file: string; drafts: Draft[] }
  | { kind: 'delete' | 'switchOff'; id: string }
  /** `file` takes the place of a file that is gone. */
  | { kind: 'switchOn'; id: string; file?: string }
  /** `past` is the next row on screen, which under a filter need not be the next hook. */
  | { kind: 'shift'; id: string; by: -1 | 1; past?: string }
  /** Changes the matcher of the whole group that holds the hook. */
  | { kind: 'setMatcher'; id: string; matcher: string }
  | { kind: 'disableAll'; file: string; on: boolean };

/** The changes to one file. In a list of these, a destination comes before its source. */
export interface FileChanges {
  path: string;
  /** Of the text that the changes were worked out for. */
  version: string;
  changes: Change[];
}

/** An editor may give a file's lines other endings, which is no change to what it says. */
export const versionOf = (text: string): string => digest(text.replace(/\r\n?/g, '\n'));

export const changesTo = (file: HookFile, changes: Change[]): FileChanges => ({
  path: file.source.path,
  version: versionOf(file.text),
  changes,
});

/** One entry for each file, with its changes in the order given. */
export const mergedByFile = (plan: FileChanges[]): FileChanges[] =>
  [...groupBy(plan, ({ path }) => path).values()].map(parts =>
    parts.reduce((all, part) => ({ ...all, changes: [...all.changes, ...part.changes] })),
  );
