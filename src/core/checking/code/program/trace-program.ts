import type { Unit } from '../place';
import type { Process } from '../process';
import { UNKNOWN } from '../value';
import { evaluate } from './expressions';
import { JAVASCRIPT } from './javascript';
import { Runtime } from './runtime';
import { runModule } from './modules';
import { PYTHON } from './python';
import { runStatements } from './statements';

/** Traces a Python, JavaScript or TypeScript program to its exit. */
export function traceProgram(unit: Unit, process: Process): void {
  const runtime: Runtime = new Runtime(process, unit.language === 'python' ? PYTHON : JAVASCRIPT, {
    evaluate: (expression, scope) => evaluate(runtime, expression, scope),
    run: (statements, scope) => runStatements(runtime, statements, scope),
  });
  // What the program does to its streams ends with it.
  const wasRead = process.trace.withStreams({}, () => {
    const scope = runModule(runtime, unit, true);
    for (const listener of runtime.waiting) listener();
    return scope;
  });
  runtime.flow.exit(wasRead ? runtime.exitCode.value : UNKNOWN);
}
