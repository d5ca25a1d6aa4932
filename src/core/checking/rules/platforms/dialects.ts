import { basename } from 'pathe';
import type { SyntaxNode, Word } from 'unbash';
import type { CommandLine } from '../../../configuration/commands/command-line';
import { withoutWrappers } from '../../../configuration/commands/program-call';
import { DIALECT_FORMS, NOT_ON_MACOS, type DialectForm } from '../../../spec/platforms';
import type { ShellText } from '../hook-code';

/** A piece of shell code that works on Linux and not on macOS, or the other way round. */
export interface DialectUse {
  node: SyntaxNode;
  dialect: DialectForm['dialect'];
  /** Uses with the same cause have one remedy. */
  cause: string;
  message: string;
  /** The program, where a test for it is a fallback. */
  program?: string;
}

const programOf = ({ name }: DialectForm) => name.split(' ')[0];

function formOf(words: Word[]): DialectForm | undefined {
  const [program, ...args] = words;
  const name = program?.value.replace(/^\/(usr\/)?bin\//, '');
  const written = args.map(({ text }) => ` ${text}`).join('');
  return DIALECT_FORMS.find(form => programOf(form) === name && form.args.test(written));
}

function optionUses({ calls }: CommandLine): DialectUse[] {
  const uses = calls.flatMap(call => {
    const words = withoutWrappers(call.words, word => word?.value);
    const [form, node] = [formOf(words), words[0]];
    return form && node ? { form, node } : [];
  });
  // Code that has both forms of a program chooses between them somehow.
  const forms = [...new Set(uses.map(({ form }) => form))];
  const hasBoth = (form: DialectForm) =>
    forms.some(other => programOf(other) === programOf(form) && other.dialect !== form.dialect);
  return uses
    .filter(({ form }) => !hasBoth(form))
    .map(({ form: { name, dialect, instead }, node }) => ({
      node,
      dialect,
      cause: name,
      message: `${name} ${dialect === 'gnu' ? 'is the GNU form, which fails on macOS' : 'is the BSD form, which fails on Linux'}. ${instead}`,
    }));
}

const programUses = ({ calls, defined }: CommandLine): DialectUse[] =>
  calls.flatMap(({ words: [first, second] }) => {
    const node = first?.value === 'exec' ? second : first;
    const program = basename(node?.value ?? '');
    if (!node || !NOT_ON_MACOS.includes(program) || defined.has(program)) return [];
    const remedy = program === 'timeout' ? 'Set the hook\'s own "timeout", or test' : 'Test';
    const message = `macOS comes without ${program}, so this call fails there. ${remedy} for it with "command -v".`;
    return { node, dialect: 'gnu', cause: program, program, message };
  });

function newerBash(node: SyntaxNode): string | undefined {
  if (node.type === 'ParameterExpansion')
    return /^(CaseModification|Transform)$/.test(node.operation?.type ?? '') ? node.text : undefined;
  if (node.type === 'Pipeline') return node.operators.includes('|&') ? '|&' : undefined;
  if (node.type === 'Redirect') return node.operator === '&>>' ? '&>>' : undefined;
  if (node.type !== 'Command') return undefined;
  const start = [node.name, ...node.args.slice(0, 2)].map(word => word?.text).join(' ');
  return /^(mapfile\b|readarray\b|(declare|local|typeset) -[a-z]*[Aglnu]\w*|shopt -s (globstar|lastpipe|inherit_errexit))/.exec(
    start,
  )?.[0];
}

/** A bash that is found on PATH may be a newer one. */
function runsInSystemBash({ start, text, language, code }: ShellText): boolean {
  const namesIt = (script: string) => /^#! *\/bin\/bash\b/.test(script);
  if (language !== 'bash' || code.reading.live.includes('BASH_VERS')) return false;
  if (start === 'direct') return namesIt(text);
  const starters = code.reading.units.filter(unit => unit.start === 'direct' && unit.language === 'bash');
  if (start === 'included' && starters.length > 0) return starters.every(unit => namesIt(unit.text));
  return /^\/bin\/bash\b/.test(code.handler.command);
}

const bashUses = ({ nodes }: CommandLine): DialectUse[] =>
  nodes.flatMap(node => {
    const what = newerBash(node);
    if (!what) return [];
    const message = `${what} needs bash 4 or later, and /bin/bash on macOS is 3.2. Do without it, or have a newer bash run this.`;
    return { node, dialect: 'gnu', cause: 'bash 4', message };
  });

export const dialectUses = (shell: ShellText, line: CommandLine): DialectUse[] => [
  ...programUses(line),
  ...optionUses(line),
  ...(runsInSystemBash(shell) ? bashUses(line) : []),
];
