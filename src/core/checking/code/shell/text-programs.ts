import { own, sameFor } from '../../../spec/shape';
import { inlineText, isEscaping } from '../executed';
import { placeWithin, textAt, type Place } from '../place';
import type { Trace } from '../trace';
import {
  constant,
  cut,
  derived,
  inert,
  isOnInput,
  joined,
  literal,
  mangled,
  mapOptions,
  optionsOf,
  PAYLOAD,
  spaced,
  textOf,
  UNKNOWN,
  type Field,
  type Value,
} from '../value';
import { applyFilter, NOTHING } from './jq-filter';
import { STREAM_FILES } from './redirects';
import { OK, type Invoked, type Program, type Shell } from './shell';

const NEWLINE = literal('\n');
const isOption = (word: Value) => /^-./.test(textOf(word) ?? '');
const isStdinName = (word: Value) => /^(-|\/dev\/stdin)$/.test(textOf(word) ?? '');

/** An option that only prints, or an awk program that is done before its input. */
const READS_NOTHING = /^--(version|help)$|^\s*BEGIN\s*\{[^}]*\}\s*$/;

function say({ trace }: Shell, { at, toStderr }: Invoked, output: Value): Value {
  trace.print('stdout', output, at, { toStderr });
  return OK;
}

/** What a program reads: the files that it is given, or else stdin. */
function input({ trace }: Shell, { args, at, open }: Invoked, files: Value[]): Value {
  if (args.some(word => READS_NOTHING.test(textOf(word) ?? ''))) return UNKNOWN;
  if (files.every(isStdinName) && !open) return trace.readStdin(at);
  for (const file of files) trace.opens(file, at);
  return UNKNOWN;
}

const echo: Program = (shell, call) => {
  const first = call.args.findIndex(word => !/^-[neE]+$/.test(textOf(word) ?? ''));
  const options = call.args.slice(0, Math.max(first, 0)).map(textOf).join('');
  // The echo of sh turns the \n inside a JSON string into a real newline.
  const mangles = (shell.frame.unit.language === 'sh' && !textAt(call.at).startsWith('/')) || options.includes('e');
  const words = (first < 0 ? [] : call.args.slice(first)).map(word => (mangles ? mangled(word, call.at) : word));
  return say(shell, call, joined([...spaced(words), ...(call.open ? [UNKNOWN] : []), NEWLINE]));
};

function formatted([format, ...args]: Value[], command: Place): Value {
  if (format?.kind !== 'literal')
    return format && args.length === 0 ? mangled(format, command) : derived(format ?? UNKNOWN, ...args);
  const { at } = format;
  let offset = 0;
  const parts = format.text.split(/(%[-\d.]*[a-z%])/i).map((piece, index) => {
    const start = (offset += piece.length) - piece.length;
    const isExact = at && at.end - at.start === format.text.length;
    const place = isExact ? { ...at, start: at.start + start, end: at.start + offset } : at;
    if (index % 2 === 0) return literal(piece.replaceAll('\\n', '\n').replaceAll('\\"', '"'), place);
    if (piece === '%%') return literal('%');
    const arg = args.shift() ?? literal('');
    if (piece === '%b') return mangled(arg, command);
    return piece === '%s' ? arg : piece.endsWith('s') ? cut(arg) : inert(arg);
  });
  const repeated = /%[-\d.]*[sb]/.test(format.text) ? derived : inert;
  return joined(args.length > 0 ? [...parts, repeated(...args)] : parts);
}

const printf: Program = (shell, call) => {
  const [first, name] = call.args.map(textOf);
  if (first !== '-v') return say(shell, call, formatted(call.args.slice(first === '--' ? 1 : 0), call.at));
  shell.set(name ?? '', formatted(call.args.slice(2), call.at));
  return OK;
};

const jq: Program = (shell, call) => {
  const [variables, operands, rest] = [new Map<string, Value>(), [] as Value[], [...call.args]];
  let options = '';
  for (let word; (word = rest.shift());) {
    const text = textOf(word) ?? '';
    if (/^--(arg|argjson|slurpfile|rawfile)$/.test(text)) {
      const [name, value = UNKNOWN] = rest.splice(0, 2);
      variables.set(textOf(name) ?? '', text === '--arg' ? value : derived(value));
    } else if (isOption(word)) options += JQ_LONG_OPTIONS[text] ?? (text.startsWith('--') ? '' : text);
    else operands.push(word);
  }
  const [filter = literal('.', call.at), ...files] = operands;
  const text = options.includes('n') ? undefined : input(shell, call, files);
  const isRaw = options.includes('R');
  const parsed = text && (isRaw ? text : shell.trace.parseJson(text));
  const subject = parsed && options.includes('s') && !isRaw ? derived(parsed) : (parsed ?? constant(null));
  const source = options.includes('f') ? undefined : inlineText(filter, '$_', call.at);
  const result = source ? applyFilter(shell.trace, source, subject, variables) : derived(subject);
  const isText = (option: Value) => option === NOTHING || (/[rj]/.test(options) && option.kind !== 'object');
  say(
    shell,
    call,
    mapOptions(result, option => (isText(option) ? option : { kind: 'json', of: option })),
  );
  // What follows `jq -n '{…}' ||` stands in for this answer.
  if (result.kind === 'object') return OK;
  // A field by itself is most often one that is always there.
  return options.includes('e') && result.kind !== 'field' ? noMatch(call, result) : derived(result);
};

const JQ_LONG_OPTIONS: Readonly<Record<string, string>> = {
  '--raw-output': 'r',
  '--null-input': 'n',
  '--raw-input': 'R',
  '--slurp': 's',
  '--exit-status': 'e',
  '--from-file': 'f',
};

/** A search of the payload fails all the time. One of a file may be sure to succeed. */
const noMatch = ({ at }: Invoked, subject: Value): Value =>
  isOnInput(subject) ? { kind: 'unknown', onInput: true, fails: { at, cause: 'no-match' } } : UNKNOWN;

/** What a search for these keys leaves of a text. */
const picked = (text: Value, keys: Value[]): Value => (keys.length > 0 ? derived(...keys) : derived(text));

const grep: Program = (shell, call) => {
  const end = call.args.findIndex(word => textOf(word) === '--');
  const isOperand = (word: Value, index: number) => (end >= 0 && index > end) || !isOption(word);
  const options = call.args
    .filter((word, index) => !isOperand(word, index))
    .map(textOf)
    .join(' ');
  const [pattern = UNKNOWN, ...files] = call.args.filter(isOperand);
  const subject = /(^| )-\w*[rR]/.test(options) ? UNKNOWN : input(shell, call, files);
  shell.trace.compare(subject, /-\w*F/.test(options) ? 'contains' : 'regex', pattern);
  const keys = searchKeys(shell.trace, subject, pattern, call.at);
  const found = /(^| )-\w*c/.test(options) ? inert(subject) : picked(subject, keys);
  if (!/-\w*q|--(quiet|silent)/.test(options)) shell.trace.print('stdout', found, call.at, { onSuccess: true });
  if (/(^| )-\w*v/.test(options)) return derived(subject);
  if (isOnInput(subject) && keys.length === 0) return noMatch(call, subject);
  return { kind: 'unknown', onInput: isOnInput(subject), fails: { at: call.at, cause: 'no-value' } };
};

/** A program that passes its input on in some form. It takes `leading` operands before the files. */
const filter =
  (change: (text: Value) => Value, leading = 0): Program =>
  (shell, call) => {
    const operands = call.args.filter(word => !isOption(word) && word.kind !== 'constant');
    const text = input(shell, call, operands.slice(leading));
    say(shell, call, change(text));
    return operands.length > leading ? UNKNOWN : OK;
  };

const tee: Program = (shell, call) => {
  const text = input(shell, call, []);
  const copies = call.args.flatMap(file => own(STREAM_FILES, textOf(file) ?? '') ?? []);
  for (const stream of copies) shell.trace.print(stream, text, call.at);
  return say(shell, call, text);
};

const sed: Program = (shell, call) => {
  const script = call.args.find(word => !isOption(word)) ?? UNKNOWN;
  const edit = (text: Value) => {
    const edited = picked(text, searchKeys(shell.trace, text, script, call.at));
    const commands = textOf(script) ?? '';
    return isEscaping(commands) && /\Wg\b/.test(commands) ? inert(edited) : derived(edited, script);
  };
  return filter(edit, 1)(shell, call);
};

const cutColumns: Program = (shell, call) => {
  const isOptionsValue = (index: number) => /^-[bcdf]$/.test(textOf(call.args[index - 1]) ?? '');
  return filter(derived)(shell, { ...call, args: call.args.filter((_, index) => !isOptionsValue(index)) });
};

/** With `-c`, all but the listed letters are dropped or replaced. */
const tr: Program = (shell, call) => {
  const keepsLetters = /(^| )-\w*c.*(a-z|0-9|:(alnum|alpha|digit):)/.test(call.args.map(textOf).join(' '));
  return filter(keepsLetters ? inert : derived, Infinity)(shell, call);
};

const same = (text: Value) => text;
const head = (text: Value) => (text.kind === 'stdin' ? text : cut(text));

/** The programs that print, or read stdin, in ways that matter here. */
export const TEXT_PROGRAMS: Readonly<Record<string, Program>> = {
  echo,
  printf,
  jq,
  ...sameFor('grep egrep', grep),
  cat: filter(same),
  tee,
  ...sameFor('head tail', filter(head)),
  tr,
  cut: cutColumns,
  sed,
  awk: filter(derived, 1),
  wc: filter(inert),
  sort: filter(derived),
};

/** A name in quotes, then any way to write "perhaps spaces", then a colon. */
const KEY = /(?<=")\w+(?="(\\s|\[\[:space:\]\]|[ *?])*:)/g;

/** Reports the keys that a pattern picks out of the payload's text, as `"command": *"[^"]*"` does. */
function searchKeys(trace: Trace, subject: Value, pattern: Value, at: Place): Field[] {
  const source = optionsOf(subject).some(({ kind }) => kind === 'stdin') && inlineText(pattern, '.', at);
  if (!source) return [];
  const fields = Array.from(source.text.matchAll(KEY), ({ 0: name, index: start }) =>
    trace.readField(PAYLOAD, name, placeWithin(source, { start, end: start + name.length })),
  );
  for (const { read } of fields) read.anyDepth = true;
  trace.alternatives(fields);
  return fields;
}
