import { Cells, type Writes } from './cells';
import { Meter } from './meter';
import { continued, merged, START } from './path';
import type { Place } from './place';
import type { Barrier, Condition, Exit, CodePath, Step } from './reading';
import { either, mapOptions, optionsOf, type Value } from './value';

export interface Arm {
  condition?: Condition;
  run(): Value | undefined;
}

/** Where `return`, `break` or `exit` leads. */
export type Landing = { path: CodePath; value?: Value }[];

const MOST_STEPS = 20_000;
/** After these, calls within calls are passed over, so that the rest of the script is still reached. */
const THOROUGH_STEPS = 5000;
const STEP_WORK = 15;
/** Ends a trace. Its message says why. */
export class TooLong extends Error {}

/** Goes through code once, down both sides of each test, and knows the path to where it is. */
export class Flow {
  readonly cells = new Cells();
  readonly exits: Exit[] = [];
  readonly meter = new Meter();
  path: CodePath = START;
  /** `jumped` is on its way to a landing in this process. */
  private state: 'running' | 'jumped' | 'exited' = 'running';
  private processEnd: Landing = [];
  private steps = 0;

  get running(): boolean {
    return this.state === 'running';
  }

  get isHurried(): boolean {
    return this.steps > THOROUGH_STEPS;
  }

  count(): number {
    if (++this.steps > MOST_STEPS) throw new TooLong(`following it takes more than ${MOST_STEPS} steps`);
    this.meter.spend(STEP_WORK + this.path.conditions.length / 4);
    return this.steps;
  }

  step(at: Place): Step {
    // A step keeps the list of the prints before it, and rules go through that.
    this.meter.spend(this.path.maybe.length / 2);
    return { at, path: this.path, order: this.count() };
  }

  /** Runs each arm from the same state, and goes on from wherever they may end. */
  branch(arms: readonly Arm[]): Value {
    if (!this.running) return either([]);
    const outer = this.path;
    const [arrivals, writes]: [Landing, Writes[]] = [[], []];
    let { returnedOn } = outer;
    for (const arm of arms) {
      this.state = 'running';
      this.path = arm.condition ? { ...outer, conditions: [...outer.conditions, arm.condition] } : outer;
      const written = this.cells.aside(() => {
        const value = arm.run();
        if (this.running) arrivals.push({ path: this.path, value });
      });
      if (arm.condition && this.hasJumped()) returnedOn = [...returnedOn, arm.condition];
      if (this.hasExited()) for (const cell of written.keys()) if (!cell.lasting) written.delete(cell);
      if (!this.hasExited() || written.size > 0) writes.push(written);
    }
    this.meter.spend((writes.length * writes.reduce((sum, { size }) => sum + size, 0)) / 10);
    this.cells.merge(writes);
    this.state = writes.length > 0 ? 'jumped' : 'exited';
    return this.arrive(arrivals, returnedOn === outer.returnedOn ? outer : { ...outer, returnedOn });
  }

  /** Runs code that may also be passed by. */
  perhaps(condition: Condition, run: Arm['run']): Value {
    return this.branch([{ condition, run }, { run: () => undefined }]);
  }

  /** Runs `body`, and goes on from its end and from each jump to its landing. */
  land(body: (landing: Landing) => Value | undefined): Value {
    const [outer, landing]: [CodePath, Landing] = [this.path, []];
    const value = body(landing);
    if (this.running) landing.push({ path: this.path, value });
    return this.arrive(landing, outer);
  }

  jump(landing: Landing | undefined, value?: Value): void {
    if (!this.running) return;
    this.noteDeparture();
    landing?.push({ path: this.path, value: value && this.chosenHere(value) });
    this.state = 'jumped';
  }

  /** Ends a way that leads to nothing worth knowing, such as a crash. */
  abandon(): void {
    if (this.running) this.state = 'exited';
  }

  /** Has a number remember the way on which it was chosen, in case it becomes an exit code. */
  chosenHere(value: Value): Value {
    return value.kind === 'constant' ? { ...value, origin: { path: this.path, until: this.steps } } : value;
  }

  /** Makes exit codes of the numbers that are written in the code, without ending anything yet. */
  statusOf(value: Value, barrier?: Barrier): Value {
    return mapOptions(value, option => {
      if (option.kind !== 'constant' || !option.at) return option;
      const path = option.origin ? continued(option.origin, this.path) : this.path;
      const exit: Exit = {
        code: Number(option.value),
        ...this.step(option.at),
        path,
        final: false,
        handled: false,
        barrier,
      };
      this.exits.push(exit);
      return { kind: 'status', exit };
    });
  }

  exit(code: Value): void {
    if (!this.running) return;
    this.noteDeparture();
    this.processEnd.push({ path: this.path, value: this.statusOf(code) });
    this.state = 'exited';
  }

  /** Runs `body` so that an exit ends only it. Returns the codes with which it may exit. */
  catchExits(body: () => void, barrier?: Barrier): Value {
    const outer = this.processEnd;
    const caught: Landing = (this.processEnd = []);
    const status = this.land(landing => {
      body();
      landing.push(...caught);
      return undefined;
    });
    this.processEnd = outer;
    for (const exit of exitsIn(status)) exit.barrier = barrier;
    return status;
  }

  /** As `catchExits`, and its variables are its own. */
  process(body: () => void, barrier?: Barrier): Value {
    let status = either([]);
    const written = this.cells.aside(() => (status = this.catchExits(body, barrier)));
    for (const [cell, value] of written) if (cell.lasting) this.cells.set(cell, value);
    return status;
  }

  private noteDeparture(): void {
    const { maybe, surely } = this.path;
    this.meter.spend(maybe.length / 10);
    const unheeded = maybe.filter(({ form, heededAt }) => form === 'json' && heededAt === undefined);
    const sure = new Set(unheeded.length > 0 ? surely : []);
    for (const print of unheeded) if (!sure.has(print)) print.heededAt = this.steps;
  }

  private hasJumped(): boolean {
    return this.state === 'jumped';
  }

  private hasExited(): boolean {
    return this.state === 'exited';
  }

  private arrive(arrivals: Landing, outer: CodePath): Value {
    if (arrivals.length === 0) return either([]);
    this.state = 'running';
    this.path = merged(
      arrivals.map(({ path }) => path),
      outer,
    );
    return mapOptions(either(arrivals.map(({ value }) => value).filter(value => value !== undefined)), option =>
      option.kind === 'constant' && option.origin
        ? { ...option, origin: { ...option.origin, until: this.steps } }
        : option,
    );
  }
}

export const exitsIn = (status: Value): Exit[] =>
  optionsOf(status).flatMap(option => (option.kind === 'status' ? option.exit : []));

export function markHandled(status: Value): void {
  for (const exit of exitsIn(status)) exit.handled = true;
}
