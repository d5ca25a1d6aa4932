// Records each statement as it starts. What it set, and which way it went, show at the next step of its function.
import type { CodeLine, Test } from '../../src/core/running/trace/records';
import { LONGEST_SCRIPT } from '../../src/core/running/trace/syntax-rows';
import { settleErrors } from './errors';
import { isFull, write } from './log';
import { lineAt, type Script } from './scripts';
import { breakAt, guarded, reachedNewLine, removeBreakpoint, type Frame } from './session';
import {
  ancestors,
  conditionOf,
  namesSet,
  namesTested,
  pathsIn,
  stepsOf,
  textOf,
  TRIES_PATTERN,
  type Step,
} from './steps';
import { childNamed, contains, statementsIn, type SyntaxNode } from './syntax';
import { cut, read } from './values';

/** Each costs a pause. A guard's loop over its patterns gets more, since the one that nearly matched may be any. */
const TURNS = 2;
const PATTERN_TURNS = 30;
const LONGEST_PATTERN_LOOP = 600;

interface Started {
  statement: SyntaxNode;
  place: CodeLine;
}

export const latest: { line?: CodeLine; exitCodeSetAt?: CodeLine } = {};

const keyOf = ({ body }: Step) => `${body.name} ${body.from}`;

const branchesOf = (statement: SyntaxNode) => {
  const then = /^(If|While)Statement$/.test(statement.name) ? conditionOf(statement)?.nextSibling : null;
  return { then, otherwise: childNamed(statement, 'else')?.nextSibling };
};

const inOneLine = (code: string) => cut(code.trim().replace(/\s*\n\s*/g, ' '));

function testOf(script: Script, statement: SyntaxNode, holds: boolean): Test {
  const condition = textOf(script, conditionOf(statement) ?? statement);
  return { text: inOneLine(condition.slice(1, -1)), holds };
}

function recordReturnedTest({ script, body }: Step, expression: SyntaxNode, frame: Frame): void {
  if (!frame.returnValue) return;
  const holds = !!(frame.returnValue.objectId ?? frame.returnValue.value);
  const test = { text: inOneLine(textOf(script, expression)), holds };
  const values = read(script, frame, pathsIn(script, expression));
  write({ kind: 'line', ...lineAt(script, body.from), values, test });
}

function finish({ statement, place }: Started, next: Step, frame?: Frame): void {
  const { script, offset } = next;
  const scope = statement.name === 'ForStatement' ? statement : statement.parent;
  const declares = /^(ForStatement|VariableDeclaration)$/.test(statement.name);
  const isGone = declares && scope && /^(Block|ForStatement)$/.test(scope.name) && !contains(scope, offset);
  const isStillInHead = next.statement?.from === statement.from && statement.name === 'ForStatement';
  const values = !frame || isGone || isStillInHead ? undefined : read(script, frame, namesSet(script, statement));
  const { then } = branchesOf(statement);
  // An empty branch has no step to tell by.
  const canTell = then && !(then.name === 'Block' && statementsIn(then).length === 0);
  const test = canTell ? testOf(script, statement, !!next.statement && contains(then, offset)) : undefined;
  if (values ?? test) write({ kind: 'line', ...place, values, test });
}

/** As in `if (skip) continue`, so that the next statement runs only when the test fails. */
function isGuard(statement: SyntaxNode): boolean {
  const { then, otherwise } = branchesOf(statement);
  const last = then?.name === 'Block' ? statementsIn(then).at(-1) : then;
  return statement.name === 'IfStatement' && !otherwise && /^(Continue|Break|Return|Throw)/.test(last?.name ?? '');
}

/** The test whose outcome leads straight to this statement. */
function testBefore(statement: SyntaxNode): { asked: SyntaxNode; holds: boolean } | undefined {
  let before = statement.prevSibling;
  while (before?.group === 'Skipped') before = before.prevSibling;
  if (before && isGuard(before)) return { asked: before, holds: false };
  const branch = before?.name === '{' ? statement.parent : statement;
  const asked = branch?.parent;
  if (!asked) return undefined;
  const { then, otherwise } = branchesOf(asked);
  const holds = then?.from === branch.from;
  return holds || otherwise?.from === branch.from ? { asked, holds } : undefined;
}

/** A branch may first be taken after its test has had its turns. Tells of the test, and of the loops' variables. */
function recallTest(script: Script, statement: SyntaxNode, frame: Frame, spent: Set<number>): void {
  const { asked, holds = false } = testBefore(statement) ?? {};
  if (!asked || !spent.has(asked.from)) return;
  for (const loop of ancestors(asked).filter(({ name, from }) => name === 'ForStatement' && spent.has(from)))
    write({ kind: 'line', ...lineAt(script, loop.from), values: read(script, frame, namesSet(script, loop)) });
  const values = read(script, frame, namesTested(script, asked));
  write({ kind: 'line', ...lineAt(script, asked.from), values, test: testOf(script, asked, holds) });
}

function turnsFor({ script, statement, returnsTest }: Step): number {
  const loop = ancestors(statement ?? returnsTest).find(
    ({ name }) => name === 'ForStatement' || name === 'ArrowFunction',
  );
  const code = loop && loop.to - loop.from < LONGEST_PATTERN_LOOP ? textOf(script, loop) : '';
  return TRIES_PATTERN.test(code) ? PATTERN_TURNS : TURNS;
}

export function followLines(script: Script, isModule: boolean): void {
  const { file } = script.origin;
  if (script.text.length > LONGEST_SCRIPT) {
    write({ kind: 'untraced', what: `Each line of ${file ?? 'the script'}`, why: 'limit' });
    return;
  }
  const steps = stepsOf(script);
  const placeOf = ({ statement, offset }: Step) =>
    lineAt(script, statement && statement.name !== 'DoStatement' ? statement.from : offset);
  const lines = new Set(steps.filter(({ statement }) => statement).map(step => placeOf(step).line));
  if (file !== undefined && lines.size > 0) write({ kind: 'code', file, lines: [...lines].sort((a, b) => a - b) });

  /** By function. */
  const started = new Map<string, Started>();
  /** Where the statements start that have had their turns. */
  const spent = new Set<number>();

  function take(step: Step, frame: Frame | undefined, records: boolean): void {
    const { statement, body } = step;
    const key = keyOf(step);
    const before = started.get(key);
    started.delete(key);
    const threw = settleErrors(step, before?.statement, before?.place);
    const isInLoop = ancestors(statement).some(
      ({ name, from }) => from >= body.from && /^(For|While|Do)Statement/.test(name),
    );
    const isNewCall = before && statement && statement.from <= before.statement.from && !isInLoop;
    if (before && !threw && !isNewCall) finish(before, step, frame);
    if (!statement || !frame || !records) return;
    recallTest(script, statement, frame, spent);
    const place = placeOf(step);
    write({ kind: 'line', ...place, values: read(script, frame, namesTested(script, statement)) });
    if (!/^(Return|Throw)Statement|Function/.test(statement.name)) started.set(key, { statement, place });
    latest.line = place;
    if (/^process\.exitCode\s*=/.test(textOf(script, statement))) latest.exitCodeSetAt = place;
  }

  // V8 cannot pause at the end of a CommonJS file, which has come by the time that a microtask runs.
  const end = steps.at(-1);
  if (end && !isModule) queueMicrotask(() => guarded(() => started.has(keyOf(end)) && take(end, undefined, false)));

  for (const step of steps) {
    let turns = 0;
    breakAt(step.location, ([frame], breakpoint) => {
      turns += 1;
      if (turns === 1) reachedNewLine();
      const records = turns <= TURNS || turns <= turnsFor(step);
      // One more pause only ends the turn before it: nothing would end its own.
      if (!step.returnsTest) take(step, frame, records);
      else if (records) recordReturnedTest(step, step.returnsTest, frame);
      if (records && !isFull()) return;
      removeBreakpoint(breakpoint);
      if (step.statement) spent.add(step.statement.from);
    });
  }
}
