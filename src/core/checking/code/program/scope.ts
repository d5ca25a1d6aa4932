import { newCell, type Cell } from '../cells';
import type { Landing } from '../flow';
import type { Unit } from '../place';

/** The names of a module, a function or a block. */
export class LexicalScope {
  readonly cells = new Map<string, Cell>();
  /** Python names that belong to an outer scope although they are assigned here. */
  readonly outerNames = new Set<string>();
  returns?: Landing;
  breaks?: Landing;
  continues?: Landing;

  constructor(
    readonly unit: Unit,
    readonly parent?: LexicalScope,
  ) {}

  /** A scope inside this one, from which jumps lead to the same places unless they are given. */
  inner(jumps: Pick<LexicalScope, 'returns' | 'breaks' | 'continues'> = {}): LexicalScope {
    const { returns, breaks, continues } = this;
    return Object.assign(new LexicalScope(this.unit, this), { returns, breaks, continues }, jumps);
  }

  find(name: string): Cell | undefined {
    return this.cells.get(name) ?? this.parent?.find(name);
  }

  own(name: string): Cell {
    const cell = this.cells.get(name) ?? newCell();
    this.cells.set(name, cell);
    return cell;
  }
}
