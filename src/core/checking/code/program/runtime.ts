import type { Span } from '../../../configuration/tree';
import { newCell, type Cell } from '../cells';
import type { Flow, Landing } from '../flow';
import { placeWithin, type Place, type Unit } from '../place';
import type { Process } from '../process';
import type { Trace } from '../trace';
import { constant, type FunctionCall, type Value } from '../value';
import type { Expression, Statement } from './syntax';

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

/** Traces one function of a language's library, and returns its result. */
export type LibraryFunction = (runtime: Runtime, call: FunctionCall) => Value;

/** What differs between Python and JavaScript. */
export interface Dialect {
  language: 'python' | 'javascript';
  functions: Readonly<Record<string, LibraryFunction>>;
  /** The names whose calls print nothing and load no code. */
  quiet: RegExp;
  /** The module that an import names, or one of its members. */
  import(runtime: Runtime, name: string, member: string | undefined, at: Place): Value;
  /** The names that a module starts with. */
  globals(path: string | undefined, isMain: boolean): Record<string, Value>;
}

export interface Steps {
  evaluate: (expression: Expression, scope: LexicalScope) => Value;
  run: (statements: readonly Statement[], scope: LexicalScope) => void;
}

/** The state of one Python or JavaScript process as it is traced. */
export class Runtime {
  readonly trace: Trace;
  readonly flow: Flow;
  readonly modules = new Map<string, Value>();
  /** Folders in which Python looks for modules. */
  readonly searchPath: string[] = [];
  readonly exitCode = newCell(constant(0));
  /** The functions that are being called, innermost last. */
  readonly callers: Statement[][] = [];
  /** How many loops enclose the code. In one, a variable may have changed by the next round. */
  loops = 0;
  /** Stdin as a stream, whose chunks go to every listener. */
  streamed?: Value;
  /** Python's `logging` was told to write to stdout. */
  logsToStdout = false;
  /** Listeners that run once the script's top level is done. */
  readonly waiting: (() => void)[] = [];
  /** The paths in the payload at which the code has put something of its own. */
  readonly changedFields = new Set<string>();

  constructor(
    readonly process: Process,
    readonly dialect: Dialect,
    readonly steps: Steps,
  ) {
    this.trace = process.trace;
    this.flow = process.trace.flow;
  }

  get isPython(): boolean {
    return this.dialect.language === 'python';
  }

  looping<T>(body: () => T): T {
    this.loops++;
    const result = body();
    this.loops--;
    return result;
  }
}

export const placeIn = ({ unit }: LexicalScope, span: Span): Place => placeWithin(unit, span);

export const library = (name: string): Value => ({ kind: 'library', name });
