import type { SyntaxNode } from 'unbash';
import type { Span } from '../tree';
import { readCommandLine, spanOf } from './command-line';

const BASH_BUILTINS = ['source', 'declare', 'typeset', 'let', 'shopt', 'mapfile', 'readarray', 'pushd', 'popd'];

function bashism(node: SyntaxNode): string | undefined {
  switch (node.type) {
    case 'TestCommand':
      return '[[ … ]]';
    case 'HereString':
      return '<<<';
    case 'ProcessSubstitution':
      return `${node.operator}( … )`;
    case 'ArrayValue':
      return 'An array';
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
      return '(( … ))';
    case 'Redirect':
      return node.operator.startsWith('&') ? node.operator : undefined;
    case 'Pipeline':
      return node.operators.includes('|&') ? '|&' : undefined;
    case 'ParameterExpansion':
      return node.index || /^(Replace|Slice|CaseModification)$/.test(node.operation?.type ?? '')
        ? node.text
        : undefined;
    case 'Command': {
      const name = node.name?.value ?? '';
      const has = (text: string) => node.args.some(arg => arg.text === text);
      if (BASH_BUILTINS.includes(name)) return name;
      if (name === 'set' && has('pipefail')) return 'pipefail';
      return (name === '[' || name === 'test') && has('==') ? '== in a test' : undefined;
    }
    default:
      return undefined;
  }
}

/** The first thing in shell text that dash, the /bin/sh of Debian and Ubuntu, does not understand. */
export function firstBashism(text: string): (Span & { what: string }) | undefined {
  for (const node of readCommandLine(text).nodes) {
    const what = bashism(node);
    if (what) return { ...spanOf(node), what };
  }
  return undefined;
}
