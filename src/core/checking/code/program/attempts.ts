import { exitsIn, type Arm } from '../flow';
import { textAt } from '../place';
import { constant, UNKNOWN } from '../value';
import { bind } from './binding';
import { placeIn, type Runtime } from './runtime';
import type { LexicalScope } from './scope';
import type { CatchClause, Statement, StatementOf } from './syntax';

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
export function runThrow({ flow, trace, steps }: Runtime, statement: StatementOf<'throw'>, scope: LexicalScope): void {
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
export function runAttempt(runtime: Runtime, statement: StatementOf<'try'>, scope: LexicalScope): void {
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
