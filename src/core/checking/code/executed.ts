import { basename } from 'pathe';
import { interpreterCall } from '../../configuration/commands/program-call';
import { layersOf } from '../../configuration/matching/shell-wrappers';
import { textAt, type Place, type Unit } from './place';
import type { Start } from './process';
import { inputIn, joined, optionsOf, partsOf, textOf, type Value } from './value';

/** A class of all but some letters, as in `[^a-z0-9]`. One that excludes a quote or a slash only finds an end. */
const KEEPS_ONLY_LETTERS = /\[[\^!](a-z|A-Z|0-9|\\w|\[:alnum:\])/;
/** `'\''` or `'"'"'`, with any number of backslashes. */
const QUOTES_A_QUOTE = /'\\+''|'\\?"'\\?"'/;

/** Whether a replacement, given as its pattern and its new text, makes any text safe to put into a command. */
export const isEscaping = (replacement: string): boolean =>
  KEEPS_ONLY_LETTERS.test(replacement) || QUOTES_A_QUOTE.test(replacement);

const SHELL = /^(ba|da|z|k|a)?sh$/;

/** For each interpreter, the option that its code follows. A shell's `-n` only checks the syntax. */
const CODE_OPTIONS: [program: RegExp, option: RegExp][] = [
  [SHELL, /^-[a-mo-z]*c[a-mo-z]*$/],
  [/^(python[\d.]*|su|fish|flock|script)$/, /^-[A-Za-z]*c$/],
  [/^(node|bun|tsx|ts-node|deno)$/, /^(-[ep]|-pe|--eval|--print|eval)$/],
  [/^(perl|ruby|osascript)$/, /^-[a-z]*[eE]$/],
  [/^php$/, /^-r$/],
  [/^(pwsh|powershell)(\.exe)?$/i, /^-c(ommand)?$/i],
  [/^cmd(\.exe)?$/i, /^\/c$/i],
];

const textsOf = (words: readonly Value[]) => words.map(word => textOf(word) ?? '');

/** Wrappers such as `sudo` and `xargs`, and `npx`, `uv run` and `find -exec`, hand the rest of their words on. */
function commandIn(words: Value[]): Value[] {
  const texts = textsOf(words).map(text => text || '_');
  const inner = words.slice(-(layersOf(texts).at(-1)?.length ?? 0));
  const isInterpreter = (word: Value) => CODE_OPTIONS.some(([name]) => name.test(basename(textOf(word) ?? '')));
  const runsAnother = /^(npx|uv|poetry|pipenv|find|docker)$/.test(basename(textOf(inner[0]) ?? ''));
  return runsAnother && inner.some(isInterpreter) ? inner.slice(inner.findIndex(isInterpreter)) : inner;
}

/** The index of each option that code follows. What comes after a script or after the code is only data. */
function codeOptionsIn(words: Value[]): number[] {
  const [program = '', ...args] = textsOf(words);
  // As in `"$PYTHON" -c` and `"$SHELL" -c`.
  if (!program) return args[0] === '-c' ? [1] : [];
  const option = CODE_OPTIONS.find(([name]) => name.test(basename(program)))?.[1];
  const end = args.findIndex(text => /^(-|-m|-n|[^-]\S*\.\w+)$/.test(text));
  const found = args.flatMap((text, index) => (option?.test(text) && (end < 0 || index < end) ? index + 1 : []));
  return program.endsWith('osascript') ? found : found.slice(0, 1);
}

/** What `xargs` makes of this code, given that it puts its input in place of a mark, or else after the last word. */
function filledByXargs(words: Value[], code: Value | undefined, stdin: Value): Value[] {
  const line = textsOf(words).join(' ');
  if (!/(^|[ /])xargs /.test(line)) return [];
  const mark = / -I ?(\S+)/.exec(line)?.[1] ?? '{}';
  return !code || partsOf(code).some(part => textOf(part)?.includes(mark)) ? [stdin] : [];
}

export function readsCodeFromStdin(words: Value[]): boolean {
  const [program = '', first] = textsOf(words);
  if (SHELL.test(basename(program)) && first === '-s') return true;
  const call = interpreterCall(words, textOf);
  return !!call && (call.source.kind === 'stdin' || first === '/dev/stdin');
}

/** To Python and JavaScript, JSON text is a harmless literal, unless it is put between further quotes. */
function withoutJsonLiterals(code: Value): Value {
  const isQuoted = (before: Value | undefined) => /['"`]$/.test(textOf(before) ?? '');
  return joined(partsOf(code).filter((part, at, all) => part.kind !== 'json' || isQuoted(all[at - 1])));
}

/** `ssh` hands all that follows the host to a shell. */
function remoteCommand([program, ...args]: Value[]): Value[] {
  if (basename(textOf(program) ?? '') !== 'ssh') return [];
  const texts = textsOf(args);
  const host = texts.findIndex((text, at) => !text.startsWith('-') && !/^-[iloFJp]$/.test(texts[at - 1] ?? ''));
  return args.slice(host + 1);
}

/** A tool that is looked for near the edited file, as in `"$dir"/bin/lint`, is not named by the payload. */
function namedByInput(program: Value): Value[] {
  const isPath = (option: Value) => partsOf(option).some(part => textOf(part)?.includes('/'));
  return optionsOf(program).filter(
    option => option.kind === 'field' || (inputIn(option) === 'text' && !isPath(option)),
  );
}

/** The values that a program takes as code when it is started so. Its other arguments and its stdin are data. */
export function codeGivenTo({ words: given, at }: Start, stdin: Value): Value[] {
  const words = commandIn(given);
  const [program, script] = words;
  if (!program) return [];
  const afterOptions = codeOptionsIn(words).flatMap(index => {
    const code = words[index + (textOf(words[index + 1]) === '--' ? 2 : 1)];
    const knowsJson = /^(python|node|bun|deno|tsx)/.test(basename(textOf(program) ?? ''));
    return [...(code ? [knowsJson ? withoutJsonLiterals(code) : code] : []), ...filledByXargs(given, code, stdin)];
  });
  const isSubstituted = script && SHELL.test(textOf(program) ?? '') && /^\S+ +<\(/.test(textAt(at));
  return [
    ...namedByInput(program),
    ...afterOptions,
    ...remoteCommand(words),
    ...(isSubstituted ? [script] : []),
    ...(readsCodeFromStdin(words) && !textsOf(given).includes('xargs') ? [stdin] : []),
  ];
}

/** Code that is given as a word, with `hole` for each part that is not known. Undefined when none of it is written out. */
export function inlineText(code: Value, hole: string, at: Place): Pick<Unit, 'text' | 'whole'> | undefined {
  const parts = partsOf(code);
  const places = parts.flatMap(part => (part.kind === 'literal' && part.at) || []);
  const [first] = places;
  if (!first) return undefined;
  const text = parts.map(part => textOf(part) ?? hole).join('');
  const isInOrder = places.every(({ file, end }, index) => file === first.file && end >= (places[index - 1]?.end ?? 0));
  // In `"$TOOL $FILE"`, the space alone would tell nobody which code is meant.
  const hasWords = places.some(place => textAt(place).trim());
  const whole = isInOrder && hasWords ? { ...first, end: places.at(-1)?.end ?? first.end } : at;
  return { text, whole: textAt(whole) === text ? whole : { ...whole, inexact: true } };
}
