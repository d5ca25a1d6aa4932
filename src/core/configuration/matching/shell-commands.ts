import {
  forEachChild,
  type Assignment,
  type Command,
  type ParsedScript,
  type Redirection,
  type Statement,
  type SyntaxNode,
  type Word,
} from 'unbash';
import { TooComplex, UNKNOWN_TEXT, unsplitValue, unquotedWord, type WordContext } from './shell-words';

export interface SimpleCommand {
  /** The program and its arguments, with quotes removed. */
  words: string[];
  /** The assignments and words as they were typed. */
  typed: string[];
}

interface Walk {
  source: string;
  found: SimpleCommand[];
  variables: Map<string, string>;
  /** False where a command may be skipped, so that what it assigns is not known. */
  certain: boolean;
}

/** Every command in a script, or undefined when Claude Code finds the script too complex to follow. */
export function simpleCommands(script: ParsedScript, source: string, home: string): SimpleCommand[] | undefined {
  const walk: Walk = { source, found: [], variables: new Map([['HOME', home]]), certain: true };
  try {
    visit(script, walk);
    return walk.found;
  } catch (error) {
    if (error instanceof TooComplex) return undefined;
    throw error;
  }
}

function visit(node: SyntaxNode, walk: Walk): void {
  const uncertain = { ...walk, certain: false };
  const visitChildren = (inner: Walk) => forEachChild(node, child => visit(child, inner));
  switch (node.type) {
    case 'Script':
      if (node.errors?.length) throw new TooComplex();
      return visitChildren(walk);
    case 'Statement':
      return visit(node.command, node.background ? inSubshell(walk) : walk);
    case 'AndOr':
      return node.commands.forEach((command, index) => {
        const afterAssignments = node.commands.slice(0, index).every(isAssignment);
        visit(command, afterAssignments && !node.operators.includes('||') ? walk : uncertain);
      });
    case 'Pipeline':
      return node.commands.forEach((command, index) => {
        const isTimed = index === 0 && node.prefixes.some(prefix => prefix.type === 'Time');
        if (isTimed && command.type !== 'Command') throw new TooComplex();
        if (isTimed && command.type === 'Command') visitCommand(command, inSubshell(walk), ['time']);
        else visit(command, inSubshell(walk));
      });
    case 'Subshell':
      return visitEnclosed(node.body.commands, node.end, walk);
    case 'CompoundList':
      return visitChildren(walk);
    case 'If':
    case 'Elif':
    case 'While':
      return visitChildren(uncertain);
    case 'For':
      for (const word of node.wordlist ?? []) {
        (word.parts?.[0]?.type === 'CommandExpansion' ? unsplitValue : unquotedWord)(word, contextOf(walk));
      }
      walk.variables.delete(node.name.value);
      return visit(node.body, uncertain);
    case 'TestCommand': {
      for (const word of wordsUnder(node)) unquotedWord(word, contextOf(walk));
      const words = ['[[', walk.source.slice(node.expression.pos, node.expression.end)];
      walk.found.push({ words, typed: [...words, ']]'] });
      return;
    }
    case 'Command':
      return visitCommand(node, walk);
    case 'Coproc':
      if (node.body.type !== 'Command') throw new TooComplex();
      return visitCommand(node.body, walk, ['coproc']);
    default:
      throw new TooComplex();
  }
}

const isAssignment = (node: SyntaxNode) => node.type === 'Command' && !node.name;
const inSubshell = (walk: Walk): Walk => ({ ...walk, variables: new Map(walk.variables) });

function contextOf(walk: Walk): WordContext {
  const substitute = (script: ParsedScript) => {
    if (script.errors?.length) throw new TooComplex();
    visitEnclosed(script.commands, script.end, { ...walk, source: script.source ?? walk.source });
  };
  return { variables: walk.variables, substitute };
}

/** Between parentheses, Claude Code follows `&&`, `|` and new lines, but gives up at `;` and `&`. */
function visitEnclosed(statements: readonly Statement[], end: number, walk: Walk): void {
  const inner = inSubshell(walk);
  statements.forEach((statement, index) => {
    const separator = walk.source.slice(statement.command.end, statements[index + 1]?.pos ?? end);
    if (statement.background || separator.trimStart().startsWith(';')) throw new TooComplex();
    visit(statement, inner);
  });
}

function wordsUnder(node: SyntaxNode): Word[] {
  if (node.type === 'Word') return [node];
  const words: Word[] = [];
  forEachChild(node, child => words.push(...wordsUnder(child)));
  return words;
}

function visitCommand(command: Command, walk: Walk, keywords: string[] = []): void {
  const assignments = command.prefix.filter(item => item.type === 'Assignment');
  for (const redirect of command.redirects) checkRedirect(redirect, command, walk);
  for (const assignment of assignments) assign(assignment, command.name ? inSubshell(walk) : walk);
  if (!command.name) return;

  const written = [command.name, ...command.args];
  const words = written.map(word =>
    word.type === 'Word' ? unquotedWord(word, contextOf(walk)) : `${word.name}=${assign(word, walk)}`,
  );
  const [name = '', ...args] = words;
  const declaresType = ['declare', 'typeset', 'local'].includes(name) && args.some(arg => /^-.*[niaA]/.test(arg));
  if (name.includes(UNKNOWN_TEXT) || declaresType) throw new TooComplex();
  if (name === 'read') for (const variable of args) walk.variables.set(variable, UNKNOWN_TEXT);
  if (name === 'unset') for (const variable of args) walk.variables.delete(variable);

  // A command with a variable or a line break in it is matched by its value alone.
  const typed = [...assignments, ...written].map(word => word.text);
  const isRewritten = typed.some(text => /\$[A-Za-z_]|\n/.test(text));
  walk.found.push({ words: [...keywords, ...words], typed: [...keywords, ...(isRewritten ? words : typed)] });
  if (name === '[') walk.found.push({ words: ['[[', ...args.slice(0, -1)], typed: [] });
}

function assign({ name, value, append, index }: Assignment, walk: Walk): string {
  if (value.type !== 'Word' || index || name === 'IFS') throw new TooComplex();
  const text = unsplitValue(value, contextOf(walk));
  if (text.includes('~')) throw new TooComplex();
  const before = walk.variables.get(name);
  const isKnown = walk.certain && (append || before === undefined || before === text);
  walk.variables.set(name, isKnown ? `${append ? (before ?? '') : ''}${text}` : UNKNOWN_TEXT);
  return text;
}

function checkRedirect(redirect: Redirection, command: Command, walk: Walk): void {
  if (redirect.type === 'HereDoc') {
    const [restOfLine] = walk.source.slice(redirect.delimiter?.end).split('\n', 1);
    if (!redirect.delimiter?.quoted || restOfLine?.trim()) throw new TooComplex();
    return;
  }
  const { target, operator, descriptor } = redirect;
  if (!target) throw new TooComplex();
  const value = unquotedWord(target, contextOf(walk));
  if (redirect.type === 'HereString') return;
  const isUnclear = value.includes(UNKNOWN_TEXT) || target.parts?.some(part => part.type === 'SimpleExpansion');
  const isUnusual = operator === '<>' || value === '-' || descriptor?.type === 'FileDescriptorVariable';
  const isAmongArguments = command.suffix.includes(redirect) && command.args.some(arg => arg.pos > redirect.pos);
  if (isUnclear || isUnusual || isAmongArguments) throw new TooComplex();
}
