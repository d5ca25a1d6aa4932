// Words why a hook answered as it did, for the run view and the terminal alike.
import { basename } from 'pathe';
import type { JsonObject } from '../../spec/shape';
import { shorten } from '../../wording';
import type { HandlerReport } from '../dry-run/conclusions';
import { handlesError } from './branches';
import { isEmpty, testsIn, type MadeTest, type Value } from './made-tests';
import { ShownValues } from './shown-values';
import type { Step, StepOf } from './steps';
import { whyItActed, whyItPassed } from './telling-tests';
import type { Part, Sentence } from './trace';

export type Answer = Pick<HandlerReport, 'result' | 'exitCode' | 'stdout' | 'contextLength'>;

type Piece = string | Part | Piece[];

const MOST_ERRORS = 3;
const MOST_VALUES = 4;

const flat = (piece: Piece): Part[] =>
  Array.isArray(piece) ? piece.flatMap(flat) : typeof piece === 'string' ? (piece ? [{ text: piece }] : []) : [piece];

const sentence = (kind: Sentence['kind'], ...pieces: Piece[]): Sentence => ({ kind, parts: flat(pieces) });

const code = (text: string, length = 100): Part => ({ text: shorten(text, length), code: true });

const link = ({ place }: Pick<Step, 'place'>): Part => ({ text: `${basename(place.file)}:${place.line}`, place });

const listed = (pieces: Piece[]): Piece[] =>
  pieces.map((piece, index) => [index === 0 ? '' : index === pieces.length - 1 ? ' and ' : ', ', piece]);

/** A table or a module says little in a line. */
const IS_OBJECT = /^\[?\{[^}]/;

/** Hooks look for optional files and modules all the time. */
const IS_ROUTINE = /^(?:FileNotFound|ModuleNotFound|Import|FileExists)Error|ENOENT|EEXIST|Cannot find module/;

function errorSentences(errors: readonly StepOf<'error'>[]): Sentence[] {
  const rank = ({ hidden, message }: StepOf<'error'>) => (IS_ROUTINE.test(message) ? 2 : hidden ? 0 : 1);
  return errors
    .toSorted((one, other) => rank(one) - rank(other))
    .slice(0, MOST_ERRORS)
    .map(error => {
      const what = error.hidden ? ['An error at ', link(error), ' was swallowed'] : [link(error), ' failed'];
      return sentence('error', what, ': ', code(error.message, 200));
    });
}

function valueIn(test: MadeTest, value: Value, shownValues: ShownValues): Piece {
  const { name, text } = value;
  const shown = text.trim() ? code(shownValues.inSentence(name, text), 80) : 'empty';
  let origin = value;
  while (!origin.isFlag && origin.emptiedBy) origin = origin.emptiedBy;
  const { setAt } = origin;
  const isFallback =
    /^(0|false)$/i.test(text) && ['||', '??', ' or'].some(operator => setAt.source.includes(`${operator} ${text}`));
  const isTold = (isEmpty(value) || isFallback || value.isFlag) && setAt.source && setAt.source !== test.step.source;
  return [code(name), ' is ', shown, isTold ? [' (from ', code(setAt.source), ' at ', link(setAt), ')'] : ''];
}

/** `named` is a step whose place the sentence has just given. */
function clause(test: MadeTest, shownValues: ShownValues, named?: Step): Piece {
  const { step, text, place = step.place } = test;
  const outcome = step.test ? ` was ${step.test.holds}` : '';
  const isNamed = place.file === named?.place.file && place.line === named.place.line;
  const plain = test.values.filter(value => !IS_OBJECT.test(value.text));
  const values = (plain.length > 0 ? plain : test.values)
    .slice(0, MOST_VALUES)
    .map(value => valueIn(test, value, shownValues));
  return [
    code(text),
    outcome,
    isNamed ? '' : [' at ', link({ place })],
    values.length > 0 ? [', where ', listed(values)] : '',
  ];
}

/** Where the test before is the whole line that set a flag, that line is not quoted again. */
function withoutRepeat(test: MadeTest, before: MadeTest | undefined): MadeTest {
  const isQuoted = ({ setAt }: Value) => setAt.source.trim() === before?.text;
  return { ...test, values: test.values.map(value => (isQuoted(value) ? { ...value, isFlag: false } : value)) };
}

function ending(decided: Step, { result, exitCode }: Answer): Piece {
  if (result === 'timeout') return ['It was at ', link(decided), ' when its time ran out'];
  if (exitCode === null) return ['It was stopped at ', link(decided)];
  if (decided.kind === 'print') return [link(decided), ' printed the answer'];
  if (decided.kind === 'exit') return [link(decided), ` exited with ${exitCode}`];
  return ['It ended at ', link(decided), ` with exit ${exitCode}`];
}

function decisionSentences(steps: readonly Step[], decided: Step, answer: Answer, payload: JsonObject): Sentence[] {
  const ended = ending(decided, answer);
  if (handlesError(decided) && steps.some(({ kind }) => kind === 'error'))
    return [sentence('decision', ended, ', in handling the error.')];

  const after = new Set(steps.slice(steps.indexOf(decided) + 1));
  // A test on the deciding line itself may be recorded last.
  const tests = testsIn(steps).filter(({ step }) => !after.has(step) || step.source === decided.source);
  const hasActed = answer.result !== 'ok' || !!answer.contextLength || /"(?:ask|updatedInput)"/.test(answer.stdout);
  const why = (hasActed ? whyItActed : whyItPassed)(tests, payload, decided);
  const [first, next] = why.tests;
  const shown = new ShownValues(payload);
  const main = sentence(
    'decision',
    ended,
    first ? [', after ', clause(first, shown, decided)] : '',
    next ? [', and then ', clause(withoutRepeat(next, first), shown)] : '',
    '.',
  );
  return why.closeSecond ? [main, sentence('decision', 'Also, ', clause(why.closeSecond, shown), '.')] : [main];
}

export function explain(
  steps: readonly Step[],
  errors: readonly StepOf<'error'>[],
  decided: Step | undefined,
  answer: Answer,
  payload: JsonObject,
): Sentence[] {
  return [...errorSentences(errors), ...(decided ? decisionSentences(steps, decided, answer, payload) : [])];
}
