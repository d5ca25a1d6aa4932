// The names of the files and folders that a hook's code writes, as far as its text shows them.
import type { Reading } from '../../checking/code/reading';
import { groupBy } from '../../group-by';

interface Syntax {
  /** The paths that are written, as the code spells them. */
  targetsIn: (code: string) => string[];
  /** Captures a variable and its value. */
  assignment: RegExp;
  /** By what stands before a name. */
  isVariable: (before: string) => boolean;
}

const captured = (code: string, pattern: string) =>
  [...code.matchAll(new RegExp(pattern, 'gm'))].map(([, text = '']) => text);

const WORD = String.raw`((?:"[^"\n]*"|[^\s;&|<>)"])+)`;
const START_OF_COMMAND = String.raw`(?:^|[;&|{(]|\b(?:then|do|else) )[ \t]*`;

function operandsOf(program: string, code: string): string[][] {
  const commands = captured(code, String.raw`${START_OF_COMMAND}${program} ([^;&|<>\n]*)`);
  // A number is a mode, or the start of a redirection.
  return commands.map(command => captured(command, WORD).filter(word => !/^(-|\d+$)/.test(word)));
}

const SHELL: Syntax = {
  targetsIn: code => [
    ...captured(code, String.raw`(?<![=<>-])>>? *${WORD}`),
    ...operandsOf('(?:touch|mkdir|tee)', code).flat(),
    ...operandsOf('mv', code).flatMap(operands => operands.slice(-1)),
  ],
  // A value that ends in a bracket is what a command prints, which is not known.
  assignment: /\b(\w+)=([^;\n]{0,300}[^;\s)"])"? *(?:;|$)/gm,
  isVariable: before => before.startsWith('$'),
};

const ARGUMENT = String.raw`((?:[^,()]|\((?:[^()]|\([^()]*\))*\))+)`;
const WRITING_MODE = String.raw`\s*(?:mode=)?["'][wax][bt+]*["']`;
const WRITING_CALLS = [
  String.raw`\b(?:writeFile|appendFile|createWriteStream|mkdir|makedirs|Bun\.write)(?:Sync)?\(${ARGUMENT}`,
  String.raw`\b(?:rename|renameSync|os\.replace)\([^,]+,${ARGUMENT}`,
  String.raw`\bopen(?:Sync)?\(${ARGUMENT},${WRITING_MODE}`,
  String.raw`^(.*)\.(?:write_text\(|write_bytes\(|touch\(|mkdir\(|open\(${WRITING_MODE})`,
];

const PYTHON_OR_JAVASCRIPT: Syntax = {
  targetsIn: code => WRITING_CALLS.flatMap(call => captured(code, call)),
  assignment: /\b(\w+)(?:: \w+)? *= *([^;\n]+)/g,
  isVariable: before => before === '',
};

export const FILE_NAME = String.raw`[\p{L}\p{M}\p{N}_.@-]+`;
const NAME = new RegExp(String.raw`(\$\{?|["'\x60/])?(${FILE_NAME})`, 'gu');
/** Only the end of a quoted text tells such a name from several arguments. */
const NAME_WITH_SPACES = new RegExp(String.raw`(["'\x60/])(${FILE_NAME}(?: ${FILE_NAME})+)(?=["'\x60]|$)`, 'gu');
const COMMENT = /(?<!\S)(#|\/\/) .*/g;
/** A hook may make sure of these, but they are not its own. */
const SHARED = ['.', '..', '.claude', 'hooks', 'tmp', 'null', 'stderr', 'stdout', 'tty'];

function lastNameIn(path: string): RegExpExecArray | undefined {
  const [plain, spaced] = [NAME, NAME_WITH_SPACES].map(shape => [...path.matchAll(shape)].at(-1));
  return plain && spaced && plain.index < spaced.index + spaced[0].length ? spaced : plain;
}

function writtenBy(code: string, { targetsIn, assignment, isVariable }: Syntax): string[] {
  const assigned = groupBy([...code.matchAll(assignment)], ([, variable]) => variable);
  const followed = new Set<string>();

  function lastNames(path: string): string[] {
    const [, before = '', name] = lastNameIn(path) ?? [];
    if (!name || !isVariable(before)) return name ? [name] : [];
    if (followed.has(name)) return [];
    followed.add(name);
    return (assigned.get(name) ?? []).flatMap(([, , value = '']) => lastNames(value));
  }

  return targetsIn(code).flatMap(lastNames);
}

export function writtenNames(readings: Reading[]): Set<string> {
  const names = readings.flatMap(({ units }) =>
    [...groupBy(units, ({ language }) => (language.endsWith('sh') ? SHELL : PYTHON_OR_JAVASCRIPT))].flatMap(
      ([syntax, alike]) => writtenBy(alike.map(({ text }) => text.replace(COMMENT, '')).join('\n'), syntax),
    ),
  );
  return new Set(names.filter(name => !SHARED.includes(name)));
}

/** The names that stand in quotes or in a path, whatever is done with them. */
export function mentionedNames(readings: Reading[]): Set<string> {
  const found = readings.flatMap(({ live }) => [...live.matchAll(NAME), ...live.matchAll(NAME_WITH_SPACES)]);
  return new Set(found.flatMap(([, before = '$', name = '']) => (before.startsWith('$') ? [] : name)));
}
