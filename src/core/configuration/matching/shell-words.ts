import type { DoubleQuotedPart, ParsedScript, Word, WordPart } from 'unbash';

/** Thrown at shell syntax that Claude Code does not try to follow. */
export class TooComplex extends Error {}

/** Stands in a word for text that is known only when the command runs. */
export const UNKNOWN_TEXT = '\0';

export interface WordContext {
  variables: Map<string, string>;
  /** Called with each `$(…)` inside the word. */
  substitute: (script: ParsedScript) => void;
}

/** The shell sets these, so Claude Code accepts them inside a longer quoted string. */
const SHELL_VARIABLES = new Set([
  ...['PWD', 'OLDPWD', 'USER', 'LOGNAME', 'SHELL', 'PATH', 'HOSTNAME', 'UID', 'EUID', 'PPID', 'RANDOM', 'SECONDS'],
  ...['LINENO', 'TMPDIR', 'BASH_VERSION', 'BASHPID', 'SHLVL', 'HISTFILE', 'IFS', '?', '$', '!', '#', '-'],
]);

/** A word with its quotes removed and its known variables filled in. */
export function unquotedWord(word: Word, context: WordContext): string {
  // zsh expands `=name` and `~[name]`.
  if (/^=[A-Za-z_]|~\[/.test(word.text)) throw new TooComplex();
  if (word.parts) return word.parts.map(part => partValue(part, context)).join('');
  if (word.text.endsWith('$') && !word.text.endsWith('\\$')) throw new TooComplex();
  return word.value;
}

/** As `wordValue`, where the shell splits nothing, so a lone `$(…)` or `$PWD` is accepted too. */
export function unsplitValue(word: Word, context: WordContext): string {
  const [part, ...others] = word.parts ?? [];
  const isLone = !others.length && (part?.type === 'CommandExpansion' || part?.type === 'SimpleExpansion');
  return isLone ? quotedPartValue(part, context) : unquotedWord(word, context);
}

function partValue(part: WordPart, context: WordContext): string {
  switch (part.type) {
    case 'Literal':
    case 'Glob':
    case 'SingleQuoted':
      return part.value;
    case 'DoubleQuoted':
      return quotedValue(part, context);
    case 'SimpleExpansion': {
      const value = context.variables.get(part.text.slice(1));
      if (!value || value.includes(UNKNOWN_TEXT) || /[\s*?[]/.test(value)) throw new TooComplex();
      return value;
    }
    case 'ArithmeticExpansion':
      if (/[A-Za-z_$`]/.test(part.text.slice(1))) throw new TooComplex();
      return part.text;
    default:
      throw new TooComplex();
  }
}

function quotedValue({ parts }: DoubleQuotedPart, context: WordContext): string {
  const value = parts.map(part => quotedPartValue(part, context)).join('');
  if (value.includes(UNKNOWN_TEXT) && !value.replaceAll(UNKNOWN_TEXT, '').trim()) throw new TooComplex();
  return value;
}

function quotedPartValue(part: WordPart, context: WordContext): string {
  switch (part.type) {
    case 'SimpleExpansion': {
      const name = part.text.slice(1);
      const value = context.variables.get(name) ?? (SHELL_VARIABLES.has(name) ? UNKNOWN_TEXT : undefined);
      if (value === undefined) throw new TooComplex();
      return value;
    }
    case 'CommandExpansion': {
      if (!part.script) throw new TooComplex();
      const message = heredocMessage(part.script);
      if (message !== undefined) return message.includes('\n') ? '' : message;
      context.substitute(part.script);
      return UNKNOWN_TEXT;
    }
    case 'ArithmeticExpansion':
      partValue(part, context);
      return UNKNOWN_TEXT;
    default:
      return partValue(part, context);
  }
}

/** The text in `$(cat <<'EOF' … EOF)`, which is how Claude writes commit messages. */
function heredocMessage({ commands }: ParsedScript): string | undefined {
  const command = commands.length === 1 ? commands[0]?.command : undefined;
  if (command?.type !== 'Command' || command.name?.text !== 'cat' || command.suffix.length !== 1) return undefined;
  const [redirect] = command.redirects;
  return redirect?.type === 'HereDoc' && redirect.delimiter?.quoted ? redirect.body.text.trimEnd() : undefined;
}
