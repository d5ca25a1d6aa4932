import { inspect } from 'node:util';
import { version } from '../../package.json';
import { BadInput } from '../core/dry-run/payload';
import { own } from '../core/spec/shape';
import { Misuse, type Command } from './command';
import { printError, printLines } from './output';

function help(commands: Command[]): string[] {
  return [
    'Usage: hookwright <command> [-C <project folder>] [--json]',
    ...commands.flatMap(({ usage, summary, help }) => [
      '',
      `  ${usage}`,
      ...[summary, ...help].map(line => `      ${line}`),
    ]),
    '',
    'Exit codes: 0 fine, 1 errors found or cases failed, 2 misuse.',
  ];
}

async function main(commands: Record<string, Command>, args: string[]): Promise<number> {
  // -C and --json may come before the command, as with git.
  const position = args.findIndex((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-C');
  const name = args[position];
  const command = own(commands, name ?? '');
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    printLines(help(command ? [command] : Object.values(commands)));
    return 0;
  }
  if (!name && args.includes('--version')) {
    printLines([version]);
    return 0;
  }
  if (!command)
    throw new Misuse(
      `${name ? `"${name}" is not a command` : 'Name a command'}: use ${Object.keys(commands).join(', ')}.`,
    );
  return command.run(args.toSpliced(position, 1));
}

/** Runs the command that the process's arguments name. */
export function dispatch(commands: Record<string, Command>): void {
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  main(commands, process.argv.slice(2)).then(
    code => (process.exitCode = code),
    (error: unknown) => {
      const expected = error instanceof Misuse || error instanceof BadInput;
      const advice = error instanceof Misuse ? '\nSee hookwright --help.' : '';
      printError(expected ? error.message + advice : inspect(error));
      process.exitCode = 2;
    },
  );
}
