// Whether a call is nothing but commands with fixed words, which is the only kind that a guardrail approves.
import type { ParsedScript, SyntaxNode, Word } from 'unbash';

/** These change how a program words its output, and not what it does. */
const HARMLESS_VARIABLE = /^(CI|NO_COLOR|FORCE_COLOR|TZ|LANG|LC_ALL)=[\w./-]*$/;
/** Characters that a shell, a parser and a person may each read in their own way. */
const HIDDEN = /[^\n\t -~\u00a1-\u1fff\u3001-\ud7ff]/;

function isFixed({ text, parts = [] }: Word): boolean {
  // A leading wildcard may find a file that is named like an option. Zsh expands a leading =.
  if (text.startsWith('=')) return false;
  return parts.every((part, at) => {
    if (part.type === 'Glob') return part.kind !== 'bracket' && at > 0 && /^[\w./~]/.test(text);
    if (part.type === 'DoubleQuoted') return part.parts.every(({ type }) => type === 'Literal');
    return part.type === 'Literal' || part.type === 'SingleQuoted';
  });
}

function isPlain(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Script':
    case 'AndOr':
      return node.commands.every(isPlain);
    case 'Pipeline':
      return node.prefixes.length === 0 && node.commands.every(isPlain);
    case 'Statement':
      return !node.background && isPlain(node.command);
    case 'Command':
      return node.name !== undefined && [node.name, ...node.prefix, ...node.suffix].every(isPlain);
    case 'Word':
      return isFixed(node);
    case 'Assignment':
      return HARMLESS_VARIABLE.test(node.text);
    case 'Redirect': {
      const target = node.target?.text ?? '';
      if (node.descriptor?.type === 'FileDescriptorVariable') return false;
      return target === '/dev/null' || (node.operator === '>&' && /^[12]$/.test(target));
    }
    default:
      return false;
  }
}

export const isPlainBash = (code: string, script: ParsedScript): boolean => !HIDDEN.test(code) && isPlain(script);

/** Our reading of PowerShell is rough, so only what leaves no room for another one counts. */
export function isPlainPowerShell(code: string): boolean {
  const unquoted = code.replace(/(?<=^| )('[\w ./:=-]*'|"[\w ./:=-]*")(?= |$)/g, 'a').replace(/ 2>&1(?= |$)/g, '');
  return unquoted.split(/&&|\|\||[;|\n]/).every(command => /^ *[a-z.][\w ./\\:=~-]*$/i.test(command));
}
