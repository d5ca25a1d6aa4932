import type { Unit } from '../place';
import type { Process } from '../process';
import { UNKNOWN } from '../value';
import { evaluate } from './expressions';
import { JAVASCRIPT } from './javascript';
import { Machine } from './machine';
import { runModule } from './modules';
import { PYTHON } from './python';
import { runStatements } from './statements';

/** Traces a Python, JavaScript or TypeScript program to its exit. */
export function traceProgram(unit: Unit, process: Process): void {
  const machine: Machine = new Machine(process, unit.language === 'python' ? PYTHON : JAVASCRIPT, {
    evaluate: (expression, scope) => evaluate(machine, expression, scope),
    run: (statements, scope) => runStatements(machine, statements, scope),
  });
  // What the program does to its streams ends with it.
  const wasRead = process.trace.withStreams({}, () => {
    const scope = runModule(machine, unit, true);
    for (const listener of machine.waiting) listener();
    return scope;
  });
  machine.flow.exit(wasRead ? machine.exitCode.value : UNKNOWN);
}
