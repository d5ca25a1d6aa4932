import { basename } from 'pathe';
import { wrapperNamed } from '../../spec/wrappers';

type TextOf<Word> = (word: Word | undefined) => string | undefined;

/** The words of the command that wrappers such as `env`, `nice` and `timeout` go on to run. */
export function withoutWrappers<Word>(words: Word[], textOf: TextOf<Word>): Word[] {
  let start = 0;
  for (let next; (next = afterWrapper(words, start, textOf)) && next < words.length;) start = next;
  return words.slice(start);
}

/** Where the command starts that the wrapper at `start` runs, if there is one. */
function afterWrapper<Word>(words: Word[], start: number, textOf: TextOf<Word>): number | undefined {
  const wrapper = wrapperNamed(basename(textOf(words[start]) ?? ''));
  if (!wrapper?.checkedInside) return undefined;
  const valued = wrapper.valued?.split(' ') ?? [];
  let next = start + 1;
  for (let text; (text = textOf(words[next]))?.startsWith('-'); next += valued.includes(text) ? 2 : 1) {
    const changesCommand = /^(-[CS]|--chdir|--split-string)/.test(text);
    if (changesCommand || wrapper.known?.test(text) === false) return undefined;
  }
  if (wrapper.operandRequired) next++;
  while (/^\w+=/.test(textOf(words[next]) ?? '')) next++;
  return next;
}

export interface InterpreterCall<Word> {
  interpreter: string;
  /** `other` is a subcommand, or something behind an option that is not known. */
  source:
    { kind: 'file' | 'text' | 'module'; word: Word; printsResult?: boolean } | { kind: 'stdin' } | { kind: 'other' };
  args: Word[];
}

const INTERPRETER = /^((ba|da|z)?sh|python[\d.]*|node|ruby|perl|php|bun|deno|tsx|ts-node|uv)$/;
/** Options that take no value, and after which the next word is still the script. */
const PLAIN_OPTION =
  /^(-[euxBISq]+|--(quiet|no-project|no-warnings|script|norc|noprofile|allow-[a-z]+|experimental-strip-types))$/;
/** The same, for options that take a value. */
const VALUED_OPTION = /^(-[WX]|--(with|python|project|env-file|import|loader|require))(=|$)/;
const SCRIPT_NAME = /\.(\w*sh|py|[cm]?[jt]sx?|rb|pl|php)$/;

function codeOption(interpreter: string): RegExp {
  if (interpreter.endsWith('sh')) return /^-[leu]*c$/;
  return interpreter.startsWith('python') ? /^-c$/ : /^(-[ep]|-pe|--eval|--print)$/;
}

/** What an interpreter is told to run, if the program is one. */
export function interpreterCall<Word>(words: Word[], textOf: TextOf<Word>): InterpreterCall<Word> | undefined {
  const interpreter = basename(textOf(words[0]) ?? '');
  const isOption = (word: Word) => /^(-y|--yes|--no-install|(.*\/)?npx)$/.test(textOf(word) ?? '');
  if (interpreter === 'npx')
    return interpreterCall(
      words.slice(1).filter(word => !isOption(word)),
      textOf,
    );
  if (!INTERPRETER.test(interpreter)) return undefined;

  const takesRun = ['uv', 'bun', 'deno'].includes(interpreter) && textOf(words[1]) === 'run';
  const givesCode = (word?: Word) => codeOption(interpreter).test(textOf(word) ?? '');
  const rest = words.slice(takesRun ? 2 : 1);
  let index = 0;
  for (; index < rest.length && !givesCode(rest[index]); index++) {
    const option = textOf(rest[index]) ?? '';
    if (VALUED_OPTION.test(option)) index += option.includes('=') ? 0 : 1;
    else if (!PLAIN_OPTION.test(option)) break;
  }
  const [first, ...args] = rest.slice(index);
  const text = textOf(first);
  if (first === undefined || text === '-') return { interpreter, source: { kind: 'stdin' }, args };
  if (givesCode(first) && args[0] !== undefined)
    return {
      interpreter,
      source: { kind: 'text', word: args[0], printsResult: /^--?p/.test(text ?? '') },
      args: args.slice(1),
    };
  if (text === '-m' && args[0] !== undefined)
    return { interpreter, source: { kind: 'module', word: args[0] }, args: args.slice(1) };
  if (interpreter === 'uv' && text?.startsWith('python')) return interpreterCall([first, ...args], textOf);

  // A bare word may be a subcommand, a package's script or a module that node completes.
  const looksLikeFile = text === undefined || (interpreter.endsWith('sh') ? /[./]/ : SCRIPT_NAME).test(text);
  const isFile = looksLikeFile && !text?.startsWith('-') && !text?.includes('://');
  return { interpreter, source: isFile ? { kind: 'file', word: first } : { kind: 'other' }, args };
}
