import type { TestExpression } from 'unbash';
import { isRooted } from '../../../paths';
import type { Place } from '../place';
import { agreed, derived, inert, isUnpassed, optionsOf, textOf, UNKNOWN, type Value } from '../value';
import { FAILED, OK, succeeds, type Shell } from './shell';
import { wordValue } from './words';

/** In a loop, a variable may have changed by the next round. */
function decided(shell: Shell, truth: boolean | undefined, operands: Value[]): Value {
  return truth === undefined || shell.loops.length > 0 ? derived(...operands) : truth ? OK : FAILED;
}

export function negated(status: Value): Value {
  const truth = succeeds(status);
  return truth === undefined ? derived(status) : truth ? FAILED : OK;
}

function isEmpty(value: Value): boolean | undefined {
  const ofOption = (option: Value) => {
    const text = textOf(option);
    return option.kind === 'stdin' ? false : text === undefined ? undefined : text === '';
  };
  return agreed(optionsOf(value).map(ofOption));
}

/** Folders and scripts that exist now are taken to exist when the hook runs. Other files come and go. */
function isInPlace({ process: { loader } }: Shell, operator: string, operand: Value): boolean {
  const path = textOf(operand) ?? '';
  if (!isRooted(path) || !/^-[defr]$/.test(operator)) return false;
  return operator === '-d'
    ? loader.facts.kindOf(path) === 'folder'
    : /\.(sh|py|[cm]?[jt]s)$/.test(path) && loader.isFile(path);
}

function unary(shell: Shell, operator: string, operand: Value, at: Place): Value {
  if (/^-[defrsx]$/.test(operator)) shell.trace.looksFor(operand, at);
  if (isInPlace(shell, operator, operand)) return OK;
  if (operator === '-t') return FAILED;
  const empty = operator === '-z' || operator === '-n' ? isEmpty(operand) : undefined;
  return decided(shell, empty === undefined ? undefined : empty === (operator === '-z'), [operand]);
}

/** Whether a pattern matches, where both are plain text. */
export function matches(subject: Value, pattern: Value): boolean | undefined {
  const [text, other] = [isUnpassed(subject) ? '' : textOf(subject), textOf(pattern)];
  return text === undefined || other === undefined || /[*?[]/.test(other) ? undefined : text === other;
}

/** A regex such as `^go:(on|off)$`, whose match holds its own words and white space, and no other text. */
const FIXED_WORDS = /^(?:[\w:^$()|-]|\[\[:space:\]\][*+]?)+$/;

const matchOf = (subject: Value, regex: Value): Value =>
  FIXED_WORDS.test(textOf(regex) ?? '') ? inert(subject) : derived(subject);

function binary(shell: Shell, [left, right]: [Value, Value], operator: string, globs: boolean): Value {
  const isEquality = /^(==?|!=)$/.test(operator);
  if (operator === '=~') shell.trace.compare(left, 'regex', right);
  if (operator === '=~') shell.set('BASH_REMATCH', matchOf(left, right));
  if (isEquality) shell.trace.compare(left, globs ? 'glob' : 'equals', right);
  const same = isEquality ? matches(left, right) : undefined;
  return decided(shell, same === undefined ? undefined : same === (operator !== '!='), [left, right]);
}

/** The status of `[[ … ]]`. */
export function testExpression(shell: Shell, test: TestExpression): Value {
  switch (test.type) {
    case 'TestUnary':
      return unary(shell, test.operator, wordValue(shell, test.operand), shell.place(test));
    case 'TestBinary':
      return binary(shell, [wordValue(shell, test.left), wordValue(shell, test.right)], test.operator, true);
    case 'TestNot': {
      const status = testExpression(shell, test.operand);
      return test.negations.length % 2 ? negated(status) : status;
    }
    case 'TestGroup':
      return testExpression(shell, test.expression);
    case 'TestLogical': {
      const statuses = test.operands.map(operand => testExpression(shell, operand));
      const decisive = statuses.find(status => succeeds(status) === (test.operator === '||'));
      return (
        decisive ??
        (statuses.every(status => succeeds(status) !== undefined) ? (statuses[0] ?? OK) : derived(...statuses))
      );
    }
  }
}

/** The status of `test` or `[`, less its closing bracket. */
export function testArguments(shell: Shell, args: Value[], at: Place): Value {
  const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = args;
  if (textOf(first) === '!') return negated(testArguments(shell, args.slice(1), at));
  if (args.length === 2) return unary(shell, textOf(first) ?? '', second, at);
  return args.length === 3 ? binary(shell, [first, third], textOf(second) ?? '', false) : derived(...args);
}
