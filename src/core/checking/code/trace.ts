import { parse } from 'pathe';
import { isRooted } from '../../paths';
import { newCell, type Cell } from './cells';
import { Flow, TooLong } from './flow';
import { noteTest } from './notes';
import type { Place } from './place';
import { printed } from './printed';
import type { Comparison, OutsideValue, PayloadRead, Print, Reading } from './reading';
import {
  derived,
  ERRORS,
  inputIn,
  isOnInput,
  itemsOf,
  joined,
  literal,
  mapOptions,
  optionsOf,
  partsOf,
  PAYLOAD,
  spelledOut,
  textOf,
  UNKNOWN,
  type Field,
  type Value,
} from './value';

/** One of the hook's own streams, a file, or a pipe to other code. */
export type Sink = Print['stream'] | 'elsewhere' | Cell;

export interface Streams {
  /** `script` is a here-document that holds the program itself. */
  stdin: 'hook' | { given: Value } | { script: Place };
  stdout: Sink;
  stderr: Sink;
}

/** What the readers of all languages report to: it turns what code does into a `Reading`. */
export class Trace {
  readonly flow = new Flow();
  streams: Streams = { stdin: 'hook', stdout: 'stdout', stderr: 'stderr' };
  /** The working folder. A constant null stands for Claude's own. */
  readonly folder = newCell({ kind: 'constant', value: null });
  readonly reading: Reading = {
    units: [],
    prints: [],
    exits: this.flow.exits,
    possibleExits: [],
    reads: [],
    comparisons: [],
    readsStdin: false,
    emptyReads: [],
    mangling: [],
    earlyEnds: [],
    executions: [],
    programs: [],
    programCalls: [],
    outsideValues: [],
    missing: [],
    relativePaths: [],
    syntaxErrors: [],
    unread: [],
    delegates: false,
    acts: false,
    live: '',
  };

  /** Code around the present step deals with a failure. */
  expectsFailure = false;
  /** The names, less their endings, of the files for which the code has looked. */
  private readonly sought = new Set<string>();

  expectingFailure<T>(body: () => T): T {
    const outer = this.expectsFailure;
    this.expectsFailure = true;
    const result = body();
    this.expectsFailure = outer;
    return result;
  }

  withStreams<T>(changed: Partial<Streams>, body: () => T): T {
    const outer = this.streams;
    this.streams = { ...outer, ...changed };
    const result = body();
    this.streams = outer;
    return result;
  }

  /** Runs `body`, and returns what it prints to stdout beside its own result. */
  captured<T>(body: () => T): [output: Value, result: T] {
    const pipe: Cell = { value: literal(''), lasting: true };
    const result = this.withStreams({ stdout: pipe }, body);
    return [pipe.value, result];
  }

  print(
    to: Print['stream'],
    value: Value,
    at: Place,
    more: Pick<Print, 'toStderr' | 'foreign' | 'onSuccess'> = {},
  ): void {
    const { flow } = this;
    const stream = this.streams[to];
    if (!flow.running || stream === 'elsewhere') return;
    if (typeof stream === 'object') return flow.cells.set(stream, joined([stream.value, value]));
    // Objects that start with a spread share no layout in V8, and rules go through these many times.
    const print: Print = { stream, ...flow.step(at), ...printed(value, at, flow.meter), ...more };
    if (print.form === 'blank') return;
    if (this.reading.prints.push(print) > MOST_PRINTS)
      throw new TooLong('it prints or starts programs in too many places');
    flow.path = { ...flow.path, surely: [...flow.path.surely, print], maybe: [...flow.path.maybe, print] };
  }

  /** Code that was not read may print anything. */
  mayPrint(at: Place, output: Value = UNKNOWN): void {
    this.reading.acts = true;
    this.print('stdout', output, at, { foreign: true });
    this.print('stderr', ERRORS, at, { foreign: true });
  }

  /** A function that was not read may exit, which a program that is started cannot do for its caller. */
  mayExit(at: Place, given: readonly Value[]): void {
    if (this.flow.running) this.reading.possibleExits.push({ ...this.flow.step(at), onInput: given.some(isOnInput) });
  }

  /** Notes that these values are run as code. */
  executes(code: readonly Value[], at: Place): void {
    const { executions } = this.reading;
    const held = code.flatMap(itemsOf).flatMap(partsOf).flatMap(optionsOf).filter(inputIn);
    const isKnown = executions.some(known => known.at.file === at.file && known.at.start === at.start);
    if (held.length === 0 || isKnown || !this.flow.running) return;
    const field = held.find(value => value.kind === 'field')?.read.path;
    executions.push({ at, field: field?.length ? field : undefined });
  }

  startsProgram(name: string | undefined, { file: { path: file } }: Place): void {
    const { programs } = this.reading;
    if (name && !programs.some(known => known.name === name && known.file === file)) programs.push({ name, file });
  }

  /** What a program would find on stdin, without reading it. */
  get waitingInput(): Value {
    const { stdin } = this.streams;
    if (stdin === 'hook') return this.flow.path.stdinReadAt ? UNKNOWN : { kind: 'stdin' };
    return 'given' in stdin ? stdin.given : UNKNOWN;
  }

  readStdin(at: Place, amount: 'all' | 'part' = 'all'): Value {
    const { flow, reading } = this;
    const { stdin } = this.streams;
    if (stdin !== 'hook' && 'given' in stdin) return stdin.given;
    const by = stdin === 'hook' ? flow.path.stdinReadAt : stdin.script;
    if (by)
      reading.emptyReads.push({ ...flow.step(at), by, cause: stdin === 'hook' ? 'read-before' : 'here-document' });
    else if (amount === 'all') flow.path = { ...flow.path, stdinReadAt: at };
    reading.readsStdin = true;
    return by ? UNKNOWN : { kind: 'stdin' };
  }

  parseJson(text: Value): Value {
    return mapOptions(text, option => {
      if (option.kind === 'outside') option.use.parsed = true;
      if (option.kind === 'json') return option.of;
      // `jq -r .tool_input` prints JSON too.
      if (option.kind === 'field' && !option.cut && option.read.path.length < 2) return option;
      if (option.kind !== 'stdin') return derived(option);
      if (option.mangledAt) this.reading.mangling.push(option.mangledAt);
      return PAYLOAD;
    });
  }

  readField({ read: outer }: Field, name: string, at: Place, dotted = false): Field {
    const read: PayloadRead = {
      path: [...outer.path, name],
      places: [...outer.places, at],
      dotted: dotted && (outer.dotted || outer.path.length === 0),
      alternatives: [],
    };
    this.flow.meter.spend(READ_WORK + read.path.length);
    this.reading.reads.push(read);
    return { kind: 'field', read };
  }

  /** Notes that the code falls back from one of these values to another. */
  alternatives(values: readonly Value[]): void {
    const fields: Field[] = [];
    for (const value of values) for (const option of optionsOf(value)) if (option.kind === 'field') fields.push(option);
    if (fields.length < 2) return;
    const isOnWay = ({ places }: PayloadRead) =>
      fields.some(({ read }) => read.places.includes(places.at(-1) as Place));
    for (const read of this.reading.reads.slice(-RECENT_READS).filter(isOnWay))
      read.alternatives = [...read.alternatives, ...fields.map(field => field.read)].slice(0, RECENT_READS);
  }

  compare(subject: Value, how: Comparison['how'], patterns: Value): void {
    noteTest(subject, how, patterns);
    const fields = optionsOf(subject).filter(option => option.kind === 'field' || isDoubt(option));
    if (!fields.every(field => field.kind === 'field' && !field.cut)) return;
    for (const field of fields as Field[]) {
      for (const option of itemsOf(patterns).flatMap(spelledOut)) {
        const test = testAgainst(option, how);
        this.flow.meter.spend(COMPARISON_WORK);
        if (test) this.reading.comparisons.push({ ...test, field: field.read.path, slashed: field.slashed });
      }
    }
  }

  outside(kind: OutsideValue['kind'], name: string, at: Place): Value {
    const use: OutsideValue = { ...this.flow.step(at), kind, name, hasDefault: false };
    this.reading.outsideValues.push(use);
    return { kind: 'outside', use };
  }

  /** Notes a file that the code looks at. */
  opens(path: Value | undefined, at: Place): void {
    const file = textOf(path);
    const isRelative = file && !isRooted(file) && this.folder.value.kind === 'constant';
    if (isRelative) this.reading.relativePaths.push({ ...this.flow.step((path && placeOf(path)) ?? at), file });
  }

  /** As `opens`, for a test of whether the file is there. Code that asks deals with its absence. */
  looksFor(path: Value | undefined, at: Place): void {
    this.opens(path, at);
    this.sought.add(parse(textOf(path) ?? '').name);
  }

  hasLookedFor(file: string): boolean {
    return this.sought.has(parse(file).name);
  }

  /** Whether to follow a call that is made `depth` calls deep. */
  follows(depth: number, at: Place): boolean {
    if (depth < (this.flow.isHurried ? 1 : DEEPEST_CALL)) return true;
    this.couldNotRead(at.file.path ?? at.file.text, 'it makes too many calls to follow them all');
    this.mayPrint(at);
    return false;
  }

  doesNotParse(at: Place, message: string): void {
    this.reading.syntaxErrors.push({ ...this.flow.step(at), message });
    this.reading.delegates = true;
  }

  couldNotRead(script: string, why: string): void {
    const { unread } = this.reading;
    if (!unread.some(known => known.script === script)) unread.push({ script, why });
    this.reading.delegates = true;
  }
}

/** Each path lists the prints before it, so the work grows with the square of their number. */
const MOST_PRINTS = 3000;
/** A rule looks for the name that was meant. */
const READ_WORK = 150;
const COMPARISON_WORK = 10;
const RECENT_READS = 50;
const DEEPEST_CALL = 16;

/** The subject may be something other than a field or a fixed default, such as the field made relative. */
const isDoubt = (option: Value) => option.kind !== 'constant' && textOf(option) === undefined;

/** Of a pattern that starts with a variable, as `"$root"/uv.lock` does, the ending alone is written there. */
function testAgainst(value: Value, how: Comparison['how']): Pick<Comparison, 'at' | 'how' | 'pattern'> | undefined {
  const at = placeOf(value);
  const pattern = value.kind === 'regex' ? value.source : textOf(value);
  if (at && pattern) return { at, how, pattern };
  const ending = value.kind === 'joined' && (how === 'equals' || how === 'glob') && value.parts.at(-1);
  return ending ? testAgainst(ending, 'suffix') : undefined;
}

function placeOf(value: Value): Place | undefined {
  if (value.kind === 'literal' || value.kind === 'regex') return value.at;
  const places = value.kind === 'joined' ? value.parts.map(placeOf) : [];
  const [first, last] = [places[0], places.at(-1)];
  return first && last?.file === first.file && last.end > first.start ? { ...first, end: last.end } : first;
}
