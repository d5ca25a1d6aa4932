// Reads PowerShell, and cmd.exe as far as the two agree. Every block is taken to run once, where it stands.
import { pathOf, UNKNOWN } from '../facts';
import { asCmdlet } from './cmdlets';
import { withVariable, isOneOf, type Command, type Reading, type State, type Streams } from './command';
import { inputOf, LISTS_FILES, printedBy } from './output';
import { isPlainPowerShell } from './plain';
import { start } from './start';

const BLANK = /[ \t\r,\u00a0]+|`\r?\n|<#[^]*?#>|#.*/y;
const SEPARATOR = /&&|\|\||\|\s*|[;&\n)}]/y;
const REDIRECTION = /[\d*]?(>>?|<)(&\d)?[ \t]*/y;
const ASSIGNMENT = /(?:\[[\w.[\]]+\])?\$([\w:]+)(?:[ \t]*\+?=|[ \t]+in\b)/iy;
const VARIABLE = /\$(?:\{([^}]*)\}|((?:\w+:(?=\w))?\w+))(?:\.(?:FullName|Path)\b)?/iy;
const LITERAL = /@'\r?\n([^]*?)\n'@|['\u2018\u2019]((?:[^'\u2018\u2019]|'')*)['\u2018\u2019]/y;
const QUOTE = /["\u201c\u201d]/y;
/** These take their files from a pipe. */
const TAKES_FILES = /^(get-content|select-string|(remove|copy|move)-item|clear-content)$/i;

export function readPowerShell(code: string, first: State, outermost: Streams, reading: Reading): State[] {
  const { facts } = reading;
  let [at, state] = [0, first];

  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    const match = pattern.exec(code);
    if (match) at = pattern.lastIndex;
    return match;
  }

  function variable(): string[] | undefined {
    const name = take(VARIABLE)?.slice(1).join('').toLowerCase();
    if (name === undefined) return undefined;
    if (/^(true|false|null)$/.test(name)) return [`$${name}`];
    if (name === 'pwd') return [state.cwd];
    return state.variables.get(name) ?? state.variables.get(name.replace('env:', '').toUpperCase()) ?? [UNKNOWN];
  }

  /** What the statements up to the closing bracket print, line by line. */
  function group(): string[] {
    const output: Command[] = [];
    reading.step(state, () => statements(output, true));
    return printedBy(output, facts).match(/.+/g) ?? [];
  }

  function quoted(end: RegExp): string {
    let text = '';
    while (!take(end)) {
      if (at >= code.length) reading.isUnderstood = false;
      if (at >= code.length) break;
      const escaped = take(/`([^])/y)?.[1]?.replace(/^[nr]$/, '\n');
      text += escaped ?? (take(/\$\(/y) ? group() : variable())?.join(' ') ?? take(/[\w ]+|[^]/y)?.[0] ?? '';
    }
    return text;
  }

  function piece(): string[] | undefined {
    const literal = take(LITERAL)?.slice(1).join('').replaceAll("''", "'") ?? take(/`(.)/y)?.[1];
    if (literal !== undefined) return [literal];
    if (take(/@"\r?\n/y)) return [quoted(/\n"@/y)];
    if (take(QUOTE)) return [quoted(QUOTE)];
    if (take(/\$\(/y)) return group();
    return variable() ?? take(/(?:[^\s;&|(){}<>'"`$,@\u2018\u2019\u201c\u201d]|@(?![('"]))+|\$/y)?.slice(0, 1);
  }

  /** One word, or several where it is a list. `-Path:a` is `-Path a`, and a long dash is a hyphen. */
  function word(): string[] {
    const parameter = take(/[-\u2013-\u2015](\w+)(?::|(?=\s|$))/y);
    if (parameter) return [`-${parameter[1]}`];
    if (take(/@?\(/y)) return group();
    let texts = piece();
    for (let next = texts && piece(); next; next = piece()) texts = texts?.map(text => text + next.join(' '));
    if (texts) return texts;
    if (code[at++] === "'") reading.isUnderstood = false;
    return [];
  }

  /** Reads one command of a pipeline. A value by itself is printed. */
  function command(streams: Streams): void {
    const isValue = /^(["'$(]|@["'(])/.test(code.slice(at, at + 2));
    const words = isValue ? ['Write-Output'] : [];
    take(/[&.][ \t]+|&(?=['"$(])/y);
    const files: Pick<Command, 'reads' | 'writes'> = { reads: [], writes: [] };
    const output: Command[] = [];
    while (at < code.length && !/[;&|\n)}]/.test(code.charAt(at))) {
      if (take(BLANK)) continue;
      const [, operator, stream] = take(REDIRECTION) ?? [];
      if (operator && !stream) {
        const path = pathOf(word().join(''), state.cwd, facts);
        if (operator === '<') files.reads.push(path);
        else files.writes.push({ path, appends: operator === '>>', from: output });
      } else if (take(/@?\{/y)) {
        state = withVariable(state, '_', inputOf(streams, facts).match(/.+/g) ?? [UNKNOWN]);
        group();
      } else if (!operator) for (const text of word()) words.push(text);
    }
    if (words.length === 0) return;
    const spelled = asCmdlet(words);
    const source = typeof streams.input === 'string' ? [] : streams.input;
    const listers = TAKES_FILES.test(spelled[0] ?? '') ? source.filter(isListing) : [];
    const listed = spelled[0] === 'Remove-Item' ? inputOf(streams, facts) : printedBy(listers, facts);
    const place = reading.commands.length;
    state =
      start([...spelled, ...(listed.match(/.+/g) ?? [])], state, { ...streams, output, listers }, reading, true).at(
        -1,
      ) ?? state;
    Object.assign(reading.commands[place] ?? {}, files);
    if (files.writes.length === 0) streams.output.push(...output);
  }

  function statements(printed: Command[], isNested: boolean): State[] {
    let input = outermost.input;
    let assigned: string | undefined;
    while (at < code.length) {
      if (take(BLANK) ?? take(/(return|try|do|else)\b(?=[\s{])/iy)) continue;
      const name = take(ASSIGNMENT)?.[1];
      assigned = name?.toLowerCase() ?? assigned;
      if (name) continue;
      const output: Command[] = [];
      command({ input, output });
      const separator = take(SEPARATOR)?.[0].trim();
      input = separator === '|' ? output : outermost.input;
      if (separator === '|') continue;
      if (assigned) state = withVariable(state, assigned, printedBy(output, facts).match(/.+/g) ?? ['']);
      else printed.push(...output);
      assigned = undefined;
      if (isNested && (separator === ')' || separator === '}')) break;
    }
    return [state];
  }

  reading.isPlain &&= isPlainPowerShell(code);
  return statements(outermost.output, false);
}

/** A listing, or a filter that sorts or shortens one. */
function isListing({ program, input }: Command): boolean {
  return (
    isOneOf(LISTS_FILES, program) ||
    (/^(select|sort)-object$/.test(program) && Array.isArray(input) && input.some(isListing))
  );
}
