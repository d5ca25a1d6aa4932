import { constant, isOnInput, optionsOf, type Value } from '../value';
import { runAttempt, runThrow } from './attempts';
import { bind, elementOf } from './binding';
import { choose, evaluate } from './expressions';
import { placeIn, type Machine } from './machine';
import type { Scope } from './scope';
import type { Expression, Statement, StatementOf } from './syntax';

/** Runs a loop's body once, or not at all. */
function runLoop(machine: Machine, loop: StatementOf<'loop'>, scope: Scope): void {
  const { flow } = machine;
  const at = placeIn(scope, loop.over);
  const over = evaluate(machine, loop.over, scope);
  const element = loop.target ? elementOf(machine, over, at) : over;
  const outer = { breaks: scope.breaks, continues: scope.continues };
  const body = () => {
    if (loop.target) bind(machine, loop.target, element, scope, true);
    runStatements(machine, loop.body, scope);
    return undefined;
  };
  flow.land(landing => {
    Object.assign(scope, { breaks: landing, continues: landing });
    // Stdin has a line or a chunk for certain.
    if (element.kind === 'stdin') return body();
    return machine.looping(() => flow.perhaps({ kind: 'loop', at, holds: true, onInput: isOnInput(element) }, body));
  });
  Object.assign(scope, outer);
}

/** `main()` with no `sys.exit` around it drops the code that it returns. */
function noteUnusedCode({ flow }: Machine, expression: Expression, result: Value): void {
  const callsMain =
    expression.kind === 'call' && expression.callee.kind === 'name' && expression.callee.name === 'main';
  if (callsMain && flow.running) flow.statusOf(result, 'unused');
}

function runStatement(machine: Machine, statement: Statement, scope: Scope): void {
  const { flow } = machine;
  const of = (expression: Expression) => evaluate(machine, expression, scope);
  switch (statement.kind) {
    case 'expression':
      return noteUnusedCode(machine, statement.expression, of(statement.expression));
    case 'if':
      return void choose(
        machine,
        statement.test,
        scope,
        holds => void runStatements(machine, holds ? statement.then : statement.otherwise, scope),
      );
    case 'loop':
      return runLoop(machine, statement, scope);
    case 'try':
      return runAttempt(machine, statement, scope);
    case 'block':
      if (!statement.breakable) return runStatements(machine, statement.body, scope.inner());
      return void flow.land(breaks => void runStatements(machine, statement.body, scope.inner({ breaks })));
    case 'return':
      return flow.jump(scope.returns, statement.value ? of(statement.value) : constant(null));
    case 'throw':
      return runThrow(machine, statement, scope);
    case 'break':
      return flow.jump(scope.breaks);
    case 'continue':
      return flow.jump(scope.continues);
    case 'global':
      return statement.names.forEach(name => scope.outerNames.add(name));
    case 'import-all':
      for (const module of optionsOf(of(statement.module)))
        if (module.kind === 'object')
          for (const [name, { value }] of module.entries) if (!scope.cells.has(name)) scope.own(name).value = value;
  }
}

export function runStatements(machine: Machine, statements: readonly Statement[], scope: Scope): void {
  for (const statement of statements) {
    if (!machine.flow.running) return;
    machine.flow.count();
    runStatement(machine, statement, scope);
  }
}
