import { newCell } from '../cells';
import type { Flow } from '../flow';
import { placeWithin, type Place } from '../place';
import type { Process } from '../process';
import type { Trace } from '../trace';
import { constant, type FunctionCall, type Value } from '../value';
import type { Span } from '../../../configuration/tree';
import type { LexicalScope } from './scope';
import type { Expression, Statement } from './syntax';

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
