import { parse, type Function as FunctionNode, type SyntaxNode } from 'unbash';
import { shellParseWork } from '../../../configuration/commands/parse-work';
import { memoByText } from '../../../memo';
import { newCell, type Cell } from '../cells';
import type { Flow, Landing } from '../flow';
import { OverLimit, TOO_COMPLEX } from '../meter';
import { noteName } from '../notes';
import { placeWithin, type Place, type Unit } from '../place';
import type { Process } from '../process';
import type { Barrier, CodeEdit } from '../reading';
import type { Trace } from '../trace';
import { constant, list, optionsOf, UNKNOWN, type Constant, type Value } from '../value';

export const OK = constant(0);
export const FAILED = constant(1);
const OFF = constant(false);

/** A script, a function or a sourced file that is being run. */
export interface Frame {
  unit: Unit;
  /** A list of the positional parameters. */
  args: Cell;
  /** They are those of the script, so one that is absent was expected from outside. */
  ownsScriptArgs: boolean;
  locals?: Map<string, Cell>;
  returns?: Landing;
  /** The function's name. */
  called?: string;
}

export interface Invoked {
  args: Value[];
  /** More arguments may follow. */
  open: boolean;
  at: Place;
  toStderr?: CodeEdit;
}

/** Traces one program, and returns its status. */
export type Program = (shell: Shell, call: Invoked) => Value;

/** The state of one shell as it is traced. */
export class Shell {
  readonly trace: Trace;
  readonly flow: Flow;
  readonly functions = new Map<string, { node: FunctionNode; unit: Unit }>();
  readonly exported = new Set<string>();
  readonly status = newCell(OK);
  readonly options = {
    errexit: newCell(OFF),
    pipefail: newCell(OFF),
    trapExitsZero: newCell(OFF),
    failureExitsZero: newCell(OFF),
  };
  loops: Landing[] = [];
  readonly frames: Frame[] = [];
  /** The statuses of all commands of the last pipeline. */
  pipeStatus: Value[] = [];
  /** The last command, while `set -e` would have ended the script had it failed. */
  unguarded?: Place;
  /** How many `$(…)` have run. An assignment has the status of its last one. */
  substitutions = 0;
  /** A sourced file was not read, so a command that is not known may be one of its functions. */
  hasUnreadFunctions = false;
  private readonly globals = new Map<string, Cell>();
  private tests = 0;

  constructor(
    readonly process: Process,
    readonly run: (node: SyntaxNode) => Value,
  ) {
    this.trace = process.trace;
    this.flow = process.trace.flow;
    for (const [name, value] of process.env) {
      this.globals.set(name, newCell(value));
      this.exported.add(name);
    }
  }

  get frame(): Frame {
    return this.frames.at(-1) as Frame;
  }

  get endsOnFailure(): boolean {
    return this.tests === 0 && this.isOn('errexit');
  }

  isOn(option: keyof Shell['options']): boolean {
    return optionsOf(this.options[option].value).every(set => set.kind === 'constant' && set.value === true);
  }

  place({ pos, end }: { pos: number; end: number }): Place {
    return placeWithin(this.frame.unit, { start: pos, end });
  }

  inFrame<T>(frame: Frame, body: () => T): T {
    this.frames.push(frame);
    const result = body();
    this.frames.pop();
    return result;
  }

  /** Runs commands in a subshell, which `return` ends as `exit` does. Returns its status. */
  subshell(body: () => Value, barrier?: Barrier): Value {
    const { flow, loops } = this;
    const run = (returns: Landing) => {
      flow.cells.set(this.options.trapExitsZero, OFF);
      return this.inFrame({ ...this.frame, returns, called: undefined }, body);
    };
    // `break` cannot leave it.
    this.loops = loops.map(() => []);
    const status = flow.process(() => flow.exit(flow.land(run)), barrier);
    this.loops = loops;
    return status;
  }

  /** Runs a command whose failure is expected, so that `set -e` does not apply. */
  testing<T>(body: () => T): T {
    this.tests++;
    const result = this.trace.expectingFailure(body);
    this.tests--;
    return result;
  }

  /** Notes a call of shell code that was not read. One whose status or output is used is there to come back. */
  mayExit({ args, at }: Invoked): void {
    const isCaptured = typeof this.trace.streams.stdout === 'object';
    if (this.tests === 0 && !isCaptured) this.trace.mayExit(at, args);
  }

  cell(name: string): Cell | undefined {
    return this.frames.findLast(({ locals }) => locals?.has(name))?.locals?.get(name) ?? this.globals.get(name);
  }

  set(name: string, value: Value, local = false): void {
    const scope = (local && this.frames.findLast(({ locals }) => locals)?.locals) || undefined;
    const cell = (scope ? scope.get(name) : this.cell(name)) ?? newCell();
    if (scope || !this.cell(name)) (scope ?? this.globals).set(name, cell);
    noteName(name, value);
    this.flow.cells.set(cell, this.flow.chosenHere(value));
  }

  environment(): Map<string, Value> {
    return new Map(
      [...this.exported].flatMap(name => (this.cell(name) ? [[name, (this.cell(name) as Cell).value]] : [])),
    );
  }
}

export const argsCell = (args: Value[], open: boolean): Cell => newCell(list(args, open));

export const numberIn = (status: Value): Constant['value'] | undefined =>
  status.kind === 'status' ? status.exit.code : status.kind === 'constant' ? status.value : undefined;

/** Whether a status is one of success, where that is certain. */
export function succeeds(status: Value): boolean | undefined {
  const codes = optionsOf(status).map(numberIn);
  if (codes.every(code => code === 0)) return true;
  return codes.every(Boolean) ? false : undefined;
}

/** A shell reads no further than an `exit` at the top level, so data may follow that. */
function parseAsRun(text: string): ReturnType<typeof parse> {
  const whole = parse(text);
  const exit = whole.errors?.length ? /^exit\b.*/m.exec(text) : null;
  const start = exit && parse(text.slice(0, exit.index + exit[0].length));
  return start && !start.errors?.length ? start : whole;
}

const isForZsh = ({ text, whole }: Unit) => /^#!.*\bzsh/.test(text) || !!whole.file.path?.endsWith('.zsh');

const parsed = memoByText(text => ({ script: parseAsRun(text), live: text.replace(/^[ \t]*#.*/gm, '') }));

/** Runs a script, or a file that one sources. */
export function runUnit(shell: Shell, frame: Frame): Value {
  shell.flow.meter.parsed(frame.unit, shellParseWork(frame.unit.text));
  const { script, live } = parsed(frame.unit.text);
  // The parser reports its own limit on nesting among the errors.
  if (script.errors?.some(({ message }) => message.endsWith('nesting depth exceeded')))
    throw new OverLimit(TOO_COMPLEX, frame.unit.whole.file.path);
  shell.process.enter(frame.unit, live);
  return shell.inFrame(frame, () => {
    const [error] = script.errors ?? [];
    if (!error) return shell.run(script);
    if (isForZsh(frame.unit)) {
      shell.trace.couldNotRead(frame.unit.whole.file.path ?? frame.unit.text, 'it has syntax that only zsh knows');
      return UNKNOWN;
    }
    // The last word before the place where the parser gave up, or the word there.
    const words = [...frame.unit.text.matchAll(/\S+/g)];
    const { 0: word = '', index: pos = 0 } = words.findLast(({ index }) => index <= error.pos) ?? {};
    const at = shell.place({ pos, end: pos + word.length });
    shell.trace.doesNotParse(at, error.message);
    return UNKNOWN;
  });
}
