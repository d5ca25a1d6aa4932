import { render } from 'preact';
import { useEffect } from 'preact/hooks';
import { eventNamed } from '../../src/core/spec/events';
import type { RunState, ToRunView, Verification } from '../../src/protocol/run-view';
import { Link, type Look } from '../controls/buttons';
import { Fact } from '../controls/facts';
import { RunFailure, VerdictBox } from '../controls/verdict-box';
import { useLastMessage } from '../host';
import { ConfirmedVerdict, ConfirmLink } from './confirmation';
import { Handlers } from './handlers';
import { InputForm } from './input-form';
import { send } from './send';
import { Explanation, TraceLink } from './trace';
import { Caveats, Consequences, lookOfVerdict, Reasons, Verdict } from './verdict';
import '../controls/page.css';
import './run.css';

const LOOKS: Record<Verification['behaviour'], Look> = {
  stops: ['pass', 'ok'],
  'blocks-once': ['pass', 'ok'],
  'blocks-few': ['pass', 'ok'],
  loops: ['sync', 'error'],
  fails: ['warning', 'warning'],
  unknown: ['question', 'info'],
};

interface Props {
  verification: Verification;
  caveats: string[];
  state: RunState;
}

function StopVerification({ verification: { behaviour, sentence, details, passes }, caveats, state }: Props) {
  return (
    <VerdictBox look={LOOKS[behaviour]} stale={state.stale} data-kind={behaviour} aria-label="Verification">
      <h2>{sentence}</h2>
      {state.stale && !state.running && (
        <p class="stale">
          {state.stale} <Link onClick={() => send({ type: 'verify' })}>Verify again</Link>
        </p>
      )}
      {details && <p>{details.join(' ')}</p>}
      <dl class="facts">
        {passes.map(({ label, report: { verdict } }) => (
          <Fact label={label}>
            {verdict.sentence}
            <Reasons reasons={verdict.reasons} />
          </Fact>
        ))}
      </dl>
      <Caveats caveats={caveats} state={state} />
      <p class="actions">
        <TraceLink state={state} />
        <ConfirmLink state={state} />
      </p>
    </VerdictBox>
  );
}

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
  const [, tone] = verification ? LOOKS[verification.behaviour] : report ? lookOfVerdict(report, state) : [];
  const confirmed = confirmation && (
    <ConfirmedVerdict confirmation={confirmation} confirmsFault={tone === 'warning' || tone === 'error'} />
  );
  return (
    <main key={session}>
      <header>
        <h1>{state.event}</h1>
        <span class="subject">{state.label}</span>
        <p class="muted">{eventNamed(state.event)?.summary}. Hooks really run; the sample itself is never acted on.</p>
      </header>
      <InputForm state={state} />
      <div aria-live="polite" aria-busy={state.running} class={state.running ? 'result busy' : 'result'}>
        {overruled && (
          <>
            {confirmed}
            <p class="muted overruling">The dry run said:</p>
          </>
        )}
        {problem ? (
          <RunFailure {...problem} />
        ) : verification && report ? (
          <StopVerification verification={verification} caveats={report.verdict.caveats} state={state} />
        ) : (
          report && <Verdict report={report} state={state} />
        )}
        {!overruled && confirmed}
      </div>
      {report && !problem && (
        <div class={state.running || state.stale || overruled ? 'result busy' : 'result'}>
          {verification && <p class="muted">{verification.passes[verification.telling]?.label}, in detail:</p>}
          <Explanation handlers={report.handlers} />
          <Consequences report={report} state={state} />
          <Handlers handlers={report.handlers} state={state} />
        </div>
      )}
    </main>
  );
}

render(<RunView />, document.body);
