import { textAt } from '../../code/place';
import { blocksIn, decisionsIn, keyNamed, type PrintedDecision } from '../../code/questions';
import type { Condition, Exit, Key, PossibleExit, Print, Reading, Step } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const testsIn = (conditions: readonly Condition[] = []) => conditions.filter(({ kind }) => kind !== 'loop');

const FOR_AN_ABSENT_FIELD = /-z |^(not |!)\w+$|tool_?name|\btool\b/i;
const OR_NOT = /(\|\||\bor) +(!|not )/;

/** The side of a test that every call takes which the code does not recognise. */
const takesTheRest = ({ at, holds, onInput }: Condition) =>
  onInput && (!holds || OR_NOT.test(textAt(at))) && !FOR_AN_ABSENT_FIELD.test(textAt(at));

function isForTheRest({ path }: Step): boolean {
  const tests = testsIn(path.conditions);
  return tests.length === 1 && tests.every(takesTheRest);
}

/** An end without an answer for all those calls. What comes after it is meant for known ones. */
const leavesTheRest = (exit: Exit) => exit.code === 0 && isForTheRest(exit);

/** Code that was not read may be that end, or may itself sort the calls on their way to the print. */
function mayLeaveTheRest(call: PossibleExit, { path }: Print): boolean {
  const isOnTheWay = testsIn(call.path.conditions).every(test => path.conditions.includes(test));
  return isForTheRest(call) || (call.onInput && isOnTheWay);
}

/** Claude Code refuses an answer that has the word of the other key. */
const allows = ({ key, text }: PrintedDecision) => text === (key.name === 'decision' ? 'approve' : 'allow');

/** A test between the choice of a variable's value and its print may let only the other values through. */
function mayBeWithheld(
  { key, chosen, conditions }: PrintedDecision,
  { path, order }: Print,
  exits: readonly Exit[],
): boolean {
  if (!chosen || key.text !== undefined) return false;
  const known = [...chosen.path.conditions, ...chosen.path.returnedOn];
  return (
    [...path.conditions, ...path.returnedOn, ...conditions].some(test => !known.includes(test)) ||
    exits.some(exit => exit.code === 0 && chosen.order < exit.order && exit.order < order)
  );
}

/** The `allow` that is reached because no test has found anything, rather than because one has found the call safe. */
function defaultAllows(print: Print, { exits, possibleExits }: Reading): Key[] {
  const { stream, objects, path, order } = print;
  if (stream !== 'stdout' || exits.some(exit => exit.order < order && leavesTheRest(exit))) return [];
  if (path.returnedOn.some(takesTheRest)) return [];
  if (possibleExits.some(call => call.order < order && mayLeaveTheRest(call, print))) return [];
  // A call that the hook has rewritten, or a question that it has answered, is allowed on purpose.
  const decisions = objects
    .filter(answer => !keyNamed(keyNamed(answer, 'hookSpecificOutput')?.object, 'updatedInput'))
    .flatMap(decisionsIn);
  const takesItBack = (decision: PrintedDecision) =>
    !allows(decision) && testsIn(decision.conditions).slice(-1).some(takesTheRest);
  if (decisions.some(takesItBack)) return [];
  const isDefault = (decision: PrintedDecision) =>
    testsIn([...path.conditions, ...decision.conditions]).every(({ kind, holds }) => kind === 'test' && !holds) &&
    !mayBeWithheld(decision, print, exits);
  return decisions.filter(decision => allows(decision) && isDefault(decision)).map(({ key }) => key);
}

export const allowsByDefault: Rule = {
  id: 'allows-by-default',
  severity: 'warning',
  description:
    'A guard answers `allow` to everything that it does not block. `allow` skips the permission prompt, so all those calls run without asking you. To leave a call to the usual permissions, print nothing. A hook that allows only what it has found safe is not reported.',
  check: eachCode(code => {
    const { event, reading, dedicated } = code;
    // One that blocks whatever it does not recognise is an allow list.
    const isDenyList = blocksIn(reading).some(({ path }) => testsIn(path.conditions).at(-1)?.holds);
    if (!event.failsClosed || !dedicated || !isDenyList) return [];
    const allow = reading.prints.flatMap(print => defaultAllows(print, reading)).at(-1);
    if (!allow) return [];
    const message =
      'This allows every call that is not blocked, so the permission prompt is skipped for all of them. To leave the choice to Claude Code, print nothing and exit 0.';
    return code.hit(allow, message);
  }),
};
