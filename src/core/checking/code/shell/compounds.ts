import type { AndOr, ArithmeticFor, Case, CommandNode, For, If, Pipeline, Select, SyntaxNode, While } from 'unbash';
import { exitsIn, markHandled, type Arm } from '../flow';
import type { Place } from '../place';
import type { Condition } from '../reading';
import type { Streams } from '../trace';
import { either, isOnInput, mapOptions, optionsOf, textOf, UNKNOWN, type Value } from '../value';
import { numberIn, OK, succeeds, type Shell } from './shell';
import { matches, negated } from './tests';
import { expandWords, lastStatus, withoutLastNewline, wordValue } from './words';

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

/** After a loop over its options, a script's arguments are no longer known. Its caller still names the subcommand. */
function subcommandIn({ frame, loops, process }: Shell, node: Case, subject: Value): Case['items'][number] | undefined {
  const areArgumentsLost = frame.args.value.kind !== 'list' && loops.length === 0;
  if (!areArgumentsLost || isOnInput(subject) || textOf(subject) !== undefined) return undefined;
  const given = process.args.slice(1).map(textOf);
  const named = node.items.filter(({ pattern }) => pattern.some(({ value }) => given.includes(value)));
  return named.length === 1 ? named[0] : undefined;
}

export function runCase(shell: Shell, node: Case): Value {
  const subject = wordValue(shell, node.word);
  const subcommand = subcommandIn(shell, node, subject);
  if (subcommand) return shell.run(subcommand.body);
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

const SWALLOWS = /^(true|:|exit [01]|echo\b.*)$/;

/** The condition under which a test succeeds, or with `holds` false, fails. */
function statusCondition(shell: Shell, test: { pos: number; end: number }, status: Value, holds: boolean): Condition {
  const at = shell.place(test);
  const isNegated = /^(\[\[? +)?! |^\[.* (!=|-z) /.test(shell.frame.unit.text.slice(test.pos, test.end));
  return { kind: 'test', at, holds: holds !== isNegated, onInput: isOnInput(status) };
}

/** Under `set -e`, ends the script on the ways on which a command has failed. Returns the status on the others. */
export function unlessFailed(shell: Shell, node: SyntaxNode, status: Value): Value {
  const { flow, trace } = shell;
  shell.unguarded = undefined;
  if (!shell.endsOnFailure || !flow.running) return status;
  // With a status of 2, the script ends with that, and blocks all the same.
  if (optionsOf(status).some(option => numberIn(option) !== 0 && numberIn(option) !== 2))
    shell.unguarded = shell.place(node);
  const last = node.type === 'Command' && !node.name ? node.prefix.at(-1) : undefined;
  const keptAs = last?.type === 'Assignment' ? last.name : undefined;
  for (const option of optionsOf(status))
    if (option.kind === 'unknown' && option.fails && (keptAs || option.fails.cause !== 'no-value'))
      trace.reading.earlyEnds.push({
        ...flow.step(option.fails.at),
        cause: option.fails.cause,
        keptAs,
        exitsZero: shell.isOn('failureExitsZero'),
      });

  const failures = optionsOf(status).filter(option => succeeds(option) === false);
  if (failures.length === optionsOf(status).length) flow.exit(status);
  else if (failures.length > 0) flow.branch([{ run: () => void flow.exit(either(failures)) }, { run: () => OK }]);
  return OK;
}

export function runPipeline(shell: Shell, pipeline: Pipeline): Value {
  const { trace } = shell;
  const isNegated = pipeline.prefixes.some(({ type }) => type === 'Negation');
  const stage = (command: CommandNode) =>
    pipeline.commands.length === 1 ? shell.run(command) : shell.subshell(() => shell.run(command), 'pipeline');

  let stdin: Streams['stdin'] = trace.streams.stdin;
  const statuses = shell.testing(() =>
    pipeline.commands.map((command, index) => {
      const run = () => trace.withStreams({ stdin }, () => stage(command));
      if (index === pipeline.commands.length - 1) return run();
      const [output, status] = trace.captured(run);
      stdin = { given: withoutLastNewline(output) };
      return status;
    }),
  );
  shell.pipeStatus = statuses;
  const earlier = shell.isOn('pipefail') ? statuses.slice(0, -1).filter(status => succeeds(status) !== true) : [];
  const status = either([...earlier, ...statuses.slice(-1)]);
  if (!isNegated) return unlessFailed(shell, pipeline, status);
  markHandled(status);
  return negated(status);
}

/** Runs `a && b || c`. Each command runs inside the branch of those before it, so their prints are on its path. */
export function runAndOr(shell: Shell, { commands, operators, pos }: AndOr): Value {
  const { flow } = shell;
  const run = (index: number) => {
    const command = commands[index] as SyntaxNode;
    const status = index === commands.length - 1 ? shell.run(command) : shell.testing(() => shell.run(command));
    flow.cells.set(shell.status, status);
    return status;
  };

  function from(index: number, status: Value, truth = succeeds(status)): Value {
    const [previous, command] = [commands[index - 1], commands[index]];
    if (!previous || !command || !flow.running) return status;
    flow.count();
    const needs = operators[index - 1] === '&&';
    const swallows = !needs && SWALLOWS.test(shell.frame.unit.text.slice(command.pos, command.end));
    if (swallows) for (const exit of exitsIn(status)) exit.barrier = 'or-true';
    else markHandled(status);

    const taken = () => from(index + 1, run(index));
    const passed = () => from(index + 1, needs ? failure(shell, previous, status) : OK, !needs);
    if (truth !== undefined) return truth === needs ? taken() : passed();
    const condition = (holds: boolean) => statusCondition(shell, { pos, end: previous.end }, status, holds);
    return flow.branch([
      { condition: condition(needs), run: taken },
      { condition: condition(!needs), run: passed },
    ]);
  }

  const status = from(1, run(0));
  shell.unguarded = undefined;
  return status;
}

/** What `[ … ] && x` leaves when the test fails: harmless there, but as a function's last status it trips `set -e`. */
function failure(shell: Shell, test: SyntaxNode, status: Value): Value {
  const isTest = shell.frame.unit.text.startsWith('[', test.pos);
  return mapOptions(status, option =>
    option.kind === 'unknown' && option.onInput && isTest
      ? { ...option, fails: { at: shell.place(test), cause: 'no-match' } }
      : option,
  );
}
