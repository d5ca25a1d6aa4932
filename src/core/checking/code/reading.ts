import type { TextEdit } from '../../configuration/edit/change';
import type { Place, Unit } from './place';

/** A test on the way to some code, with any `not` around it folded into `holds`. */
export interface Condition {
  /** `error` leads into an `except` or `catch`; `loop` into a loop or a callback, which may never run. */
  kind: 'test' | 'error' | 'loop';
  at: Place;
  holds: boolean;
  /** It depends on the payload. */
  onInput: boolean;
}

/** What is known of the ways that lead to a point in the code. */
export interface CodePath {
  /** The tests that enclose it, outermost first, callers included. */
  conditions: readonly Condition[];
  /** Printed on every way there on which nothing throws. */
  surely: readonly Print[];
  /** Printed on some way there. */
  maybe: readonly Print[];
  /** The tests on which the running functions have returned early. */
  returnedOn: readonly Condition[];
  /** What has read the hook's stdin to its end, on every way there. */
  stdinReadAt?: Place;
}

/** Something that the code does. */
export interface Step {
  at: Place;
  path: CodePath;
  /** Steps are numbered as they are met. */
  order: number;
}

export interface CodeEdit extends Place {
  text: string;
  /** An import that the new text needs, earlier in the same script. */
  import?: TextEdit;
}

/** A decision, such as "allow", that the code may come to. */
export interface Choice {
  text: string;
  /** The tests under which it was chosen. */
  conditions: readonly Condition[];
  /** When it was chosen, unless it is written in the answer itself. */
  chosen?: Pick<Step, 'path' | 'order'>;
}

export interface Key extends Place {
  name: string;
  /** Its value, when that is a fixed text. */
  text?: string;
  textAt?: Place;
  /** What its value may be, when each is a decision. */
  choices?: Choice[];
  object?: ObjectLiteral;
}

export interface ObjectLiteral extends Place {
  keys: Key[];
  /** It takes further keys from elsewhere. */
  open: boolean;
  /** The tests under which it was made, where that was before it was printed. */
  conditions?: readonly Condition[];
}

export interface Printed {
  /** `unknown` may be anything, or nothing: the output of another program, for one. */
  form: 'json' | 'text' | 'blank' | 'unknown';
  /** The fixed parts of it. */
  words: string;
  /** The objects that it may be. */
  objects: ObjectLiteral[];
  /** A payload field that is put between the quotes of hand-written JSON as it is. */
  unescaped?: readonly string[];
  /** So is what a program has printed, its errors included. */
  unescapedErrors?: boolean;
  /** It is meant for an answer, but is an object that was never made JSON, or text whose first key lacks its quotes. */
  notJson?: 'object' | 'text';
}

export interface Print extends Step, Printed {
  stream: 'stdout' | 'stderr';
  /** Sends it to stderr, where one edit can. */
  toStderr?: CodeEdit;
  /** It stands for whatever code that was not read may print. */
  foreign?: boolean;
  /** It is text, and is printed exactly when the command succeeds, as by `grep`. */
  onSuccess?: boolean;
  /** The first step at which a `return` or an exit may have been chosen because this was printed. */
  heededAt?: number;
}

/** What stands between an exit code and Claude Code. */
export type Barrier = 'pipeline' | 'subshell' | 'or-true' | 'later-command' | 'catch-all' | 'later-exit' | 'unused';

/** An end of the hook, or of a process that it starts, with a code that is written at `at`. */
export interface Exit extends Step {
  code: number;
  /** It is the hook's own exit code. */
  final: boolean;
  /** Other code looks at it. */
  handled: boolean;
  /** The last that it met. An exit that is neither final nor handled is lost there. */
  barrier?: Barrier;
  /** It ends code whose output is taken by `$(…)`. */
  captured?: boolean;
}

/** A call of code that was not read, and that may end the hook. */
export interface PossibleExit extends Step {
  /** It is handed something of the payload. */
  onInput: boolean;
}

/** A use of a payload field. */
export interface PayloadRead {
  path: readonly string[];
  /** Of each key of the path. */
  places: readonly Place[];
  /** The path is written in one piece, as jq has it. */
  dotted: boolean;
  /** The fields that are tried along with this one, of which the code takes whichever is there. */
  alternatives: readonly PayloadRead[];
  /** The key is searched for in the payload's text, so it may be at any depth. */
  anyDepth?: boolean;
  hasDefault?: boolean;
  /** The variable that the code keeps it in. */
  keptAs?: string;
}

/** A test of a payload field, as it comes, against a fixed text. `at` is the pattern. */
export interface Comparison {
  at: Place;
  field: readonly string[];
  how: 'equals' | 'prefix' | 'suffix' | 'contains' | 'glob' | 'regex';
  pattern: string;
  /** The field's backslashes were turned into slashes first. */
  slashed?: boolean;
}

/** A read of stdin that gets nothing. */
export interface EmptyRead extends Step {
  /** What took the payload, or its place. */
  by: Place;
  cause: 'read-before' | 'here-document';
}

/** A command whose ordinary failure ends the script, because of `set -e`. */
export interface EarlyEnd extends Step {
  /** `no-value` is a search that may well be sure to succeed: in a file, or for a key of the payload. */
  cause: 'no-match' | 'no-value' | 'zero' | 'end-of-input' | 'status-read-too-late';
  /** The variable that is set to its output. */
  keptAs?: string;
  /** A trap on ERR makes that an exit 0. */
  exitsZero?: boolean;
}

/** A use of something that the code does not set itself: an argument that the hook does not pass, or a variable. */
export interface OutsideValue extends Step {
  kind: 'argument' | 'variable';
  name: string;
  hasDefault: boolean;
  /** The default, where that is a fixed text. */
  defaultText?: string;
  /** The variable that the code keeps it in. */
  keptAs?: string;
  /** The code parses it as JSON. */
  parsed?: boolean;
  /** The code compares it with a word such as `install` or `--help`. */
  picksMode?: boolean;
}

/** A file that the code loads, runs or reads. */
export interface FileUse extends Step {
  file: string;
}

/** Code that is run although it may hold text of the payload. */
export interface Execution {
  at: Place;
  /** The field, where it gets there unchanged. */
  field?: readonly string[];
}

/** A start of a program whose code is not read, such as a formatter. */
export interface ProgramCall {
  /** The program and its arguments, where they are known. */
  words: (string | undefined)[];
  /** More arguments may follow. */
  open: boolean;
  at: Place;
}

export interface Unread {
  /** A path, or the text that stands for one. */
  script: string;
  why: string;
}

/** What can be told for sure about all the code that a hook runs, in any language, without running it. */
export interface Reading {
  units: Unit[];
  prints: Print[];
  exits: Exit[];
  possibleExits: PossibleExit[];
  reads: PayloadRead[];
  comparisons: Comparison[];
  /** Some code reads the hook's stdin. */
  readsStdin: boolean;
  emptyReads: EmptyRead[];
  /** Each command that changes backslashes, such as the `echo` of sh, through which the payload passes before it is parsed. */
  mangling: Place[];
  earlyEnds: EarlyEnd[];
  executions: Execution[];
  /** The programs that it starts by name, each once for the hook's own command and once for each script. */
  programs: { name: string; file?: string }[];
  programCalls: ProgramCall[];
  outsideValues: OutsideValue[];
  /** Code that is loaded or run by a script, and does not exist. */
  missing: FileUse[];
  /** Paths that are looked up in whatever folder Claude is in. */
  relativePaths: FileUse[];
  syntaxErrors: (Step & { message: string })[];
  unread: Unread[];
  /** The tracer itself threw, so the reading ends early. */
  failed?: boolean;
  /** It runs the generated hook of guardrails, which is known and so is not traced. The text is that of its rules. */
  guardrails?: string;
  /** It hands work to code that was not read. */
  delegates: boolean;
  /** It removes or overwrites a file, or starts a program or calls a function that was not read. */
  acts: boolean;
  /** All of its text but the comments. */
  live: string;
}
