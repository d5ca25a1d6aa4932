import type { ProbeGroup, ProbeResult, ProbeViewRow } from '../../src/protocol/probe-view';
import { Button, Icon, type Tone } from '../controls/buttons';
import { Summary } from '../controls/summary';
import { send } from './send';

const LOOKS: Record<ProbeResult['kind'] | ProbeGroup['kind'], [icon: string, tone: Tone]> = {
  'executes-input': ['error', 'error'],
  problems: ['warning', 'warning'],
  clear: ['pass', 'ok'],
  incomplete: ['info', 'info'],
  gap: ['warning', 'warning'],
  'false-alarm': ['circle-slash', 'block'],
  failure: ['error', 'error'],
  fixed: ['check', 'ok'],
  holds: ['pass', 'ok'],
  'not-covered': ['circle-large-outline', 'quiet'],
};

export function Result({ result, stale, busy }: { result: ProbeResult; stale?: string; busy: boolean }) {
  const { headline, kind, changes, notes, groups, canKeep } = result;
  const [icon, ownTone] = LOOKS[kind];
  const tone = stale ? 'quiet' : ownTone;
  return (
    <>
      <section class={`verdict tone-${tone}`} data-kind={kind} role="status">
        <Icon name={icon} tone={tone} />
        <div>
          <h2>{headline}</h2>
          {stale && <p class="stale">{stale} Probe again to see what that does.</p>}
          {changes && <p>{changes}</p>}
          {notes.map(note => (
            <p class="muted">{note}</p>
          ))}
          {canKeep && !stale && !busy && (
            <p>
              <Button kind="link" title="Keeps rows as tests." onClick={() => send({ type: 'keep' })}>
                Keep as cases…
              </Button>
            </p>
          )}
        </div>
      </section>
      <div>
        {groups.map(group => (
          <Group key={group.kind} {...group} />
        ))}
      </div>
    </>
  );
}

function Group({ title, kind, rows }: ProbeGroup) {
  const [icon, tone] = LOOKS[kind];
  return (
    <details class="group" data-kind={kind} open={kind !== 'holds' && kind !== 'not-covered'}>
      <Summary>
        <Icon name={icon} tone={tone} />
        <strong>{title}</strong>
        <span class="count">{rows.length}</span>
      </Summary>
      <ul>
        {rows.map(row => (
          <Line {...row} />
        ))}
      </ul>
    </details>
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
        <Button kind="link" title={`Open in the run view: ${call}`} onClick={() => send({ type: 'run', id })}>
          Run
        </Button>
      )}
      {notes.length > 0 && <span class="notes muted">{notes.join(' ')}</span>}
    </li>
  );
}
