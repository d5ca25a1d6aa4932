// The tests that a hook made, each with the values that it looked at.
import { branchOf, indentOf, ownFunctions, type Branch } from './branches';
import { onSameLine, stepsOf, type Step, type StepOf } from './steps';
import type { Place } from './trace';

export interface Value {
  name: string;
  text: string;
  setAt: Step;
  /** It is empty because this one is. */
  emptiedBy?: Value;
  /** It was set in the branch of this test. */
  setUnder?: MadeTest;
  /** It is a yes or a no that `setAt` assigned. */
  isFlag: boolean;
}

export interface MadeTest {
  step: StepOf<'line'>;
  /** The code of the test, or of a line that returns one's result. */
  text: string;
  /** The line of that code, where it is not the first of its statement. */
  place?: Place;
  values: Value[];
  branch: Branch;
  /** It asks one of the hook's own functions, whose tests say more. */
  delegates: boolean;
  /** It was made in the branch of this test. */
  under?: MadeTest;
}

const BOILERPLATE = /__name__|require\.main|import\.meta|BASH_SOURCE|^\s*for\b|^\s*while\b.*\bread\b/;
const CALLS_A_TEST = /\.(?:match|search|fullmatch|test|includes|startsWith|endsWith)\(/i;
const RETURNS_A_TEST = new RegExp(
  String.raw`(?:\breturn\b|=>|=).*${CALLS_A_TEST.source}|\breturn\b.*(?:[=!]=|\sin\s)`,
  'i',
);
const OPENS_A_VALUE = /(?:\breturn|\s=)\s*[\w.]*[{([]+\s*$/;
/** A callback has steps of its own. */
const IS_CALLBACK_OR_COMMENT = /=>|^(?:#|\/[/*]|\*)/;
const YES_OR_NO = /^["']?(?:true|false|yes|no|0|1)["']?$/i;
const ASSIGNED_NAME = /(?<![$\w])(\w+)(?:: *\w+)? *=(?![=~>])/g;
const REGEX_FLAG = /^re\.[A-Z]+$/;
const EMPTY = /^(?:|''|""|\[\]|\{\}|None|["']?null["']?|undefined)$/;
const LOOKED_AHEAD = 20;
/** Of a longer run, only the last tests are weighed. */
const MOST_TESTS = 2000;

export const isEmpty = ({ text }: Pick<Value, 'text'>): boolean => EMPTY.test(text.trim());

const namesIn = (code: string): string[] => code.slice(0, 500).match(/[A-Za-z_]\w*/g) ?? [];

const STRING_OR_ESCAPE = /'[^']*'|"[^"]*"|\\./g;

/** The names that code reads: of a string, only what is filled into it, and no letter of a pattern's `\s`. */
const variablesIn = (code: string) =>
  namesIn(code.slice(0, 500).replace(STRING_OR_ESCAPE, text => ` ${text.match(/(?<=[${])\w+/g)?.join(' ') ?? ''} `));

/** A test with no lines under it has its branch on its own line. */
const isUnder = ({ step, branch }: MadeTest, { text, line }: Step) =>
  branch.taken && text === step.text && (branch.lines.length > 0 ? branch.lines : [step.line]).includes(line);

/** The code of a line that tests something, though the tracer could not tell how that came out. */
function unrecordedTest({ source }: Step): string | undefined {
  const code = source.slice(0, 500).trim();
  return /^(?:el)?if\b/.test(code) || RETURNS_A_TEST.test(code) ? code.replace(/\s*(?:[{:]|; then)$/, '') : undefined;
}

/** The lines with a test in a value that goes on below its first line, as after `return {`. */
function testsInValue(step: StepOf<'line'>, known: ReadonlyMap<string, Value>): MadeTest[] {
  if (step.test || !OPENS_A_VALUE.test(step.source.slice(0, 500))) return [];
  const below = step.text.slice(step.line, step.line + LOOKED_AHEAD);
  const end = below.findIndex(code => code.trim() && indentOf(code) <= indentOf(step.source));
  return below.slice(0, end < 0 ? undefined : end).flatMap((code, index) => {
    const text = code.slice(0, 500).trim().replace(/,$/, '');
    if (!CALLS_A_TEST.test(text) || IS_CALLBACK_OR_COMMENT.test(text)) return [];
    const withoutKey = text.replace(/^\w+[:=](?!=)/, '');
    return {
      step,
      text,
      place: step.file ? { file: step.file, line: step.line + index + 1 } : undefined,
      values: [...new Set(variablesIn(withoutKey))].flatMap(name => known.get(name) ?? []),
      branch: { taken: false, does: 'other', lines: [] },
      delegates: false,
    };
  });
}

const assigns = ({ source }: Step, name: string) =>
  Array.from(source.slice(0, 500).matchAll(ASSIGNED_NAME)).some(([, assigned]) => assigned === name);

/** As `isMain` does after `const isMain = require.main === module`. */
const saysItIsMain = (value?: Value) => !!value?.isFlag && BOILERPLATE.test(value.setAt.source);

export function testsIn(steps: readonly Step[]): MadeTest[] {
  const functions = ownFunctions(steps);
  const scopes = new Map<Step['text'], Map<string, Value>>();
  const namesAt = new Map<string, Set<string>>();
  const withOutcome = new Set(stepsOf(steps, 'line').flatMap(({ test, source }) => (test ? source : [])));
  const tests: MadeTest[] = [];
  for (const [index, step] of steps.entries()) {
    if (step.kind !== 'line') continue;
    const known = scopes.get(step.text) ?? new Map<string, Value>();
    scopes.set(step.text, known);
    const read = [...new Set(variablesIn(`${step.test?.text ?? ''} ${step.source}`))];
    for (const [name, text] of Object.entries(step.values ?? {})) {
      // A flag that is given the value it had is still set here, which may be the very mistake.
      const isFlag = YES_OR_NO.test(text) && assigns(step, name);
      if (known.get(name)?.text === text && !isFlag) continue;
      const emptiedBy = read.map(other => known.get(other)).find(value => value && isEmpty(value));
      const setUnder = tests.slice(-1).find(test => isUnder(test, step));
      known.set(name, { name, text, setAt: step, emptiedBy, setUnder, isFlag });
    }

    const recorded = namesAt.get(step.source) ?? new Set<string>();
    for (const name of Object.keys(step.values ?? {})) recorded.add(name);
    namesAt.set(step.source, recorded);

    tests.push(...testsInValue(step, known));
    const text = step.test?.text ?? (withOutcome.has(step.source) ? undefined : unrecordedTest(step));
    if (text === undefined || BOILERPLATE.test(text) || BOILERPLATE.test(step.source)) continue;
    if (saysItIsMain(known.get(text))) continue;
    const previous = tests.at(-1)?.step;
    if (previous && !previous.test && onSameLine(previous, step)) tests.pop();
    // Of `data.command`, the whole of `data` says nothing more.
    const named = [...new Set([...variablesIn(text), ...recorded])].filter(
      name =>
        !REGEX_FLAG.test(name) &&
        ![...recorded].some(path => path.startsWith(`${name}.`) || path.startsWith(`${name}?.`)),
    );
    tests.push({
      step,
      text,
      values: (named.some(name => known.has(name)) ? named : read).flatMap(name => known.get(name) ?? []),
      branch: branchOf(step, steps.slice(index + 1, index + LOOKED_AHEAD)),
      delegates: variablesIn(text).some(name => functions.has(name)),
      under: tests.slice(-1).find(test => !onSameLine(test.step, step) && isUnder(test, step)),
    });
  }
  return tests.slice(-MOST_TESTS);
}
