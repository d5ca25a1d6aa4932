import type { HereDocBody, ParameterExpansionPart, Script, Word, WordPart } from 'unbash';
import { isEscaping } from '../executed';
import { exitsIn, markHandled } from '../flow';
import { noteFallback, withChoice } from '../notes';
import type { Place } from '../place';
import {
  constant,
  cut,
  derived,
  either,
  inert,
  inputIn,
  itemsOf,
  joined,
  literal,
  mapOptions,
  optionsOf,
  partsOf,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import type { Shell } from './shell';

export function withoutLastNewline(value: Value): Value {
  return mapOptions(value, option => {
    const parts = partsOf(option);
    const last = parts.at(-1);
    return last?.kind === 'literal'
      ? joined([...parts.slice(0, -1), { ...last, text: last.text.replace(/\n+$/, '') }])
      : option;
  });
}

/** Runs the commands of `$(…)` or `<(…)`, and returns their output. */
function substitution(shell: Shell, script: Script | undefined): Value {
  const { flow, trace } = shell;
  const [first, ...others] = script?.commands ?? [];
  const only = others.length === 0 && first?.command.type === 'Command' ? first.command : undefined;
  const [redirect] = only && !only.name ? only.redirects : [];
  if (only && redirect?.type === 'Redirect' && redirect.target?.value === '/dev/stdin')
    return trace.readStdin(shell.place(only));
  // Inside backticks with escapes, offsets belong to another text.
  if (!script || script.source !== undefined) return UNKNOWN;
  const run = () => {
    flow.cells.set(shell.options.errexit, constant(false));
    return shell.run(script);
  };
  const [output, status] = trace.captured(() => shell.subshell(run, 'subshell'));
  for (const exit of exitsIn(status)) exit.captured = true;
  flow.cells.set(shell.status, status);
  shell.substitutions++;
  return withoutLastNewline(output);
}

function positional(shell: Shell, index: number, at: Place): Value {
  const { args, ownsScriptArgs } = shell.frame;
  if (index === 0) return shell.process.args[0] ?? UNKNOWN;
  if (args.value.kind !== 'list') return derived(...itemsOf(args.value));
  const given = args.value.items[index - 1];
  if (given || args.value.open) return given ?? UNKNOWN;
  return ownsScriptArgs ? shell.trace.outside('argument', `$${index}`, at) : literal('');
}

function allArguments({ frame: { args, ownsScriptArgs }, trace }: Shell, name: string, at: Place): Value {
  const areNone = args.value.kind === 'list' && !args.value.open && args.value.items.length === 0;
  return areNone && ownsScriptArgs ? trace.outside('argument', `$${name}`, at) : trace.flow.meter.used(args.value);
}

export function lastStatus(shell: Shell): Value {
  if (shell.unguarded) {
    const end = { ...shell.flow.step(shell.unguarded), cause: 'status-read-too-late' } as const;
    shell.trace.reading.earlyEnds.push(end);
  }
  markHandled(shell.status.value);
  return shell.status.value;
}

function parameter(shell: Shell, name: string, at: Place): Value {
  if (/^\d+$/.test(name)) return positional(shell, Number(name), at);
  if (name === '@' || name === '*') return allArguments(shell, name, at);
  if (name === '?') return lastStatus(shell);
  if (name === 'PIPESTATUS') shell.pipeStatus.forEach(markHandled);
  if (name === 'BASH_SOURCE') return scriptPath(shell);
  const cell = shell.cell(name);
  return cell
    ? shell.flow.meter.used(cell.value)
    : /^[A-Z]\w+$/.test(name)
      ? shell.trace.outside('variable', name, at)
      : UNKNOWN;
}

function scriptPath({ frame }: Shell): Value {
  const { path } = frame.unit.whole.file;
  return path ? literal(path) : UNKNOWN;
}

function withDefault(value: Value, fallback: () => Value): Value {
  if (textOf(value) === '') return fallback();
  if (textOf(value) !== undefined || value.kind === 'stdin') return value;
  const other = fallback();
  noteFallback(value, other);
  // `${name:-}` only keeps `set -u` quiet.
  return textOf(other) === '' ? value : either([value, other]);
}

function expansion(shell: Shell, part: ParameterExpansionPart): Value {
  const { parameter: name, operation, prefix, index } = part;
  const whole = parameter(shell, name, shell.place(part));
  const isElement = index && !/^[@*]$/.test(index.text) && whole.kind === 'list';
  const value = isElement ? either(itemsOf(whole)) : whole;
  if (prefix || (operation?.type === 'Transform' && part.text.endsWith('@Q}'))) return inert(value);
  if (!operation) return value;
  if (operation.type === 'Slice' || operation.type === 'CaseModification') return cut(value);
  if (operation.type === 'Remove' && operation.operand.text === '/*' && operation.operator === '%') {
    const path = textOf(value);
    return path ? literal(path.replace(/\/[^/]*$/, '')) : derived(value);
  }
  if (operation.type === 'Replace') {
    const isEscaped = operation.operator === '//' && isEscaping(part.text);
    return derived(isEscaped ? inert(value) : value, wordValue(shell, operation.replacement));
  }
  if (operation.type !== 'Default' || operation.operator.endsWith('+')) return derived(value);
  if (operation.operator.endsWith('?')) return value;
  const result = withDefault(value, () => wordValue(shell, operation.operand));
  shell.trace.alternatives([result]);
  if (operation.operator.endsWith('=')) shell.set(name, result);
  return result;
}

/** Amid other text, as in "Blocked: $*", the words of a list have spaces between them. */
function quoted(parts: Value[]): Value {
  const spaced = (part: Value) =>
    part.kind === 'list' && !part.open ? part.items.flatMap(item => [literal(' '), item]).slice(1) : part;
  return joined(parts.length > 1 ? parts.flatMap(spaced) : parts);
}

function partValue(shell: Shell, part: WordPart): Value {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
      return literal(part.value, shell.place(part));
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return literal(part.value, shell.place({ pos: part.pos + part.text.indexOf("'") + 1, end: part.end - 1 }));
    case 'DoubleQuoted':
    case 'LocaleString':
      return quoted(part.parts.map(inner => partValue(shell, inner)));
    case 'SimpleExpansion':
      return parameter(shell, part.text.slice(1), shell.place(part));
    case 'ParameterExpansion':
      return expansion(shell, part);
    case 'CommandExpansion':
      return substitution(shell, part.script);
    case 'ProcessSubstitution':
      return derived(substitution(shell, part.script));
    default:
      return UNKNOWN;
  }
}

export function wordValue(shell: Shell, word: Word | HereDocBody): Value {
  const home = word.text.startsWith('~/') && textOf(shell.cell('HOME')?.value);
  const value = word.parts
    ? joined(word.parts.map(part => partValue(shell, part)))
    : literal(word.type === 'Word' ? word.value : word.text, shell.place(word));
  if (word.type === 'Word' && /^\d{1,3}$/.test(word.text)) return constant(Number(word.text), shell.place(word));
  return home && textOf(value) ? literal(`${home}${textOf(value)?.slice(1)}`) : withChoice(value, shell.flow);
}

/**
 * The words that some words expand to, and whether there may be others among them. An empty `"$@"` is often passed on
 * for form's sake, and is then no word. It stays one `asText`, where the code expects something in it.
 */
export function expandWords(shell: Shell, words: readonly Word[], asText = false): { values: Value[]; open: boolean } {
  let open = false;
  const values = words.flatMap(word => {
    const value = wordValue(shell, word);
    const isUnquoted = word.parts?.length === 1 && word.text.startsWith('$') && !word.text.startsWith("$'");
    const text = isUnquoted && value.kind === 'literal' ? value.text.trim() : undefined;
    if (text !== undefined && !/^\S+$/.test(text)) return (text.match(/\S+/g) ?? []).map(piece => literal(piece));
    const absent = value.kind === 'outside' && !asText && /^"?\$\{?[@*]/.test(word.text) && value.use.name;
    if (absent === '$@' || (absent === '$*' && isUnquoted)) return [];
    if (!optionsOf(value).some(option => option.kind === 'list')) return value;
    open ||= value.kind !== 'list' || value.open;
    if (value.kind === 'list') return value.items;
    // Which list it is is not known, but the payload's text in one must not be lost.
    return itemsOf(value).some(inputIn) ? derived(...itemsOf(value)) : [];
  });
  return { values, open };
}
