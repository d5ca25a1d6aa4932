import type { Statement, SyntaxNode } from 'unbash';
import { markHandled } from '../flow';
import type { Unit } from '../place';
import type { Process } from '../process';
import { constant, literal, UNKNOWN, type Value } from '../value';
import { runCommand } from './command';
import { runAndOr, runArithmetic, runCase, runIf, runLoop, runPipeline, unlessFailed } from './compounds';
import { redirected } from './redirects';
import { argsCell, OK, runUnit, Shell } from './shell';
import { testExpression } from './tests';

function runStatements(shell: Shell, statements: readonly Statement[]): Value {
  const { flow, trace } = shell;
  let status: Value = OK;
  for (const { command, background } of statements) {
    if (!flow.running) break;
    flow.count();
    if (background) {
      const run = () => shell.subshell(() => shell.run(command));
      markHandled(trace.withStreams({ stdin: { given: literal('') } }, run));
    }
    status = background ? OK : shell.run(command);
    flow.cells.set(shell.status, status);
  }
  return status;
}

/** The work of any other node grows with its length. */
const HOLDS_COMMANDS = ['Script', 'CompoundList', 'BraceGroup', 'Subshell', 'Pipeline', 'AndOr', 'If', 'Function'];

/** Traces a node, and returns its status. */
function run(shell: Shell, node: SyntaxNode): Value {
  const { trace } = shell;
  if (!HOLDS_COMMANDS.includes(node.type)) trace.flow.meter.spend((node.end - node.pos) / 8);
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return runStatements(shell, node.commands);
    case 'Command':
      return unlessFailed(shell, node, runCommand(shell, node));
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return runAndOr(shell, node);
    case 'If':
      return settled(shell, runIf(shell, node));
    case 'Case':
      return settled(shell, runCase(shell, node));
    case 'For':
    case 'Select':
    case 'ArithmeticFor':
    case 'While':
      return settled(shell, runLoop(shell, node));
    case 'BraceGroup':
      return run(shell, node.body);
    case 'Subshell':
      return unlessFailed(
        shell,
        node,
        shell.subshell(() => run(shell, node.body), 'subshell'),
      );
    case 'Redirected':
      return trace.withStreams(redirected(shell, node.redirects), () => run(shell, node.command));
    case 'TestCommand':
      return testExpression(shell, node.expression);
    case 'ArithmeticCommand':
      return unlessFailed(shell, node, runArithmetic(shell, node.body, shell.place(node)));
    case 'Function':
      shell.functions.set(node.name.value, { node, unit: shell.frame.unit });
      return OK;
    default:
      return UNKNOWN;
  }
}

/** After a branch, `$?` is no longer the status of one known command. */
function settled(shell: Shell, status: Value): Value {
  shell.unguarded = undefined;
  return status;
}

/** Traces a shell script to its exit. */
export function traceShell(unit: Unit, process: Process): void {
  const shell: Shell = new Shell(process, node => run(shell, node));
  const { trace } = process;
  if (unit.start === 'direct' && /^#!\S+ +-\w*e/.test(unit.text)) shell.options.errexit.value = constant(true);
  // Scripts look at this to start again under bash.
  shell.set('BASH_VERSION', literal(unit.language === 'bash' ? '5' : ''));
  const frame = { unit, args: argsCell(process.args.slice(1), process.argsOpen), ownsScriptArgs: true };
  // What `exec >log` does to the streams ends with the script.
  trace.withStreams({}, () => trace.flow.exit(runUnit(shell, frame)));
}
