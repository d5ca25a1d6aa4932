// Walks a bash script in the order that it would run. It reads text and runs nothing.
import { parse } from 'unbash';
import type {
  AndOr,
  Assignment,
  Command as Simple,
  If,
  ParsedScript,
  Redirection,
  Statement,
  SyntaxNode,
} from 'unbash';
import { pathOf, UNKNOWN } from '../facts';
import { fieldsOf, searchForCommands, textOf, type Scope } from './bash-words';
import {
  afterChild,
  isOneOf,
  MOST_STATES,
  withVariable,
  type Command,
  type Reading,
  type State,
  type Streams,
} from './command';
import { printedBy } from './output';
import { isPlainBash } from './plain';
import { record, start } from './start';

const MOST_CHARACTERS = 1_000_000;
const DECLARES = 'export|local|declare|typeset|readonly';

/** Past the limit, the earliest and the latest are kept: those in which no condition held, and in which all did. */
function distinct(states: State[]): State[] {
  const all = [...new Set(states)];
  return all.length > MOST_STATES ? [...all.slice(0, MOST_STATES / 2), ...all.slice(-MOST_STATES / 2)] : all;
}

function assign({ name, value, append, index }: Assignment, scope: Scope): void {
  if (index) searchForCommands(index, scope);
  const isArray = value.type === 'ArrayValue';
  const values = isArray ? value.elements.flatMap(word => fieldsOf(word, scope)) : [textOf(value, scope)];
  const all = [...(append || index ? (scope.state.variables.get(name) ?? []) : []), ...values];
  if (all.join('').length > MOST_CHARACTERS) throw new RangeError('Too long a value.');
  scope.state = withVariable(scope.state, name, isArray || index ? all : [all.join('')]);
}

export function readBash(code: string, first: State, outermost: Streams, reading: Reading): State[] {
  const { facts } = reading;
  const runAll = (node: SyntaxNode, states: State[], streams: Streams) =>
    distinct(states.flatMap(state => reading.step(state, () => run(node, state, streams))));

  function scopeOf(state: State, { input }: Streams): Scope {
    const scope = {
      state,
      substitute(script: ParsedScript | undefined) {
        const output: Command[] = [];
        if (!script) reading.isUnderstood = false;
        else scope.state = afterChild(scope.state, runAll(script, [scope.state], { input, output })).at(-1) ?? state;
        return printedBy(output, facts);
      },
    };
    return scope;
  }

  /** What follows an `exit` is read all the same. */
  function sequence(statements: readonly Statement[], state: State, streams: Streams): State[] {
    let [living, ends] = [[state], [state]];
    for (const statement of statements) {
      ends = runAll(statement, living, streams);
      if (ends.length > 0) living = ends;
    }
    return ends;
  }

  /** A `cd` or a switch is taken to work, unless `||` provides for its failure. */
  function andOr({ commands, operators }: AndOr, state: State, streams: Streams): State[] {
    let [passed, failed, skipped]: [State[], State[], State[]] = [[state], [], []];
    for (const [at, command] of commands.entries()) {
      const isFallback = operators[at - 1] === '||';
      const before = isFallback ? distinct(failed) : passed;
      const after = runAll(command, before.length > 0 ? before : [state], streams);
      if (isFallback) [passed, failed, skipped] = [distinct([...passed, ...after]), before, []];
      else [passed, failed, skipped] = [after, [...failed, ...before], at > 0 ? [...skipped, ...before] : []];
    }
    return [...skipped, ...passed];
  }

  function conditional(node: If, state: State, streams: Streams): State[] {
    let untried = [state];
    const ends = [node, ...node.elif].flatMap(({ clause, then }) => {
      const tested = runAll(clause, untried, streams);
      const ends = runAll(then, tested, streams);
      untried = distinct([...untried, ...tested]);
      return ends;
    });
    return [...(node.else ? runAll(node.else, untried, streams) : untried), ...ends];
  }

  /** Does the work with the redirections in place, and notes them on the first command that it records. */
  function redirected(
    redirects: readonly Redirection[],
    scope: Scope,
    outer: Streams,
    work: (streams: Streams) => State[],
  ) {
    const streams = { ...outer };
    const files: Pick<Command, 'reads' | 'writes'> = { reads: [], writes: [] };
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        const { parts, text } = redirect.body;
        const value = redirect.delimiter?.quoted ? text : text.replace(/\\([$`\\])/g, '$1');
        streams.input = textOf({ parts, value }, scope);
        continue;
      }
      const { operator, target, descriptor } = redirect;
      const word = target ? textOf(target, scope) : '';
      const path = pathOf(word, scope.state.cwd, facts);
      if (operator === '<<<') streams.input = `${word}\n`;
      if (operator === '<<<' || (operator.endsWith('&') && /^\d*-?$/.test(word))) continue;
      if (operator.startsWith('<')) files.reads.push(path);
      if (operator === '<') streams.input = scope.handed ?? UNKNOWN;
      else {
        const from: Command[] = [];
        if (descriptor?.type !== 'FileDescriptor' || descriptor.value === 1) streams.output = from;
        files.writes.push({ path, appends: operator.endsWith('>>'), from });
      }
    }
    const place = reading.commands.length;
    const ends = work(streams);
    if (redirects.length > 0) Object.assign(reading.commands[place] ?? {}, files);
    return ends;
  }

  function simple(node: Simple, state: State, outer: Streams): State[] {
    const scope = scopeOf(state, outer);
    const words = node.name ? fieldsOf(node.name, scope) : [];
    for (const arg of node.args) {
      if (arg.type === 'Word') for (const field of fieldsOf(arg, scope)) words.push(field);
      else if (isOneOf(DECLARES, words[0] ?? '')) assign(arg, scope);
      else words.push(`${arg.name}=${arg.value.type === 'Word' ? textOf(arg.value, scope) : UNKNOWN}`);
    }
    const before = scope.state;
    const own = scopeOf(before, outer);
    const assignments = node.prefix.filter(item => item.type === 'Assignment');
    for (const assignment of assignments) assign(assignment, own);
    return redirected(node.redirects, scope, { ...outer, input: scope.handed ?? outer.input }, streams => {
      const defined = state.functions.get(words[0] ?? '');
      if (node.redirects.length > 0 && (defined || words.length === 0)) record([], state, streams, reading);
      if (words.length === 0) return [own.state];
      if (defined) {
        const ends = defined(withVariable(own.state, '@', words.slice(1)), streams);
        return ends.map(end => withVariable(end, '@', before.variables.get('@') ?? []));
      }
      const ends = start(words, own.state, streams, reading);
      return assignments.length > 0 ? ends.map(end => ({ ...end, variables: before.variables })) : ends;
    });
  }

  function run(node: SyntaxNode, state: State, streams: Streams): State[] {
    const scope = scopeOf(state, streams);
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) reading.isUnderstood = false;
        return sequence(node.commands, state, streams);
      case 'CompoundList':
        return sequence(node.commands, state, streams);
      case 'Statement':
        return node.background
          ? afterChild(state, run(node.command, state, streams))
          : run(node.command, state, streams);
      case 'Command':
        return simple(node, state, streams);
      case 'AndOr':
        return andOr(node, state, streams);
      case 'If':
        return conditional(node, state, streams);
      case 'Pipeline': {
        let [states, input] = [[state], streams.input];
        for (const [at, command] of node.commands.entries()) {
          const output = at === node.commands.length - 1 ? streams.output : [];
          const ends = runAll(command, states, { ...streams, input, output });
          [states, input] = [node.commands.length > 1 ? afterChild(state, ends) : ends, output];
        }
        return states;
      }
      case 'Redirected':
        return redirected(node.redirects, scope, streams, inner => {
          record([], state, inner, reading);
          return run(node.command, scope.state, inner);
        });
      case 'BraceGroup':
        return run(node.body, state, streams);
      case 'Subshell':
      case 'Coproc':
        return afterChild(state, run(node.body, state, streams));
      case 'Function': {
        const body = (inner: State, own: Streams) => runAll(node.body, [inner], own);
        return [{ ...state, functions: new Map(state.functions).set(node.name.value, body) }];
      }
      case 'For':
      case 'Select': {
        const values = node.wordlist?.flatMap(word => fieldsOf(word, scope)) ?? state.variables.get('@') ?? [];
        const round = (states: State[], value: string) => {
          const entered = states.map(one => withVariable(one, node.name.value, [value]));
          const ends = runAll(node.body, entered, streams);
          return ends.length > 0 ? ends : entered;
        };
        return (values.length > 0 ? values : [UNKNOWN]).reduce(round, [scope.state]);
      }
      case 'While':
        return [state, ...runAll(node.body, runAll(node.clause, [state], streams), streams)];
      case 'ArithmeticFor':
        for (const part of [node.initialize, node.test, node.update]) if (part) searchForCommands(part, scope);
        return [state, ...run(node.body, state, streams)];
      case 'Case':
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) searchForCommands(word, scope);
        return [state, ...node.items.flatMap(({ body }) => run(body, state, streams))];
      default:
        searchForCommands(node, scope);
        return [scope.state];
    }
  }

  // Bash would take the carriage return of a Windows line end for a letter, but the command is plain to see.
  const text = code.replaceAll('\r\n', '\n');
  const script = parse(text);
  reading.isPlain &&= isPlainBash(code, script);
  const ends = run(script, first, outermost);
  // Another shell, such as zsh, may go on where the parser stopped.
  const stop = script.errors?.find(({ pos }) => pos >= (script.commands.at(-1)?.end ?? 0));
  return stop ? reading.follow('bash', text.slice(stop.pos + 1), ends[0] ?? first, outermost) : ends;
}
