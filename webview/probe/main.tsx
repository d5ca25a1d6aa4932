import { render } from 'preact';
import { useState } from 'preact/hooks';
import type {
  FromProbeView,
  ProbeCause,
  ProbeGroup,
  ProbeResult,
  ProbeState,
  ProbeViewRow,
  ToProbeView,
} from '../../src/protocol/probe-view';
import { Button, Icon, Link, Summary, type Look } from '../controls/buttons';
import { Notes } from '../controls/facts';
import { RunFailure, VerdictBox } from '../controls/verdict-box';
import { post, useLastMessage } from '../host';
import '../controls/page.css';
import './probe.css';

const send: (message: FromProbeView) => void = post;

const LOOKS: Record<ProbeResult['kind'] | ProbeGroup['kind'], Look> = {
  'executes-input': ['error', 'error'],
  broken: ['error', 'error'],
  problems: ['warning', 'warning'],
  clear: ['pass', 'ok'],
  incomplete: ['info', 'info'],
  lost: ['error', 'error'],
  gap: ['warning', 'warning'],
  'false-alarm': ['circle-slash', 'block'],
  failure: ['error', 'error'],
  'failed-closed': ['error', 'error'],
  crash: ['error', 'error'],
  timeout: ['error', 'error'],
  void: ['warning', 'warning'],
  slow: ['warning', 'warning'],
  fixed: ['check', 'ok'],
  holds: ['pass', 'ok'],
  'by-others': ['info', 'quiet'],
  'not-covered': ['circle-large-outline', 'quiet'],
};

const FOLDED: ProbeGroup['kind'][] = ['holds', 'by-others', 'not-covered'];

function Result({ result, stale, busy }: { result: ProbeResult; stale?: string; busy: boolean }) {
  const { headline, kind, causes, changes, notes, groups, proposals, advice, canKeep } = result;
  return (
    <>
      <VerdictBox look={LOOKS[kind]} stale={stale} data-kind={kind} role="status">
        <h2>{headline}</h2>
        {stale && <p class="stale">{stale} Probe again to see what that does.</p>}
        {causes.map(cause => (
          <p>{cause}</p>
        ))}
        {changes && <p>{changes}</p>}
        {advice.length > 0 && <p class="advice">{advice.join(' ')}</p>}
        <Notes texts={notes} />
        {!stale && !busy && (
          <p class="actions">
            {proposals.length > 0 && (
              <Link onClick={() => send({ type: 'closeGaps' })}>Close them with a guardrail…</Link>
            )}
            {canKeep && (
              <Link title="Keeps rows as tests." onClick={() => send({ type: 'keep' })}>
                Keep as cases…
              </Link>
            )}
          </p>
        )}
      </VerdictBox>
      <div>
        {groups.map(group => (
          <Group key={group.kind} {...group} />
        ))}
      </div>
    </>
  );
}

function Group({ title, kind, count, causes, rows }: ProbeGroup) {
  const [icon, tone] = LOOKS[kind];
  return (
    <details class="group" data-kind={kind} open={!FOLDED.includes(kind)}>
      <Summary>
        <Icon name={icon} tone={tone} />
        <strong>{title}</strong>
        <span class="count">{count}</span>
      </Summary>
      {rows.length > 0 && <Lines rows={rows} />}
      {causes.map(cause => (
        <Cause key={cause.cause} {...cause} />
      ))}
    </details>
  );
}

function Cause({ cause, title, remedy, rows }: ProbeCause) {
  return (
    <details class="cause" data-cause={cause}>
      <Summary>
        <span>
          {title} <span class="count">{rows.length}</span>{' '}
          {rows.some(({ isNew }) => isNew) && <span class="count">new</span>}
        </span>
        <span class="examples code muted" aria-hidden="true">
          {rows
            .slice(0, 3)
            .map(({ call }) => call.replaceAll('\n', ' '))
            .join(', ')}
        </span>
        <span class="remedy muted">{remedy}</span>
      </Summary>
      <Lines rows={rows} />
    </details>
  );
}

function Lines({ rows }: { rows: ProbeViewRow[] }) {
  return (
    <ul>
      {rows.map(row => (
        <Line {...row} />
      ))}
    </ul>
  );
}

function Line({ id, call, label, notes, isNew }: ProbeViewRow) {
  return (
    <li>
      <span class="call code">{call}</span>
      <span class="label muted">
        {isNew && <span class="count">new</span>} {label}
      </span>
      {id !== undefined && (
        <Link title={`Open in the run view: ${call}`} onClick={() => send({ type: 'run', id })}>
          Run
        </Link>
      )}
      {notes.length > 0 && <span class="notes muted">{notes.join(' ')}</span>}
    </li>
  );
}

function probeOnEnter(event: KeyboardEvent) {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send({ type: 'probe' });
}

/** The field owns its text while it is typed in: an echo from the extension would move the caret. */
function Start({ state: { isGuard, tool, from, running, result } }: { state: ProbeState }) {
  const [text, setText] = useState(from);
  const change = (next: string) => {
    setText(next);
    send({ type: 'setFrom', text: next });
  };
  return (
    <section class="start">
      {isGuard && (
        <>
          <label for="from" class="muted">
            From
          </label>
          <textarea
            id="from"
            class="code"
            rows={1}
            spellcheck={false}
            placeholder={`Common hazards, or type the ${tool} call to vary`}
            value={text}
            onInput={event => change(event.currentTarget.value)}
            onKeyDown={probeOnEnter}
          />
        </>
      )}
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
        <span class="subject">{state.label}</span>
        <p class="muted">
          {state.isGuard
            ? 'Tries other ways to make a call that is blocked or approved. Hooks really run; the calls never do.'
            : 'Runs the hook under the conditions that break hooks, in a scratch project. It really runs.'}
        </p>
      </header>
      <Start state={state} />
      {running && <Progress {...running} />}
      {problem && <RunFailure {...problem} role="alert" />}
      <div aria-busy={!!running} class={running ? 'result busy' : 'result'}>
        {result && <Result result={result} stale={running ? undefined : stale} busy={!!running} />}
      </div>
    </main>
  );
}

render(<ProbeView />, document.body);
