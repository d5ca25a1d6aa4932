import { inspect } from 'node:util';
import { version } from '../../package.json';
import { EditRefused } from '../core/configuration/edit/change';
import { ClaudeFailed } from '../core/running/confirm/claude-failed';
import { BadInput } from '../core/running/dry-run/payload';
import { own } from '../core/spec/shape';
import { Misuse, type Command } from './command';
import { printError, printLines } from './output';

/** Each is set up only when it is asked for: `check` has no need of the code that runs hooks. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  list: async () => (await import('./list')).list,
  run: async () => (await import('./run')).run,
  check: async () => (await import('./check')).check,
  log: async () => (await import('./log')).log,
  why: async () => (await import('./why')).why,
  test: async () => (await import('./test')).test,
  probe: async () => (await import('./probe')).probe,
  add: async () => (await import('./add')).add,
  'setup-claude': async () => (await import('./setup-claude')).setupClaude,
  'check-edit': async () => (await import('./check-edit')).checkAfterEdit,
};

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

async function main(args: string[]): Promise<number> {
  // -C and --json may come before the command, as with git.
  const position = args.findIndex((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-C');
  const name = args[position];
  const wanted = name === 'help' ? args[position + 1] : name;
  const command = await own(COMMANDS, wanted ?? '')?.();
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    printLines(help(command ? [command] : await Promise.all(Object.values(COMMANDS).map(load => load()))));
    return 0;
  }
  if (!name && args.includes('--version')) {
    printLines([version]);
    return 0;
  }
  if (!command)
    throw new Misuse(
      `${name ? `"${name}" is not a command` : 'Name a command'}: use ${Object.keys(COMMANDS).join(', ')}.`,
    );
  return command.run(args.toSpliced(position, 1));
}

function fail(error: unknown): number {
  const isExpected = error instanceof BadInput || error instanceof EditRefused || error instanceof ClaudeFailed;
  if (error instanceof Misuse) printError(error.message, 'See hookwright --help.');
  else printError(isExpected ? error.message : inspect(error));
  return 2;
}

const finished = main(process.argv.slice(2))
  .catch(fail)
  .then(code => (process.exitCode = code));
// A reader such as `head` may leave early. The command still finishes, so that its exit code is true.
process.stdout.on('error', () => void finished.then(code => process.exit(code)));
