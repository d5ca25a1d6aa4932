// Expands a word as bash would, apart from wildcards and `~`, which stay until the word is taken for a path.
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { UNKNOWN, wildcardSource } from '../facts';
import { withVariable, type State } from './command';

export interface Scope {
  /** An expansion may change it, as `${a:=b}` does. */
  state: State;
  /** Reads the commands of a substitution, and gives what they print. */
  substitute(script: ParsedScript | undefined): string;
  /** What `<(…)` holds, for the command that is handed it. */
  handed?: string;
}

// While a word is put together, these mark where it splits, its unquoted braces and commas, and a pair of empty quotes.
const [SPLIT, OPEN, COMMA, CLOSE, QUOTED] = ['\uE000', '\uE001', '\uE002', '\uE003', '\uE004'];
const MARKS: Record<string, string> = { '{': OPEN, ',': COMMA, '}': CLOSE };
const INNERMOST_BRACES = /\uE001([^\uE001\uE003]*)\uE003/;
const MOST_WORDS = 1000;

/** Runs the substitutions in a piece whose value is not worked out. */
export function searchForCommands(node: SyntaxNode, scope: Scope): void {
  if (node.type === 'Script') scope.substitute(node);
  else forEachChild(node, child => searchForCommands(child, scope));
}

function valuesOf(name: string, { variables, cwd, previous }: State): string[] | undefined {
  if (name === 'PWD' || name === 'OLDPWD') return [name === 'PWD' ? cwd : previous];
  if (/^[1-9]\d*$/.test(name)) return variables.get('@')?.slice(Number(name) - 1, Number(name));
  return variables.get(name === '*' ? '@' : name);
}

function withoutEnd(value: string, operator: string, pattern: string): string {
  const fits = new RegExp(`^${wildcardSource(pattern).replaceAll('[^/]', '.')}$`, 's');
  const lengths = [...Array(value.length + 1).keys()];
  const isStart = operator.startsWith('#');
  const piece = (length: number) => (isStart ? value.slice(0, length) : value.slice(value.length - length));
  const length = (operator.length === 2 ? lengths.reverse() : lengths).find(one => fits.test(piece(one))) ?? 0;
  return isStart ? value.slice(length) : value.slice(0, value.length - length);
}

function parameterValues(part: ParameterExpansionPart, scope: Scope): string[] {
  const { parameter, prefix, index, operation } = part;
  const name = prefix === '!' ? (valuesOf(parameter, scope.state)?.[0] ?? '') : parameter;
  const all = prefix === '#' ? undefined : valuesOf(name, scope.state);
  const place = index ? textOf(index, scope) : '0';
  const values = /^[@*]$/.test(index ? place : name)
    ? all
    : all && [all[Number(place)] ?? (/^\d+$/.test(place) ? '' : UNKNOWN)];
  if (!operation) return values ?? [UNKNOWN];
  if (operation.type === 'Default') {
    const operand = textOf(operation.operand, scope);
    if (operation.operator.endsWith('?')) return values ?? [UNKNOWN];
    if (operation.operator.endsWith('+')) return values?.join('') === '' ? [] : [operand];
    // A variable that the call does not set is taken to be unset.
    if (values?.join('')) return values;
    if (operation.operator.endsWith('=')) scope.state = withVariable(scope.state, name, [operand]);
    return [operand || (values ? '' : UNKNOWN)];
  }
  if (values && operation.type === 'Remove') {
    const pattern = textOf(operation.operand, scope);
    return values.map(value => withoutEnd(value, operation.operator, pattern));
  }
  if (values && operation.type === 'Replace') {
    const pattern = new RegExp(
      wildcardSource(textOf(operation.pattern, scope)),
      operation.operator === '//' ? 'g' : '',
    );
    const replacement = textOf(operation.replacement, scope);
    return values.map(value => value.replace(pattern, () => replacement));
  }
  searchForCommands(operation, scope);
  return [UNKNOWN];
}

function expanded(part: WordPart, scope: Scope, isQuoted: boolean): string {
  const joined = (values: string[]) => (isQuoted ? values.join(SPLIT) : values.join(' ').replace(/[ \t\n]+/g, SPLIT));
  switch (part.type) {
    case 'Literal':
    case 'Glob':
      if (part.type === 'Glob') searchForCommands(part, scope);
      return part.value;
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return QUOTED + part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return (
        (/^"\$(@|\{(@|\w+\[@\])\})"$/.test(part.text) ? '' : QUOTED) +
        part.parts.map(inner => expanded(inner, scope, true)).join('')
      );
    case 'SimpleExpansion': {
      const name = part.text.slice(1);
      if (name === 'IFS') return joined([' ']);
      const values = valuesOf(name, scope.state) ?? [UNKNOWN];
      return joined(name === '@' ? values : name === '*' ? [values.join(' ')] : values.slice(0, 1));
    }
    case 'ParameterExpansion':
      return joined(part.parameter === 'IFS' ? [' '] : parameterValues(part, scope));
    case 'CommandExpansion':
      return joined([scope.substitute(part.script).replace(/\n+$/, '')]);
    case 'ProcessSubstitution':
      scope.handed = scope.substitute(part.script);
      return '/dev/stdin';
    case 'BraceExpansion': {
      const marked = (text: string) =>
        text.replace(/\\(.)|[{,}]/g, (mark, escaped?: string) => escaped ?? MARKS[mark] ?? '');
      const inner = part.parts?.map(one => (one.type === 'Literal' ? marked(one.text) : expanded(one, scope, false)));
      return inner ? OPEN + inner.join('') + CLOSE : marked(part.text);
    }
    default:
      searchForCommands(part, scope);
      return UNKNOWN;
  }
}

function choicesIn(inside: string): string[] {
  if (inside.includes(COMMA)) return inside.split(COMMA);
  const [from, to] = /^(\d+)\.\.(\d+)$/.exec(inside)?.slice(1).map(Number) ?? [];
  if (from === undefined || to === undefined) return [/^\w+\.\.\w/.test(inside) ? UNKNOWN : `{${inside}}`];
  const count = Math.abs(to - from) + 1;
  return count > 20 ? [UNKNOWN] : [...Array(count).keys()].map(step => String(from + Math.sign(to - from) * step));
}

function withBracesWrittenOut(text: string): string[] {
  const [done, waiting] = [new Set<string>(), [text]];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const word = next;
    const inside = INNERMOST_BRACES.exec(word)?.[1];
    if (inside === undefined) done.add(word);
    else
      waiting.push(
        ...choicesIn(inside)
          .map(choice => word.replace(INNERMOST_BRACES, () => choice))
          .reverse(),
      );
    if (done.size > MOST_WORDS) throw new RangeError('Too many words.');
  }
  return [...done];
}

const unmarked = (text: string) => text.replaceAll(QUOTED, '').replaceAll(COMMA, ',');

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, scope: Scope): string[] {
  if (!word.parts) return [word.value];
  const text = word.parts.map(part => expanded(part, scope, false)).join('');
  return withBracesWrittenOut(text).flatMap(one => one.split(SPLIT).filter(Boolean).map(unmarked));
}

/** Its value where it is not split, as in an assignment or a here-document. */
export function textOf(word: Pick<Word, 'parts' | 'value'>, scope: Scope): string {
  const text = word.parts?.map(part =>
    part.type === 'BraceExpansion' && !part.parts ? part.text : expanded(part, scope, true),
  );
  return text ? unmarked(text.join('')).replaceAll(SPLIT, ' ') : word.value;
}
