// Reads the code that an interpreter is handed, far enough to tell its calls from its strings.
import type { Facts } from '../facts';
import { isOneOf, type Command } from './command';
import { inputOf } from './output';

export const INTERPRETERS = 'python|py|node|deno|ruby|php|perl';
export const RUNS_CODE = `${INTERPRETERS}|bun`;

const MOST_CHARACTERS = 1_000_000;
const LONG_STRING = /(?<long>'''|"""|`)(?<longText>(?:\\[^]|[^\\])*?)\k<long>/;
const SHORT_STRING = /(?<short>['"])(?<shortText>(?:\\[^]|[^\\\n])*?)\k<short>/;
const REGEX_OR_COMMENT_OF_JAVASCRIPT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?<=[(=!>] ?)\/(?<regex>(?:\\.|[^\\/\n])+)\/[a-z]*/;
const OTHER_COMMENT = /(?<!\S)#.*/;
const NAMED_STRING = /(?<![\w.])(\w+) ?= ?(?:pathlib\.)?(Path\('[^']*'\)|'[^']*')(?=[ \t\r]*(?:[;\n]|$))/;
const STRING_OR_NAME = /'[^']*'|(?<![\w.])\w+\b(?! ?\+?=[^=])/;

const quoted = (text: string) =>
  `'${text.replace(/[%'"()\n]/g, mark => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`)}'`;

/** What a string of `codeOf` stands for. */
export const decoded = (text: string): string => text.replace(/%(2[25789]|0a)/g, code => decodeURIComponent(code));

/** The code that a string holds, as in `${a()}`, f"{a()}" and "#{a()}". */
function interpolatedIn(text: string, prefix: string, quote?: string): string[] {
  const start = /f/i.test(prefix) ? '(?<!\\{)' : quote === '`' ? '(?<!\\\\)\\$' : '#';
  return [...text.matchAll(new RegExp(`${start}\\{([^{}]+)\\}`, 'g'))].map(([, code = '']) => code);
}

function withPlainStrings(code: string, isJavaScript: boolean): string {
  const other = isJavaScript ? REGEX_OR_COMMENT_OF_JAVASCRIPT : OTHER_COMMENT;
  const pieces = new RegExp(
    `(?<prefix>\\b[bfr]{1,2})?(?:${LONG_STRING.source}|${SHORT_STRING.source})|${other.source}|\\\\.|'`,
    'gi',
  );
  const interpolated: string[] = [];
  const plain = code.replace(pieces, (...match) => {
    const { prefix = '', long, longText, shortText, regex } = match.at(-1) as Partial<Record<string, string>>;
    const text = longText ?? shortText;
    if (text === undefined) return regex ? `RegExp(${quoted(regex)})` : '';
    interpolated.push(...interpolatedIn(text, prefix, long).filter(inner => inner.includes('(')));
    return quoted(text);
  });
  return [plain, ...interpolated.map(inner => withPlainStrings(inner, isJavaScript))].join('\n');
}

/** After `p = Path('a')` or `p = 'a'`, the value stands in place of each `p`, and of `{p}` in a string. */
function withNamesReplaced(code: string): string {
  const values = new Map<string, string>();
  const filledIn = (text: string) =>
    text.replace(/\$?\{(\w+)\}/g, (field, name: string) => values.get(name)?.split("'")[1] ?? field);
  let length = code.length;
  return code.replace(
    new RegExp(`${NAMED_STRING.source}|${STRING_OR_NAME.source}`, 'g'),
    (piece, name?: string, value?: string) => {
      if (length > MOST_CHARACTERS) return piece;
      const text = values.get(piece) ?? filledIn(value ?? piece);
      length += text.length - piece.length;
      if (!name) return text;
      values.set(name, text);
      return '';
    },
  );
}

/**
 * Inline code without its comments. Each string is in single quotes, and its own quotes, brackets and line breaks are
 * encoded as in a URL, so that a call which it only mentions does not look like one.
 */
export function codeOf(command: Command, facts: Facts): string {
  const code = [...command.args, inputOf(command, facts)].join('\n');
  return withNamesReplaced(withPlainStrings(code, isOneOf('node|deno|bun', command.program)));
}

/** The first group of each match: the string that a plain call is given. */
export const namedIn = (code: string, calls: RegExp[]): string[] =>
  calls.flatMap(call => [...code.matchAll(call)].map(match => decoded(match[1] ?? '')));
