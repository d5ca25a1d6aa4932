import { forEachChild, parse, type Command, type SyntaxNode, type Word } from 'unbash';
import { memoByText } from '../../memo';
import type { Span } from '../tree';
import { shellParseWork } from './parse-work';

/** The commands that a shell runs itself, with no program on PATH. */
export const BUILTINS = new Set(
  `. : [ alias bg break builtin cd command continue declare disown echo eval exec exit export false fg getopts hash jobs
  kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test time trap true
  type typeset ulimit umask unalias unset wait`.split(/\s+/),
);

export interface ShellCall {
  /** The program and its arguments. */
  words: Word[];
  /** It may not be reached, or its failure is handled: after a test, beside `||`, in `if`, `case` or a function. */
  guarded: boolean;
  /** The subshells that it runs in, outermost first. */
  subshells: SyntaxNode[];
}

export interface Variable extends Span {
  name: string;
  /** Its value is split at spaces here. */
  splits: boolean;
}

/** What the rules need to know of shell text, in the order written. */
export interface CommandLine {
  calls: ShellCall[];
  variables: Variable[];
  /** The variables and functions that it defines itself. */
  defined: Set<string>;
  /** Every node, for rules on syntax. */
  nodes: SyntaxNode[];
  parents: Map<SyntaxNode, SyntaxNode>;
  error?: { message: string; pos: number };
}

const LONGEST = 256 * 1024;
const CONDITIONAL = ['If', 'Case', 'While', 'Function'];
const SUBSHELLS = ['Subshell', 'CommandExpansion', 'ProcessSubstitution'];
const NO_SPLITTING = [
  'DoubleQuoted',
  'Assignment',
  'TestCommand',
  'HereDoc',
  'HereString',
  'Redirect',
  'ArithmeticExpansion',
];

export const spanOf = ({ pos, end }: { pos: number; end: number }): Span => ({ start: pos, end });

export const readCommandLine = memoByText((text): CommandLine => {
  const line: CommandLine = { calls: [], variables: [], defined: new Set(), nodes: [], parents: new Map() };
  if (text.length > LONGEST || shellParseWork(text).tooComplex) return line;
  /** Whatever follows a test, such as [ -f x ] || exit 0, may depend on it. */
  let tested = false;

  function visit(node: SyntaxNode, guarded: boolean, splits: boolean): void {
    line.nodes.push(node);
    if (node.type === 'Script') line.error ??= node.errors?.[0];
    if (node.type === 'Command') addCall(node, guarded);
    if (node.type === 'TestCommand') tested = true;
    if (node.type === 'Assignment') line.defined.add(node.name);
    if (node.type === 'Function' || node.type === 'For') line.defined.add(node.name.value);
    if (node.type === 'SimpleExpansion') line.variables.push({ ...spanOf(node), name: node.text.slice(1), splits });
    if (node.type === 'ParameterExpansion') line.variables.push({ ...spanOf(node), name: node.parameter, splits });
    const innerSplits = node.type === 'Script' || (splits && !NO_SPLITTING.includes(node.type));
    forEachChild(node, inner => {
      line.parents.set(inner, node);
      const inList = node.type === 'AndOr' && node.operators.includes('||');
      visit(
        inner,
        guarded || inList || CONDITIONAL.includes(node.type),
        innerSplits && !(node.type === 'Case' && inner.type === 'Word'),
      );
    });
  }

  function subshellsAround(node: SyntaxNode): SyntaxNode[] {
    const parent = line.parents.get(node);
    if (!parent) return [];
    const isStage = parent.type === 'Pipeline' && parent.commands.length > 1;
    return [...subshellsAround(parent), ...(isStage || SUBSHELLS.includes(parent.type) ? [node] : [])];
  }

  function addCall(command: Command, guarded: boolean): void {
    const { name, args } = command;
    if (!name) return;
    const words = [name, ...args.filter(arg => arg.type === 'Word')];
    const testedBefore = tested;
    tested ||= TESTS.includes(name.value) && (name.value !== 'command' || words[1]?.value === '-v');
    line.calls.push({ words, guarded: guarded || testedBefore, subshells: subshellsAround(command) });
    if (name.value === 'read') for (const word of words) line.defined.add(word.value);
  }

  try {
    visit(parse(text), false, true);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return line;
});

const TESTS = ['[', 'test', 'command', 'which', 'type', 'hash'];
