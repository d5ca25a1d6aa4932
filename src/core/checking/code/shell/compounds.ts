import type { ArithmeticFor, Case, For, If, Select, While } from 'unbash';
import { markHandled, type Arm } from '../flow';
import type { Place } from '../place';
import type { Condition } from '../reading';
import { either, isOnInput, textOf, UNKNOWN, type Value } from '../value';
import { statusCondition } from './lists';
import { OK, succeeds, type Shell } from './shell';
import { matches } from './tests';
import { expandWords, lastStatus, wordValue } from './words';

export function runIf(shell: Shell, node: If, index = 0): Value {
  const arm = [node, ...node.elif][index];
  if (!arm) return node.else ? shell.run(node.else) : OK;
  const status = shell.testing(() => shell.run(arm.clause));
  markHandled(status);
  const [taken, passed] = [() => shell.run(arm.then), () => runIf(shell, node, index + 1)];
  const truth = succeeds(status);
  if (truth !== undefined) return truth ? taken() : passed();
  return shell.flow.branch([
    { condition: statusCondition(shell, arm.clause, status, true), run: taken },
    { condition: statusCondition(shell, arm.clause, status, false), run: passed },
  ]);
}

export function runCase(shell: Shell, node: Case): Value {
  const subject = wordValue(shell, node.word);
  const at = shell.place({ pos: node.pos, end: node.word.end });
  const condition = (holds: boolean): Condition => ({ kind: 'test', at, holds, onInput: isOnInput(subject) });
  const arms: Arm[] = [];
  for (const item of node.items) {
    const patterns = item.pattern.map(word => wordValue(shell, word));
    shell.trace.compare(subject, 'glob', either(patterns));
    const answers = patterns.map(pattern => (shell.loops.length > 0 ? undefined : matches(subject, pattern)));
    if (answers.every(answer => answer === false)) continue;
    const isDefault = patterns.some(pattern => textOf(pattern) === '*');
    const run = () => shell.run(item.body);
    if (arms.length === 0 && (isDefault || answers.includes(true))) return run();
    arms.push({ condition: condition(!isDefault), run });
    if (isDefault) return shell.flow.branch(arms);
  }
  return shell.flow.branch([...arms, { condition: condition(false), run: () => OK }]);
}

/** Runs a loop's body once, or not at all. */
export function runLoop(shell: Shell, node: For | Select | ArithmeticFor | While): Value {
  const { flow, loops } = shell;
  const over = 'wordlist' in node && node.wordlist ? expandWords(shell, node.wordlist, true).values : [];
  // A word with a wildcard stands for files that are not known.
  const items = over.map(item =>
    textOf(item)?.includes('*') && 'name' in node && !node.wordlist?.[0]?.text.includes('[@]') ? UNKNOWN : item,
  );
  if ('name' in node) shell.set(node.name.value, either(items));
  return flow.land(landing => {
    loops.push(landing);
    const test = node.type === 'While' ? shell.testing(() => shell.run(node.clause)) : either(items);
    markHandled(test);
    const at = shell.place({ pos: node.pos, end: node.body.pos });
    const status = flow.perhaps({ kind: 'loop', at, holds: true, onInput: isOnInput(test) }, () =>
      shell.run(node.body),
    );
    loops.pop();
    return either([status, OK]);
  });
}

/** `((n++))` fails when n was 0, as a counter is at first. */
export function runArithmetic(shell: Shell, body: string, at: Place): Value {
  const [, name, operator] = /^\s*(\w+)\s*(\+\+|--|[-+*/]?=(?!=))/.exec(body) ?? [];
  const wasZero = name && operator === '++' && textOf(shell.cell(name)?.value) === '0';
  for (const [changed] of body.matchAll(/\b\w+(?=\s*(\+\+|--|[-+*/]?=(?!=)))|(?<=\+\+|--)\w+/g))
    shell.set(changed, UNKNOWN);
  if (body.includes('$?')) lastStatus(shell);
  return wasZero ? { kind: 'unknown', fails: { at, cause: 'zero' } } : UNKNOWN;
}
