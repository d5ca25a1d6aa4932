import type { Command, SyntaxNode, Word } from 'unbash';
import type { CommandLine } from '../shell/command-line';
import { MOST_OF_A_KIND, type PayloadRead } from './reading';

/** The filter of a jq call, and whether it is applied to stdin as it comes. */
export function jqFilter({ args }: Command): { filter?: Word; onStdin: boolean } {
  const words = args.filter(arg => arg.type === 'Word');
  const takesTwo = (index: number) => /^--(arg|argjson|slurpfile|rawfile)$/.test(words[index]?.value ?? '');
  const own = words.filter((_, index) => !takesTwo(index) && !takesTwo(index - 1) && !takesTwo(index - 2));
  const [filter, ...files] = own.filter(({ value }) => !value.startsWith('-'));
  const plain = own.every(
    ({ value }) => !value.startsWith('-') || /^(-[rcejM]+|--raw-output|--exit-status)$/.test(value),
  );
  return { filter, onStdin: plain && files.length === 0 };
}

/** The variables that hold the payload and nothing else. */
function payloadVariables({ nodes }: CommandLine): Set<string> {
  const assignments = nodes.filter(node => node.type === 'Assignment');
  const isStdin = (text: string) =>
    /^"?\$\((cat( -| \/dev\/stdin)?|< ?\/dev\/stdin)( 2>\/dev\/null)?( \|\| [^)]*)?\)"?$/.test(text);
  const others = new Set(
    assignments.filter(({ value }) => value.type !== 'Word' || !isStdin(value.text)).map(({ name }) => name),
  );
  return new Set(assignments.map(({ name }) => name).filter(name => !others.has(name)));
}

function getsPayload(line: CommandLine, command: Command, variables: Set<string>): boolean {
  const isPayload = (word?: { text: string }) => variables.has(/^"?\$\{?(\w+)\}?"?$/.exec(word?.text ?? '')?.[1] ?? '');
  const input = command.redirects.find(({ operator }) => operator.startsWith('<'));
  if (input) return input.type === 'HereString' && isPayload(input.target);

  const pipeline = line.parents.get(command);
  const feeder = pipeline?.type === 'Pipeline' ? pipeline.commands[pipeline.commands.indexOf(command) - 1] : undefined;
  if (!feeder) return hasHookStdin(line, command);
  if (feeder.type !== 'Command') return false;
  if (feeder.name?.value === 'cat') return feeder.suffix.length === 0 && hasHookStdin(line, feeder);
  return /^(echo|printf)$/.test(feeder.name?.value ?? '') && isPayload(feeder.args.at(-1));
}

function hasHookStdin({ parents }: CommandLine, command: SyntaxNode): boolean {
  for (let node = command, above = parents.get(node); above; node = above, above = parents.get(node)) {
    if (above.type === 'Function' || above.type === 'Redirected') return false;
    if (above.type === 'Pipeline' && above.commands[0] !== node) return false;
  }
  return true;
}

/** The payload fields that a shell script asks jq for. */
export function payloadReads(line: CommandLine, commands: readonly Command[]): PayloadRead[] {
  const calls = commands.filter(({ name }) => name?.value === 'jq').slice(0, MOST_OF_A_KIND);
  const variables = calls.length > 0 ? payloadVariables(line) : new Set<string>();
  return calls.flatMap(command => {
    const { filter, onStdin } = jqFilter(command);
    if (!filter || !onStdin || !getsPayload(line, command, variables)) return [];
    const hollow = ` ${filter.text.slice(1)}`.replace(/"(\\.|[^"\\])*"/g, string => ' '.repeat(string.length));
    // After a pipe or inside a function, a dot may stand for something else.
    const [head = ''] = (/^["']/.test(filter.text) ? hollow : filter.text).split(/\||\w\(/);
    const paths = [...head.matchAll(/(?<![\w\])?$.])\.([a-z_]\w*(?:\??\.[a-z_]\w*)*)/gi)];
    return paths.map(({ 1: dotted = '', index }) => {
      const path = dotted.split(/\??\./);
      const start = filter.pos + index + 1;
      return {
        start,
        end: start + (path[0]?.length ?? 0),
        path,
        hasAlternative: paths.length > 1 && /\/\/|\bif\b/.test(head),
      };
    });
  });
}
