import { either, UNKNOWN, type Value } from './value';

export interface Cell {
  value: Value;
  /** It outlives the process that writes to it, as the text in a pipe does. */
  lasting?: boolean;
}

export const newCell = (value: Value = UNKNOWN): Cell => ({ value });

export type Writes = Map<Cell, Value>;

/** Writes to variables, which can be taken back: each arm of a branch starts from the same values. */
export class Cells {
  private replaced: Writes = new Map();

  set(cell: Cell, value: Value): void {
    if (!this.replaced.has(cell)) this.replaced.set(cell, cell.value);
    cell.value = value;
  }

  /** Runs `body`, takes its writes back, and returns them. */
  aside(body: () => void): Writes {
    const outer = this.replaced;
    const inner: Writes = new Map();
    this.replaced = inner;
    body();
    this.replaced = outer;
    inner.forEach((old, cell) => {
      inner.set(cell, cell.value);
      cell.value = old;
    });
    return inner;
  }

  /** Gives each variable the values that it may have after one of the arms. */
  merge(arms: readonly Writes[]): void {
    const cells = new Set<Cell>();
    for (const writes of arms) for (const cell of writes.keys()) cells.add(cell);
    for (const cell of cells) this.set(cell, either(arms.map(writes => writes.get(cell) ?? cell.value)));
  }
}
