import { exitsIn, type Arm } from '../flow';
import { textAt, type Unit } from '../place';
import type { Process } from '../process';
import { constant, isOnInput, optionsOf, UNKNOWN } from '../value';
import { evaluateCall } from './calls';
import { choose, evaluate } from './expressions';
import { JAVASCRIPT } from './javascript';
import { bind, elementOf } from './members';
import { runModule } from './modules';
import { PYTHON } from './python';
import { placeIn, Runtime, type LexicalScope } from './runtime';
import type { CatchClause, Expression, Statement, StatementOf } from './syntax';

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

function runStatements(runtime: Runtime, statements: readonly Statement[], scope: LexicalScope): void {
  for (const statement of statements) {
    if (!runtime.flow.running) return;
    runtime.flow.count();
    runStatement(runtime, statement, scope);
  }
}

const EXIT_CALL = /^(sys\.|os\._)?exit\(/;

/** The Python handler that swallows the exception by which `sys.exit` works, if one does. */
function catchAll(handlers: readonly CatchClause[]): CatchClause | undefined {
  const handler = handlers.find(
    ({ catches }) => catches === '' || /\b(BaseException|SystemExit)\b/.test(catches ?? ''),
  );
  const mayPassOn = handler?.body.some(({ kind }) => kind === 'throw' || kind === 'if');
  const looksAtCode = handler?.name && handler.catches?.includes('SystemExit');
  return mayPassOn || looksAtCode ? undefined : handler;
}

const endsInExit = (body: readonly Statement[], scope: LexicalScope) =>
  body.some(last => EXIT_CALL.test(textAt(placeIn(scope, last))));

const MAY_CATCH_ELSEWHERE = /\.(catch|then)\(|uncaughtException|unhandledRejection|excepthook|contextmanager|__exit__/;

/** An error that surely nothing catches goes to stderr, with exit 1. Where any other leads is not followed. */
function runThrow({ flow, trace, steps }: Runtime, statement: StatementOf<'throw'>, scope: LexicalScope): void {
  const { value } = statement;
  const [text] = value?.kind === 'call' ? value.args : [];
  if (value) steps.evaluate(value, scope);
  const isWrittenOut = text?.kind === 'text' || text?.kind === 'template';
  const { delegates, live } = trace.reading;
  const mayBeCaught = trace.expectsFailure || delegates || MAY_CATCH_ELSEWHERE.test(live);
  if (!isWrittenOut || mayBeCaught) return flow.abandon();
  const at = placeIn(scope, statement);
  trace.print('stderr', steps.evaluate(text, scope), at);
  flow.exit(constant(1, at));
}

/** Runs a `try`. Any handler may be reached, from the state in which the block began. */
function runAttempt(runtime: Runtime, statement: StatementOf<'try'>, scope: LexicalScope): void {
  const { body, unguarded = [], handlers, last } = statement;
  const { flow, steps } = runtime;
  const swallowing = catchAll(handlers);
  const runBody = () =>
    handlers.length > 0 ? runtime.trace.expectingFailure(() => steps.run(body, scope)) : steps.run(body, scope);
  let swallowed = UNKNOWN;

  const handle = (handler: CatchClause): Arm => ({
    condition: { kind: 'error', at: placeIn(scope, handler), holds: true, onInput: false },
    run() {
      const before = flow.exits.length;
      if (handler.name) bind(runtime, handler.name, UNKNOWN, scope, true);
      steps.run(handler.body, scope);
      // A handler that exits 2 itself blocks all the same.
      const blocks = handler === swallowing && flow.exits.slice(before).some(({ code }) => code === 2);
      if (blocks) for (const exit of exitsIn(swallowed)) exit.handled = true;
      return undefined;
    },
  });
  const attempt = () => {
    if (swallowing) swallowed = flow.catchExits(runBody, 'catch-all');
    else runBody();
    steps.run(unguarded, scope);
    return undefined;
  };
  const whole = () => void (handlers.length > 0 ? flow.branch([{ run: attempt }, ...handlers.map(handle)]) : attempt());

  if (runtime.isPython && endsInExit(last, scope)) flow.catchExits(whole, 'later-exit');
  else whole();
  steps.run(last, scope);
}
