import { memoByText } from '../memo';
import { MOST_OF_A_KIND, type Exit, type ObjectLiteral, type PayloadRead, type Reading } from './reading';
import { isMark, objectAt, tokenize, type Token } from './tokens';

type ProgramLanguage = 'python' | 'javascript';

/** Patterns over the code with its comments blanked and its strings hollowed, so offsets stay true. */
const PATTERNS = {
  python: {
    exit: /(?<![\w.])(?:sys\.exit|exit|SystemExit)\(\s*(\d+)\s*\)/dg,
    print: /(?:\b(?:print|sys\.stdout\.write)\(\s*json\.dumps|\bjson\.dump)\(\s*(\{|\w+(?=\s*[,)]))/dg,
    payload: /\b(\w+)\s*=\s*json\.(?:load\(\s*sys\.stdin\s*\)|loads\(\s*sys\.stdin\.read\(\)\s*\))/g,
    delegates:
      /^[ \t]*(?:from|import) +(?!(?:json|sys|os|re|subprocess|pathlib|typing|datetime|time|shlex|shutil|glob|fnmatch|logging|tempfile|__future__)\b)/m,
  },
  javascript: {
    exit: /\bprocess\.exit(?:\(\s*|Code\s*=\s*)(\d+)\b/dg,
    print: /\b(?:console\.log|process\.stdout\.write)\(\s*JSON\.stringify\(\s*(\{|\w+(?=\s*[,)]))/dg,
    payload: /\b(\w+)\s*=\s*JSON\.parse\(/g,
    delegates:
      /(?:\bfrom|\brequire\(|\bimport\(?)\s*["'](?!node:|(?:fs|path|os|child_process|process|readline|util)["'/])/,
  },
};

function blanked(text: string, tokens: readonly Token[]): string {
  const pieces = tokens.map(
    ({ start, end }, index) =>
      text.slice(tokens[index - 1]?.end ?? 0, start) + text.slice(start, end).replace(/./g, ' '),
  );
  return pieces.join('') + text.slice(tokens.at(-1)?.end ?? 0);
}

function exitsIn(live: string, bare: string, pattern: RegExp): Exit[] {
  return Array.from([...bare.matchAll(pattern)].slice(0, MOST_OF_A_KIND), ({ 1: code, index, indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    const from = Math.max(0, index - 600);
    const branch = [...bare.slice(from, index).matchAll(/\b(?:if|elif|else|except|catch|def|function)\b.*/g)].at(-1);
    const block = live.slice(from + (branch?.index ?? 0), index);
    return { start, end, code: Number(code), said: block, condition: block.slice(0, branch?.[0].length ?? 0) };
  });
}

function answersIn(bare: string, tokens: readonly Token[], pattern: RegExp): ObjectLiteral[] {
  return [...bare.matchAll(pattern)].slice(0, MOST_OF_A_KIND).flatMap(({ 0: call, 1: printed = '', indices }) => {
    const at = indices?.[1]?.[0] ?? 0;
    // An object in a variable is known only if nothing else touches that variable.
    const uses = printed === '{' ? [] : [...bare.matchAll(new RegExp(`(?<![\\w.])${printed}\\b(\\s*=\\s*\\{)?`, 'g'))];
    const [assigned] = uses;
    if (printed !== '{' && (uses.length !== 2 || !assigned?.[1])) return [];
    const opening = assigned ? assigned.index + assigned[0].length - 1 : at;
    const [object] =
      objectAt(
        tokens,
        tokens.findIndex(({ start }) => start === opening),
      ) ?? [];
    const rest = /.*/.exec(bare.slice(assigned ? at : object?.end))?.[0] ?? '';
    const toStdout = call.startsWith('json.dump')
      ? rest.includes('sys.stdout')
      : !/file\s*=(?!\s*sys\.stdout)/.test(rest);
    return object && toStdout ? object : [];
  });
}

/** The keys after a variable: `.a.b`, `["a"]["b"]` or `.get("a", {}).get("b")`. */
function keysAfter(tokens: readonly Token[], first: number): { keys: Token[]; next: number } {
  const keys: Token[] = [];
  for (let next = first; ;) {
    const at = next + (isMark(tokens[next], '?') ? 1 : 0);
    const [mark, name, after, argument] = tokens.slice(at, at + 4);
    if (isMark(mark, '[') && name?.kind === 'string' && isMark(after, ']')) [next] = [at + 3, keys.push(name)];
    else if (isMark(mark, '.') && name?.text === 'get' && argument?.kind === 'string') {
      keys.push(argument);
      next = tokens.findIndex((token, index) => index > at && isMark(token, ')')) + 1 || tokens.length;
    } else if (isMark(mark, '.') && name?.kind === 'word' && !isMark(after, '(')) [next] = [at + 2, keys.push(name)];
    else return { keys, next };
  }
}

function readsIn(live: string, bare: string, tokens: readonly Token[], language: ProgramLanguage): PayloadRead[] {
  const [parsed, ...others] = bare.matchAll(PATTERNS[language].payload);
  const fromStdin = language === 'python' || /process\.stdin|readFileSync\(\s*(0|["']\/dev\/stdin)/.test(live);
  const parses = language === 'python' ? 1 : bare.split('JSON.parse(').length - 1;
  if (!parsed || others.length > 0 || parses > 1 || !fromStdin) return [];

  const reads: PayloadRead[] = [];
  let uses = 0;
  for (const [index, token] of tokens.entries()) {
    if (
      token.start <= parsed.index ||
      token.kind !== 'word' ||
      token.text !== parsed[1] ||
      isMark(tokens[index - 1], '.')
    )
      continue;
    if (++uses > MOST_OF_A_KIND) break;
    const { keys, next } = keysAfter(tokens, index + 1);
    const line = bare.slice(bare.lastIndexOf('\n', token.start) + 1, bare.indexOf('\n', token.start) >>> 0);
    const isAssigned = isMark(tokens[next], '=') && !isMark(tokens[next + 1], '=');
    // From here on, the name may stand for something else.
    if (isAssigned || (keys.length === 0 && /\b(def|function|for|lambda|as)\b|=>/.test(line))) break;
    const [key] = keys;
    const hasAlternative = line.split(new RegExp(`\\b${token.text}\\b`)).length > 2;
    if (key) reads.push({ start: key.start, end: key.end, path: keys.map(({ text }) => text), hasAlternative });
  }
  return reads;
}

const reader = (language: ProgramLanguage) =>
  memoByText((text): Reading => {
    const all = tokenize(text, language);
    const tokens = all.filter(({ kind }) => kind !== 'comment');
    const live = blanked(
      text,
      all.filter(({ kind }) => kind === 'comment'),
    );
    const bare = blanked(
      live,
      all.filter(({ kind }) => kind === 'string'),
    );
    const { exit, print, delegates } = PATTERNS[language];
    return {
      exits: exitsIn(live, bare, exit),
      answers: answersIn(bare, tokens, print),
      reads: readsIn(live, bare, tokens, language),
      delegates: delegates.test(live),
      live,
    };
  });

export const readPython = reader('python');
export const readJavaScript = reader('javascript');
