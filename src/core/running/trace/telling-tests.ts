// Of all the tests that a hook made, which explain its answer?
import { isObject, type JsonObject } from '../../spec/shape';
import { isEmpty, type MadeTest, type Value } from './made-tests';
import { onSameLine, type Step } from './steps';

/** Every input has these, so a test of them says little about this one. */
const ENVELOPE = /^(?:session_id|transcript_path|cwd|permission_mode|hook_event_name|tool_name|\w+_id|description)$/;

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value.slice(0, 2000)];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return isObject(value)
    ? Object.entries(value).flatMap(([key, inner]) => (ENVELOPE.test(key) ? [] : textsIn(inner)))
    : [];
}

/** Without a pattern's escapes, so that `\brm\s` has the word rm. */
const wordsIn = (text: string): string[] =>
  text
    .replace(/\\+[a-z]/gi, ' ')
    .toLowerCase()
    .match(/[a-z\d]{2,}/g) ?? [];

/** Knows the input's own texts again, in whatever quoting, case or part a hook holds them. */
class Input {
  private readonly texts: string[];
  private readonly words: Set<string>;

  constructor(payload: JsonObject) {
    const words = textsIn(payload).map(wordsIn);
    this.texts = words.map(some => some.join(' ')).filter(Boolean);
    this.words = new Set(words.flat());
  }

  gave({ text }: Value): boolean {
    const words = wordsIn(text).join(' ');
    return !!words && this.texts.some(own => own.includes(words) || words.includes(own));
  }

  /** The value holds a whole text of the input, and is no pattern for one. */
  isIn({ text }: Value): boolean {
    const words = wordsIn(text).join(' ');
    return this.texts.some(own => words.includes(own)) && !/\\[sb.]/.test(text);
  }

  /** How many of the input's words the test itself looks for. */
  soughtBy(test: MadeTest): number {
    return this.wordsSought(test).filter(word => this.words.has(word)).length;
  }

  /** Of a test that looks for some of the input's words, how many others it asks for. */
  lackedBy(test: MadeTest): number {
    const found = this.soughtBy(test);
    return found > 0 ? this.wordsSought(test).length - found : Number.MAX_SAFE_INTEGER;
  }

  /** How many of the words that a test looks for are in the part of the input that it has before it. */
  metBy(test: MadeTest): number {
    const given = new Set(test.values.filter(value => this.gave(value)).flatMap(({ text }) => wordsIn(text)));
    return this.wordsSought(test).filter(word => given.has(word)).length;
  }

  private wordsSought({ text, values }: MadeTest): string[] {
    const [, ...patterns] = values.toSorted((one, other) => this.likeness(other) - this.likeness(one));
    const variables = new Set(values.flatMap(({ name }) => wordsIn(name)));
    const sought = [text, ...patterns.filter(value => this.likeness(value) < 2).map(value => value.text)];
    return [...new Set(sought.flatMap(wordsIn))].filter(word => !variables.has(word));
  }

  private likeness(value: Value): number {
    return Number(this.gave(value)) + Number(this.isIn(value));
  }
}

const guards = ({ step, branch }: MadeTest, decided: Step) =>
  decided.kind !== 'line' && step.text === decided.text && [step.line, ...branch.lines].includes(decided.line);

export interface Why {
  /** One test, or two in the order in which they were made. */
  tests: MadeTest[];
  /** Another that may as well be the reason. */
  closeSecond?: MadeTest;
}

/** The tests that led a hook to object or to answer. */
export function whyItActed(tests: readonly MadeTest[], payload: JsonObject, decided: Step): Why {
  const input = new Input(payload);
  const last = tests.findLast(test => guards(test, decided)) ?? tests.at(-1);
  if (!last) return { tests: [] };
  if (!last.delegates && last.values.some(value => input.isIn(value))) return { tests: [last] };
  const cause = tests
    .slice(0, tests.indexOf(last))
    .findLast(
      ({ values, delegates, branch, step }) =>
        !delegates && (branch.taken || !step.test) && values.some(value => input.gave(value)),
    );
  if (!cause) return { tests: [last] };
  return { tests: onSameLine(cause.step, last.step) ? [cause] : [cause, last] };
}

/** A second test is worth naming if it weighs no more than this much less than the first. */
const CLOSE_SECOND = 3;

const leftEarly = ({ branch }: MadeTest) => branch.does === 'leaves' && branch.taken;

const didNotObject = ({ branch }: MadeTest) => branch.does === 'objects' && !branch.taken;
const isOnFlags = ({ values }: MadeTest) => values.length > 0 && values.every(({ isFlag }) => isFlag);
const passedOnFlags = (test: MadeTest) => isOnFlags(test) && (leftEarly(test) || didNotObject(test));

/** As `found = ""` is before a search. That it stayed empty is a result, and no cause. */
const STARTS_EMPTY = /=\s*(?:''|""|\[\]|\(\)|None|null)?;?\s*$/;
const cameOutEmpty = (value: Value) => isEmpty(value) && !STARTS_EMPTY.test(value.setAt.source.slice(0, 500));

/** For each test that held and so set a flag, the later test of that flag which kept the hook from objecting. */
function flagReaders(tests: readonly MadeTest[]): Map<MadeTest, MadeTest> {
  const held = new Map<Step, MadeTest>(tests.filter(({ step }) => step.test?.holds).map(test => [test.step, test]));
  const readers = new Map<MadeTest, MadeTest>();
  for (const reader of tests.filter(passedOnFlags))
    for (const { setAt, setUnder } of reader.values) {
      const setter = held.get(setAt) ?? setUnder;
      if (setter && setter !== reader) readers.set(setter, reader);
    }
  return readers;
}

/** The test that most likely kept a hook from doing more, and any close second. */
export function whyItPassed(tests: readonly MadeTest[], payload: JsonObject, decided: Step): Why {
  const input = new Input(payload);
  // An exemption often sets a flag, and a later test leaves on that.
  const exempting = new Set(tests.filter(leftEarly).flatMap(({ values }) => values.map(({ setUnder }) => setUnder)));
  const readers = flagReaders(tests);
  // Where one turn of a loop got further, what stopped that turn says more than the turns that missed.
  const gotFurther = new Set(
    tests.filter(({ branch }) => branch.taken && branch.does === 'objects').map(({ step }) => step.source),
  );

  function weight(test: MadeTest): number {
    const { branch, values, delegates, step } = test;
    // A flag that is tested once another test has known the input stands between that test and its effect.
    const looking = (isOnFlags(test) && test.under) || test;
    const isOnInput = looking.values.some(value => input.gave(value));
    const isWayOut = test === tests.at(-1) && guards(test, decided);
    // A flag that was set on other words than the input's may well be right.
    const setsFlag = readers.has(test) && input.soughtBy(test) > 0;
    const turnedAway =
      exempting.has(test) ||
      setsFlag ||
      (branch.does === 'leaves' ? branch.taken : branch.does === 'returns0' || !branch.taken);
    const signs: [boolean, number][] = [
      [isWayOut || (step.test ? turnedAway : isOnInput || branch.does === 'objects'), 8],
      [isWayOut, 3],
      [didNotObject(test), 1],
      [isOnInput, 4],
      [values.some(cameOutEmpty), 3],
      [!branch.taken && gotFurther.has(step.source), -2],
      [delegates, -6],
    ];
    // A test that looks for the very words of the input, and still says no, is the near miss.
    const nearness = 2 * Math.min(input.soughtBy(looking), 4);
    return signs.reduce((sum, [shows, points]) => sum + (shows ? points : 0), nearness);
  }
  // Among equals, the nearer miss, then the line that was reached last, and its nearest or first turn.
  const reached = new Map(tests.map(({ step }, index) => [step.source, index]));
  const [first, ...others] = tests
    .map(test => ({
      test,
      weight: weight(test),
      lacked: input.lackedBy(test),
      met: input.metBy(test),
      order: reached.get(test.step.source) ?? 0,
    }))
    .sort(
      (one, other) =>
        other.weight - one.weight || one.lacked - other.lacked || other.order - one.order || other.met - one.met,
    );
  if (!first) return { tests: [] };
  const second = others.find(({ order, weight }) => order !== first.order && weight >= first.weight - CLOSE_SECOND);
  // Whether the test or the flag after it is wrong does not show, so the two are told together.
  const isFlagAfter = second && second.order > first.order && passedOnFlags(second.test);
  const onFlag = readers.get(first.test) ?? (isFlagAfter ? second.test : undefined);
  return {
    tests: onFlag ? [first.test, onFlag] : [first.test],
    closeSecond: second?.test === onFlag ? undefined : second?.test,
  };
}
