// The commands of shell code, each with what its place in the code says about it.
import { forEachChild, parse } from 'unbash';
import type { ArithmeticCommand, ArithmeticFor, Case, Command, For, Statement, SyntaxNode } from 'unbash';
import type { Redirection, TestCommand, Word, WordPart } from 'unbash';
import { shellParseWork } from '../../../core/configuration/commands/parse-work';
import { memoize } from '../../../core/memo';

interface Context {
  statement?: Statement;
  /** The text of the pipeline that it is a part of. */
  pipeline?: string;
  /** Another command of the pipeline follows. */
  piped?: boolean;
  negated?: boolean;
  /** It is the condition of an `if` or a loop, or `&&` or `||` follows it. */
  asked?: 'condition' | 'list';
  subshell?: boolean;
  /** Its stdout is not that of the code around it. */
  captured?: boolean;
  /** Its stderr goes to /dev/null. */
  silenced?: boolean;
  /** It is in backticks or a here-document, where quotes mean something else. */
  quoted?: boolean;
  inFunction?: boolean;
}

export interface Site extends Context {
  node: Command | TestCommand | ArithmeticCommand | Case | For | ArithmeticFor;
  /** For `case` and `for`, only the head. */
  text: string;
  line: number;
  lastLine: number;
  /** The command's name and arguments. */
  words: Word[];
  name: string;
  reads: string[];
  sets: string[];
}

export interface ShellCode {
  text: string;
  file?: string;
  sites: Site[];
  functions: string[];
  /** It has a syntax error, or is too complex to parse. */
  broken: boolean;
}

export function readShell(text: string, file?: string): ShellCode {
  const code: ShellCode = { text, file, sites: [], functions: [], broken: true };
  if (shellParseWork(text).tooComplex) return code;
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  const lineAt = (offset: number) => breaks.findLastIndex(index => index < offset) + 2;

  function visit(node: SyntaxNode, outer: Context): void {
    // Positions within escaped backticks are not the file's.
    if (node.type === 'Script' && node.source !== undefined) return;
    if (node.type === 'Function') code.functions.push(node.name.value);
    const context = 'redirects' in node ? { ...outer, ...redirected(node.redirects) } : outer;
    if (isSite(node)) {
      const head = text.slice(node.pos, headEnd(node));
      const words = node.type === 'Command' && node.name ? [node.name, ...node.args.filter(isWord)] : [];
      const names = { name: words[0]?.value ?? '', reads: namesRead(node, head), sets: namesSet(node, head, words) };
      code.sites.push({
        ...context,
        ...names,
        node,
        words,
        text: head,
        line: lineAt(node.pos),
        lastLine: lineAt(node.end),
      });
    }
    forEachChild(node, child => visit(child, within(node, child, node.type === 'Command' ? outer : context, text)));
  }
  const script = parse(text);
  visit(script, {});
  return { ...code, broken: !!script.errors?.length };
}

const SITES = ['Command', 'TestCommand', 'ArithmeticCommand', 'Case', 'For', 'ArithmeticFor'];
const isSite = (node: SyntaxNode): node is Site['node'] => SITES.includes(node.type);
const isWord = (node: SyntaxNode): node is Word => node.type === 'Word';

function headEnd(node: Site['node']): number {
  if (node.type === 'Case') return node.word.end;
  if (node.type === 'For') return (node.wordlist?.at(-1) ?? node.name).end;
  return node.type === 'ArithmeticFor' ? node.body.pos : node.end;
}

function within(parent: SyntaxNode, child: SyntaxNode, context: Context, text: string): Context {
  const { subshell, captured, silenced, quoted, inFunction } = context;
  const inherited = { subshell, captured, silenced, quoted, inFunction };
  switch (parent.type) {
    case 'Statement':
      return { ...context, statement: parent, subshell: subshell === true || parent.background };
    case 'Function':
      return { inFunction: true };
    case 'Subshell':
      return { ...context, subshell: true };
    case 'HereDocBody':
      return { ...context, quoted: true };
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const inBackticks = parent.text.startsWith('`');
      return { ...inherited, subshell: true, captured: true, quoted: quoted === true || inBackticks };
    }
    case 'If':
    case 'Elif':
    case 'While':
      return child === parent.clause ? { ...inherited, asked: 'condition' } : inherited;
    case 'Case':
    case 'For':
      return inherited;
    case 'AndOr':
      return child === parent.commands.at(-1) ? context : { ...context, asked: context.asked ?? 'list' };
    case 'Pipeline': {
      const negated = parent.prefixes.some(({ type }) => type === 'Negation');
      if (parent.commands.length === 1) return { ...context, negated };
      const piped = child !== parent.commands.at(-1);
      const pipeline = text.slice(parent.commands[0]?.pos, parent.end);
      return { ...context, pipeline, piped, subshell: true, captured: captured === true || piped };
    }
    default:
      return context;
  }
}

function redirected(redirects: readonly Redirection[]): Context {
  const context: Context = {};
  let discardsOutput = false;
  for (const redirect of redirects) {
    if (redirect.type !== 'Redirect' || !redirect.operator.includes('>')) continue;
    const { operator, descriptor, target } = redirect;
    const from = descriptor?.type === 'FileDescriptor' ? descriptor.value : 1;
    const discards: boolean = target?.value === '/dev/null' || (target?.value === '1' && discardsOutput);
    if (from === 1) [context.captured, discardsOutput] = [true, discards];
    if (from === 2 || operator.startsWith('&')) context.silenced = discards;
  }
  return context;
}

const NAME = /^[A-Za-z_]\w*$/;

function namesRead({ type }: Site['node'], text: string): string[] {
  const names = type === 'ArithmeticCommand' ? /([A-Za-z_]\w*)/g : /\$\{?#?([A-Za-z_]\w*|[12])/g;
  return [...new Set(Array.from(text.matchAll(names), ([, name = '']) => name))];
}

function namesSet(node: Site['node'], text: string, [name, ...args]: Word[]): string[] {
  if (node.type === 'For') return [node.name.value];
  if (node.type !== 'Command') return node.type === 'ArithmeticCommand' ? namesRead(node, text) : [];
  const values = args.map(({ value }) => value);
  if (/^(read|mapfile|readarray|getopts)$/.test(name?.value ?? '')) return values.filter(value => NAME.test(value));
  if (name?.value === 'printf' && values[0] === '-v') return values.slice(1, 2).filter(value => NAME.test(value));
  return (name ? node.args : node.prefix).flatMap(part => (part.type === 'Assignment' ? part.name : []));
}

/** A word's value, where it needs nothing but these variables. */
export function expand(word: Word, values: Record<string, string | undefined>): string | undefined {
  const join = (parts: readonly WordPart[]): string | undefined => {
    const texts = parts.map(part => {
      if (part.type === 'DoubleQuoted') return join(part.parts);
      if (part.type === 'SimpleExpansion') return values[part.text.slice(1)];
      if (part.type === 'ParameterExpansion')
        return part.text === `\${${part.parameter}}` ? values[part.parameter] : undefined;
      return 'value' in part ? part.value : undefined;
    });
    return texts.includes(undefined) ? undefined : texts.join('');
  };
  return word.parts ? join(word.parts) : word.value;
}

/** bash prints a command in its own way, so only these are compared. */
const lettersOf = (text: string) => text.replace(/\W/g, '');

/** bash numbers a command by one of its lines, and those in a substitution from the end of the command around it. */
export function siteOf(code: ShellCode, command: string, line: number): Site | undefined {
  const { sites } = code;

  const letters = lettersOf(command);
  const distance = (site: Site) => Math.max(site.line - line, line - site.lastLine, 0);
  const reach = (site: Site) => {
    const outer = site.subshell
      ? sites.find(({ node }) => node.pos <= site.node.pos && site.node.end <= node.end)
      : site;
    return site.subshell ? (outer?.lastLine ?? 0) - (outer?.line ?? 0) + (site.pipeline?.split('\n').length ?? 0) : 0;
  };

  const near = sitesLike(code, command).filter(site => distance(site) <= reach(site));
  const surplus = (site: Site) => Math.abs(lettersOf(site.text).length - letters.length);
  return near.sort((one, other) => surplus(one) - surplus(other) || distance(one) - distance(other))[0];
}

/** bash moves redirections to the end, and prints a substitution or an array anew, without its comments. */
const startOf = memoize(({ node, text }: Site) => {
  const parts = node.type === 'Command' ? [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix] : [];
  const words = parts.flatMap(part => ('text' in part ? part.text : []));
  return lettersOf((words.length > 0 ? words.join(' ') : text).split(/[$<>=]\(|\$'/)[0] ?? '').slice(0, 60);
}, new WeakMap());

/** The sites that bash may have printed as this command. */
export function sitesLike({ sites }: ShellCode, command: string): Site[] {
  const letters = lettersOf(command);
  return command.includes('__hw_') ? [] : sites.filter(site => startsAlike(site, command, letters));
}

function startsAlike(site: Site, command: string, letters: string): boolean {
  if (site.node.type === 'ArithmeticFor') return command.startsWith('((') && lettersOf(site.text).includes(letters);
  const start = startOf(site);
  return start ? letters.startsWith(start) : command.startsWith(site.text.charAt(0));
}
