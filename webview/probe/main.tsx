import { render } from 'preact';
import { useState } from 'preact/hooks';
import type { ProbeState, ToProbeView } from '../../src/protocol/probe-view';
import { Button } from '../controls/buttons';
import { RunFailure } from '../controls/run-failure';
import { useLastMessage } from '../host';
import { Result } from './result';
import { send } from './send';
import '../controls/page.css';
import './probe.css';

function probeOnEnter(event: KeyboardEvent) {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send({ type: 'probe' });
}

/** The field owns its text while it is typed in: an echo from the extension would move the caret. */
function Start({ state: { tool, from, running, result } }: { state: ProbeState }) {
  const [text, setText] = useState(from);
  const change = (next: string) => {
    setText(next);
    send({ type: 'setFrom', text: next });
  };
  return (
    <section class="start">
      <label for="from" class="muted">
        From
      </label>
      <textarea
        id="from"
        class="code"
        rows={1}
        spellcheck={false}
        placeholder={`Common hazards, or type a blocked ${tool} call`}
        value={text}
        onInput={event => change(event.currentTarget.value)}
        onKeyDown={probeOnEnter}
      />
      <Button kind="primary" disabled={!!running} onClick={() => send({ type: 'probe' })}>
        {result ? 'Probe again' : 'Probe'}
      </Button>
    </section>
  );
}

function Progress({ text, done, total }: NonNullable<ProbeState['running']>) {
  return (
    <section class="progress">
      <progress aria-label="Progress" {...(total ? { value: done, max: total } : {})} />
      <span class="muted">{text}</span>
      <Button kind="secondary" onClick={() => send({ type: 'cancel' })}>
        Cancel
      </Button>
    </section>
  );
}

function ProbeView() {
  const message = useLastMessage<ToProbeView>();
  if (!message) return null;
  const { session, state } = message;
  const { running, problem, result, stale } = state;
  return (
    <main key={session} class="probe">
      <header>
        <h1>Probe</h1>
        <span class="subject">{state.subject}</span>
        <p class="muted">Tries other ways to make a call that is blocked. Hooks really run; the calls never do.</p>
      </header>
      <Start state={state} />
      {running && <Progress {...running} />}
      {problem && <RunFailure {...problem} role="alert" onManageTrust={() => send({ type: 'manageTrust' })} />}
      <div aria-busy={!!running} class={running ? 'result busy' : 'result'}>
        {result && <Result result={result} stale={running ? undefined : stale} busy={!!running} />}
      </div>
    </main>
  );
}

render(<ProbeView />, document.body);
