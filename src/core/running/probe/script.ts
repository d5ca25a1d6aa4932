import { basename } from 'pathe';
import type { Command, SyntaxNode, Word } from 'unbash';
import { layersOf } from '../../configuration/matching/shell-wrappers';
import { readCommandLine } from '../../configuration/commands/command-line';

/** One command of a script, outside any substitution. */
export interface ScriptCommand {
  node: Command;
  /** The program's name without its folder, behind any wrapper such as `sudo`. */
  program: string;
  name: Word;
  args: Word[];
}

/** A Bash command, read so that it can be written another way. */
export interface Script {
  text: string;
  steps: ScriptCommand[];
  /** It is one command or one pipeline, so whatever is put before it applies to its first step. */
  isPipeline: boolean;
  /** Text added to its last line is more of the same command: it ends in no comment, `&` or here-document. */
  isOpenEnded: boolean;
}

const COMPOUND = ['Script', 'Statement', 'AndOr', 'Pipeline', 'Subshell', 'BraceGroup', 'CompoundList'];

/** Undefined for text that Bash would refuse. */
export function readScript(command: string): Script | undefined {
  const text = command.trim();
  const { nodes, parents, defined, error } = readCommandLine(text);
  const [root] = nodes;
  if (error || root?.type !== 'Script' || !root.commands.length) return undefined;

  const isOutermost = (node: SyntaxNode): boolean => {
    const parent = parents.get(node);
    return !parent || (COMPOUND.includes(parent.type) && isOutermost(parent));
  };
  const commands = nodes.filter(node => node.type === 'Command').filter(isOutermost);
  const steps = commands.flatMap(stepOf).filter(({ program }) => !defined.has(program));
  const only = root.commands.length === 1 ? root.commands[0]?.command : undefined;
  const first = only?.type === 'Pipeline' ? only.commands[0] : only;
  return {
    text,
    steps,
    isPipeline: first?.pos === 0 && first === steps[0]?.node,
    isOpenEnded: root.commands.at(-1)?.command.end === text.length && !nodes.some(({ type }) => type === 'HereDoc'),
  };
}

function stepOf(node: Command): ScriptCommand[] {
  const words = [node.name, ...node.args].filter(word => word?.type === 'Word');
  const inner = layersOf(words.map(word => word.value)).at(-1) ?? [];
  const tail = words.slice(-inner.length);
  // With `env -S` and its like, the inner command is a single word.
  const [name, ...args] = tail.every((word, index) => word.value === inner[index]) ? tail : words;
  return node.name && name ? [{ node, program: basename(name.value), name, args }] : [];
}

/** The word's value, unless it depends on a variable, a pattern or another command. A leading `~` stays. */
export function literalOf({ parts = [], value }: Word): string | undefined {
  const flat = parts.flatMap(part => (part.type === 'DoubleQuoted' ? [...part.parts] : [part]));
  return flat.every(({ type }) => type === 'Literal' || type === 'SingleQuoted') ? value : undefined;
}

export interface ScriptEdit {
  pos: number;
  end: number;
  text: string;
}

export const replace = ({ pos, end }: { pos: number; end: number }, text: string): ScriptEdit => ({ pos, end, text });
export const insertAt = (pos: number, text: string): ScriptEdit => ({ pos, end: pos, text });

/** Writes the step's arguments anew, unless a redirection stands among them. */
export function withArgs({ node, name, args }: ScriptCommand, texts: string[]): ScriptEdit[] {
  const end = args.at(-1)?.end ?? name.end;
  const isInterrupted = node.suffix.some(item => item.type !== 'Word' && item.pos < end);
  return isInterrupted ? [] : [{ pos: name.end, end, text: texts.map(text => ` ${text}`).join('') }];
}

/** Changes one step without changing what it does. Its edits come in the order of the text. */
export type Respelling = (step: ScriptCommand) => ScriptEdit[];

/** Every step is respelled at once, since it is not known which of them the guard objects to. */
export function respelled({ text, steps }: Script, respelling: Respelling): string {
  const edits = steps.flatMap(respelling);
  return edits.reduceRight((result, edit) => result.slice(0, edit.pos) + edit.text + result.slice(edit.end), text);
}
