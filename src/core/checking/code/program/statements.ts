import { constant, isOnInput, optionsOf } from '../value';
import { runAttempt, runThrow } from './attempts';
import { bind, elementOf } from './binding';
import { evaluateCall } from './calls';
import { choose, evaluate } from './expressions';
import { placeIn, type Runtime } from './runtime';
import type { LexicalScope } from './scope';
import type { Expression, Statement, StatementOf } from './syntax';

/** Runs a loop's body once, or not at all. */
function runLoop(runtime: Runtime, loop: StatementOf<'loop'>, scope: LexicalScope): void {
  const { flow } = runtime;
  const at = placeIn(scope, loop.over);
  const over = evaluate(runtime, loop.over, scope);
  const element = loop.target ? elementOf(runtime, over, at) : over;
  const outer = { breaks: scope.breaks, continues: scope.continues };
  const body = () => {
    if (loop.target) bind(runtime, loop.target, element, scope, true);
    runStatements(runtime, loop.body, scope);
    return undefined;
  };
  flow.land(landing => {
    Object.assign(scope, { breaks: landing, continues: landing });
    // Stdin has a line or a chunk for certain.
    if (element.kind === 'stdin') return body();
    return runtime.looping(() => flow.perhaps({ kind: 'loop', at, holds: true, onInput: isOnInput(element) }, body));
  });
  Object.assign(scope, outer);
}

function runExpression(runtime: Runtime, expression: Expression, scope: LexicalScope): void {
  if (expression.kind !== 'call') return void evaluate(runtime, expression, scope);
  const result = evaluateCall(runtime, expression, scope, true);
  // `main()` with no `sys.exit` around it drops the code that it returns.
  const callsMain = expression.callee.kind === 'name' && expression.callee.name === 'main';
  if (callsMain && runtime.flow.running) runtime.flow.statusOf(result, 'unused');
}

function runStatement(runtime: Runtime, statement: Statement, scope: LexicalScope): void {
  const { flow } = runtime;
  const of = (expression: Expression) => evaluate(runtime, expression, scope);
  switch (statement.kind) {
    case 'expression':
      return runExpression(runtime, statement.expression, scope);
    case 'if':
      return void choose(
        runtime,
        statement.test,
        scope,
        holds => void runStatements(runtime, holds ? statement.then : statement.otherwise, scope),
      );
    case 'loop':
      return runLoop(runtime, statement, scope);
    case 'try':
      return runAttempt(runtime, statement, scope);
    case 'block':
      if (!statement.breakable) return runStatements(runtime, statement.body, scope.inner());
      return void flow.land(breaks => void runStatements(runtime, statement.body, scope.inner({ breaks })));
    case 'return':
      return flow.jump(scope.returns, statement.value ? of(statement.value) : constant(null));
    case 'throw':
      return runThrow(runtime, statement, scope);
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

export function runStatements(runtime: Runtime, statements: readonly Statement[], scope: LexicalScope): void {
  for (const statement of statements) {
    if (!runtime.flow.running) return;
    runtime.flow.count();
    runStatement(runtime, statement, scope);
  }
}
