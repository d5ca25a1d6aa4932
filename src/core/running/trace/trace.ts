// What a traced run adds to the report.
import type { Test, UntracedReason } from './records';

export interface Place {
  file: string;
  line: number;
  /** The code is in no file. This is the handler's line in its settings, or the line that started the code. */
  inline?: boolean;
}

/** With what it set or tested when it was last recorded. */
export interface TracedLine extends Place {
  values?: Record<string, string>;
  test?: Test;
  /** The test was true on one turn and false on another. */
  varied?: boolean;
}

export interface TracedError extends Place {
  message: string;
  /** It was caught, or its stderr or status was thrown away. */
  hidden: boolean;
}

/** A piece of a sentence: plain words, a link to a place, or code. */
export interface Part {
  text: string;
  place?: Place;
  code?: boolean;
}

export interface Sentence {
  kind: 'error' | 'decision';
  /** To be shown one after the other, with nothing between them. */
  parts: Part[];
}

export interface Untraced {
  what: string;
  why: UntracedReason;
  /** Both, as a sentence. */
  text: string;
}

export interface Trace {
  /** Why the hook answered as it did. What matters most is first. */
  explanation: Sentence[];
  /** Each line that ran, once, in the order in which they were first reached. */
  lines: TracedLine[];
  /** The lines of those files that could have run and did not. */
  notRun: Place[];
  /** The line that printed the answer or exited, or else the last that ran. */
  decidedAt?: Place;
  errors: TracedError[];
  programs: (Place & { argv: string[] })[];
  addresses: (Place & { address: string })[];
  untraced: Untraced[];
}

export interface FileChange {
  path: string;
  change: 'created' | 'modified' | 'deleted';
  /** Both or neither: a file that is binary or large has no texts. One that is not there has an empty one. */
  before?: string;
  after?: string;
}

/** What a hook wrote to CLAUDE_ENV_FILE. */
export interface EnvFile {
  text: string;
  /** Why the shell would not accept it, as a sentence. */
  problem?: string;
}
