import type { Place, Unit } from '../place';
import { emptyObject, UNKNOWN, type Value } from '../value';
import { parseProgram } from './parse-program';
import { LexicalScope, placeIn, type Runtime } from './runtime';

/** Runs a file's top level. Returns its names, unless it could not be parsed. */
export function runModule(runtime: Runtime, unit: Unit, isMain: boolean): LexicalScope | undefined {
  const { process, dialect, trace, flow } = runtime;
  const parsed = parseProgram(unit.text, dialect.language, process.loader.facts.parser(dialect.language));
  flow.meter.parsed(unit, parsed);
  const { statements, live, mistake, unknownAt } = parsed;
  const { path } = unit.whole.file;
  const scope = new LexicalScope(unit);
  process.enter(unit, live);
  if (mistake || unknownAt !== undefined) {
    // What the shell puts into inline code is not known, and the grammar in use has no JSX.
    const isCertain = mistake && !unit.whole.inexact && !path?.endsWith('sx');
    const line = unit.text.slice(0, mistake?.start ?? unknownAt).split('\n').length;
    if (isCertain) trace.doesNotParse(placeIn(scope, mistake), mistake.message);
    else trace.couldNotRead(path ?? unit.text, `Hookwright does not know the syntax on line ${line}`);
    trace.mayPrint(unit.whole);
    return undefined;
  }
  for (const [name, value] of Object.entries(dialect.globals(path, isMain))) scope.own(name).value = value;
  flow.land(returns => {
    scope.returns = returns;
    const last = statements.at(-1);
    const result = unit.printsResult && last?.kind === 'expression' ? last.expression : undefined;
    runtime.steps.run(result ? statements.slice(0, -1) : statements, scope);
    if (result) trace.print('stdout', runtime.steps.evaluate(result, scope), placeIn(scope, result));
    return undefined;
  });
  return scope;
}

/** A module's names, as an object. */
export function namesOf({ cells }: LexicalScope): Value {
  return { ...emptyObject(), open: true, entries: new Map([...cells].map(([name, { value }]) => [name, { value }])) };
}

/** Loads a file once for the process. `exported` gives what an import of it gets. */
export function loadModule(runtime: Runtime, path: string, at: Place, exported: (scope: LexicalScope) => Value): Value {
  const { modules, process, dialect } = runtime;
  const known = modules.get(path);
  if (known) return known;
  modules.set(path, UNKNOWN);
  const unit = process.loader.load(path, 'included', at, dialect.language);
  const scope = unit && runModule(runtime, unit, false);
  const module = scope ? exported(scope) : UNKNOWN;
  modules.set(path, module);
  return module;
}
