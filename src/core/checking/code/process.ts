import type { Loader } from './loader';
import type { Place, Unit } from './place';
import type { Trace } from './trace';
import type { Value } from './value';

/** A program as it is started. */
export interface Start {
  /** The program and its arguments. */
  words: Value[];
  /** More arguments may follow. */
  open: boolean;
  env: ReadonlyMap<string, Value>;
  at: Place;
}

/** What the reader of each language is handed. */
export interface Process {
  trace: Trace;
  loader: Loader;
  /** The script's name, then its arguments. */
  args: Value[];
  argsOpen: boolean;
  env: ReadonlyMap<string, Value>;
  /** Traces another program, and returns its status. */
  start(start: Start): Value;
  /** Notes code that is about to be traced, with its text but for the comments. */
  enter(unit: Unit, live: string): void;
}
