import { inspect } from 'node:util';
import { version } from '../../package.json';
import { BadInput } from '../core/dry-run/payload';
import { own } from '../core/spec/shape';
import { ClaudeFailed } from '../node/run/gate';
import { add } from './add';
import { check } from './check';
import { checkAfterEdit } from './check-edit';
import { Misuse, type Command } from './command';
import { list } from './list';
import { log } from './log';
import { printError, printLines } from './output';
import { probe } from './probe';
import { run } from './run';
import { setupClaude } from './setup-claude';
import { test } from './test';
import { why } from './why';

const COMMANDS: Record<string, Command> = {
  list,
  run,
  check,
  log,
  why,
  test,
  probe,
  add,
  'setup-claude': setupClaude,
  'check-edit': checkAfterEdit,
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
  const command = own(COMMANDS, name ?? '');
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    printLines(help(command ? [command] : Object.values(COMMANDS)));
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
  if (error instanceof Misuse) printError(`${error.message}\nSee hookwright --help.`);
  else printError(error instanceof BadInput || error instanceof ClaudeFailed ? error.message : inspect(error));
  return 2;
}

const finished = main(process.argv.slice(2))
  .catch(fail)
  .then(code => (process.exitCode = code));
// A reader such as `head` may leave early. The command still finishes, so that its exit code is true.
process.stdout.on('error', () => void finished.then(code => process.exit(code)));
