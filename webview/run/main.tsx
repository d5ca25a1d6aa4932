import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { eventNamed } from '../../src/core/spec/events';
import type { ToRunView } from '../../src/protocol/run-view';
import { RunFailure } from '../controls/run-failure';
import { useLastMessage } from '../host';
import { ConfirmedVerdict } from './confirmation';
import { Handlers } from './handlers';
import { InputForm } from './input-form';
import { send } from './send';
import { Consequences, Verdict } from './verdict';
import { StopVerification } from './verification';
import '../controls/page.css';
import './run.css';

/** Enter runs again, unless the focus is on something that Enter already operates. */
function runOnEnter(event: KeyboardEvent) {
  const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey || event.isComposing);
  if (event.key !== 'Enter' || !plain || (event.target as Element).closest('button, summary, .answer')) return;
  event.preventDefault();
  send({ type: 'run' });
}

function RunView() {
  const message = useLastMessage<ToRunView>();
  useEffect(() => document.addEventListener('keydown', runOnEnter), []);
  if (!message) return null;
  const { session, state } = message;
  const { report, problem, verification } = state;
  const confirmation = problem || state.stale ? undefined : state.confirmation;
  const overruled = !!confirmation && 'agrees' in confirmation && confirmation.agrees === false;
  return (
    <main key={session}>
      <header>
        <h1>{state.event}</h1>
        <span class="subject">{state.subject}</span>
        <p class="muted">{eventNamed(state.event)?.summary}. Hooks really run; the sample itself is never acted on.</p>
      </header>
      <InputForm state={state} />
      <div aria-live="polite" aria-busy={state.running} class={state.running ? 'result busy' : 'result'}>
        {overruled && (
          <>
            <ConfirmedVerdict confirmation={confirmation} />
            <p class="muted overruling">The dry run said:</p>
          </>
        )}
        {problem ? (
          <RunFailure {...problem} onManageTrust={() => send({ type: 'manageTrust' })} />
        ) : verification && report ? (
          <StopVerification verification={verification} caveats={report.verdict.caveats} state={state} />
        ) : (
          report && <Verdict report={report} state={state} />
        )}
        {confirmation && !overruled && <ConfirmedVerdict confirmation={confirmation} />}
      </div>
      {report && !problem && (
        <div class={state.running || state.stale || overruled ? 'result busy' : 'result'}>
          {verification && <p class="muted">{verification.passes[verification.telling]?.label}, in detail:</p>}
          <Consequences report={report} />
          <Handlers handlers={report.handlers} state={state} />
        </div>
      )}
    </main>
  );
}

render(<RunView />, document.body);
