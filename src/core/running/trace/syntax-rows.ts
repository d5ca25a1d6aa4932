// The syntax tree of a JavaScript file as plain data, which can be handed to the hook's process.
import type { Tree } from '@lezer/common';

/** A node, after its parent and its earlier siblings. `parent` is an index into the rows, and -1 for the first. */
export type SyntaxRow = [name: string, from: number, to: number, parent: number, group?: SyntaxGroup];

/** A comment is skipped. */
export type SyntaxGroup = 'Statement' | 'Skipped';

export interface ParsedScript {
  text: string;
  rows: SyntaxRow[];
}

/** A longer script is a bundle, and would take seconds to prepare. */
export const LONGEST_SCRIPT = 200_000;

/** The file beside a run's log that holds its parsed scripts. */
export const parsedScriptsFile = (log: string): string => `${log}.parsed`;

export function rowsOf(tree: Tree): SyntaxRow[] {
  const rows: SyntaxRow[] = [];
  const open: number[] = [];
  tree.iterate({
    enter({ type, from, to }) {
      const row: SyntaxRow = [type.name, from, to, open.at(-1) ?? -1];
      if (type.isSkipped) row[4] = 'Skipped';
      else if (type.is('Statement')) row[4] = 'Statement';
      open.push(rows.push(row) - 1);
    },
    leave: () => void open.pop(),
  });
  return rows;
}
