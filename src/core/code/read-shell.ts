import type { Command, SyntaxNode } from 'unbash';
import { memoByText } from '../memo';
import { readCommandLine, spanOf, type CommandLine } from '../shell/command-line';
import { jqFilter, payloadReads } from './jq-reads';
import { MOST_OF_A_KIND, type Exit, type ObjectLiteral, type Reading } from './reading';
import { objectAt, tokenize } from './tokens';

function ancestry({ parents }: CommandLine, node: SyntaxNode): SyntaxNode[] {
  const chain: SyntaxNode[] = [];
  for (let above = parents.get(node); above; above = parents.get(above)) chain.push(above);
  return chain;
}

function exitOf(line: CommandLine, command: Command, text: string): Exit | [] {
  const [code] = command.args;
  const above = ancestry(line, command);
  // In a subshell, exit ends only that subshell.
  const isInner = above.some(({ type }) => type === 'CommandExpansion' || type === 'Subshell');
  if (command.name?.value !== 'exit' || !code || !/^\d+$/.test(code.text) || isInner) return [];
  const branch = above.find(
    node => /^(If|Elif|Case|Function)$/.test(node.type) || (node.type === 'AndOr' && node.pos < command.pos),
  );
  const block = above.find(({ type }) => type === 'CompoundList' || type === 'AndOr') ?? command;
  const test = branch && 'clause' in branch ? branch.clause : branch?.type === 'AndOr' ? branch.commands[0] : undefined;
  return {
    ...spanOf(code),
    code: Number(code.text),
    said: text.slice(Math.max(block.pos, command.pos - 600), command.pos),
    condition: test ? text.slice(test.pos, test.end) : branch?.type === 'Case' ? 'case' : '',
  };
}

function reachesStdout(line: CommandLine, command: Command): boolean {
  return [command, ...ancestry(line, command)].every((node, index, chain) => {
    if (node.type === 'Pipeline') return node.commands.at(-1) === chain[index - 1];
    const redirects = node.type === 'Command' || node.type === 'Redirected' ? node.redirects : [];
    const diverted = redirects.some(
      ({ operator, descriptor }) =>
        operator.includes('>') && !(descriptor?.type === 'FileDescriptor' && descriptor.value === 2),
    );
    return !diverted && node.type !== 'CommandExpansion' && node.type !== 'ProcessSubstitution';
  });
}

function answerOf(line: CommandLine, command: Command): ObjectLiteral | [] {
  const { name, args, redirects } = command;
  const printed =
    name?.value === 'jq'
      ? jqFilter(command).filter
      : name?.value === 'cat'
        ? redirects.find(redirect => redirect.type === 'HereDoc')?.body
        : /^(echo|printf)$/.test(name?.value ?? '') && args.find(({ text }) => /^["']\{/.test(text));
  if (!printed || !reachesStdout(line, command)) return [];
  // Every replacement keeps the length, so that offsets stay true.
  const unquoted = printed.text.startsWith('"') ? printed.text.replaceAll('\\"', ' "') : printed.text;
  const json = printed.type === 'HereDocBody' ? unquoted : ` ${unquoted.slice(1, -1)}`;
  const tokens = tokenize(json, 'json', printed.pos);
  const [object, end] = (tokens[0]?.text === '{' && objectAt(tokens, 0)) || [];
  // After the object, a jq filter may go on to change it.
  return object && (name?.value !== 'jq' || end === tokens.length - 1) ? object : [];
}

export const readShell = memoByText((text): Reading => {
  const line = readCommandLine(text);
  const commands = line.error ? [] : line.nodes.filter(node => node.type === 'Command');
  const runsOtherCode = ({ name }: Command) =>
    /^(source|\.|exec|eval|python[\d.]*|node|(ba)?sh)$|\/|^"?\$/.test(name?.text ?? '');
  return {
    exits: commands.flatMap(command => exitOf(line, command, text)).slice(0, MOST_OF_A_KIND),
    answers: commands.flatMap(command => answerOf(line, command)).slice(0, MOST_OF_A_KIND),
    reads: payloadReads(line, commands),
    delegates: commands.some(runsOtherCode),
    live: text.replace(/^[ \t]*#.*/gm, ''),
  };
});
