// Claude Code puts what a hook wrote to CLAUDE_ENV_FILE before each Bash command. This reads it, and runs none of it.
import { parse, type Command } from 'unbash';
import { quote } from '../../wording';
import type { EnvFile } from '../trace/trace';

const QUOTE_IT = 'Put a value with spaces in quotes.';
const NO_SPACES = 'An assignment takes no spaces around "=".';

function faultOf({ name, prefix, args }: Command): string | undefined {
  const words = args.map(({ text }) => text);
  if (name?.text === 'export') {
    const bad = words.find(word => !/^(?:-\w*$|[A-Za-z_]\w*(?:\+?=|$)|["'$`])/.test(word));
    return bad && `${quote(bad)} is not a variable's name. ${bad.startsWith('=') ? NO_SPACES : QUOTE_IT}`;
  }
  if (!name || /^(?:source|eval|\.)$/.test(name.text)) return undefined;
  if (words[0]?.startsWith('=')) return `it would run ${quote(name.text)} as a command. ${NO_SPACES}`;
  if (prefix.length > 0) return `it would run ${quote(name.text)} as a command. ${QUOTE_IT}`;
  return /^[{[]"|^[\w.-]+=|:$/.test(name.text) ? 'it is no assignment. Write export NAME=value.' : undefined;
}

export function readEnvFile(text: string): EnvFile {
  const { errors = [], commands } = parse(text);
  const faults = [
    ...errors.map(({ pos, message }) => ({ pos, fault: `${message}.` })),
    ...commands.map(({ pos, command }) => ({ pos, fault: command.type === 'Command' && faultOf(command) })),
  ];
  const first = faults.find(({ fault }) => fault);
  if (!first) return { text };
  const line = text.slice(0, first.pos).split('\n').length;
  return { text, problem: `The shell would not accept line ${line}: ${first.fault}` };
}
