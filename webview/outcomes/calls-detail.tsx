import { CHANGED_SINCE, type CallAction, type CallRow, type HookLine } from '../../src/protocol/calls-view';
import { Icon, IconButton, Link, Summary } from '../controls/buttons';
import { Output } from '../controls/facts';
import { milliseconds, StatusOf } from './cells';
import { request } from './send';

const ENDINGS = { succeeded: '', failed: 'the call failed', denied: 'the call was denied', invalid: 'no hook saw it' };

interface Props {
  row: CallRow;
  /** Absent until they arrive. */
  hooks?: HookLine[];
  close: () => void;
}

function HookItem({ line, callId }: { line: HookLine; callId: string }) {
  const { hookId, name, event, source, why, durationMs, result, changedSince } = line;
  const act = (action: CallAction) => () => request({ kind: 'act', action, id: callId, hookId });
  return (
    <li>
      <div class="hook-line">
        <p>
          <StatusOf mark={line} />{' '}
          {hookId ? (
            <Link title="Go to hook" onClick={act('goToHook')}>
              {name}
            </Link>
          ) : (
            <span>{name}</span>
          )}{' '}
          <span class="muted">{[event, source, milliseconds(durationMs ?? null)].filter(Boolean).join(' · ')}</span>
        </p>
        {hookId && <IconButton icon="play" label={`Dry-run ${name} on this call`} onClick={act('runAgain')} />}
        {hookId && <IconButton icon="filter" label={`Follow ${name} over all calls`} onClick={act('follow')} />}
      </div>
      <p class="why">{why || (result === 'ok' && 'It printed nothing.')}</p>
      {changedSince && !line.unrelated && (
        <p class="why muted">
          <Icon name="history" /> {CHANGED_SINCE}
        </p>
      )}
    </li>
  );
}

export function CallDetail({ row, hooks, close }: Props) {
  const { id, tool, input, time, agent, ending, own } = row;
  const act = (action: CallAction) => () => request({ kind: 'act', action, id });
  const isFolded = ({ unrelated, hookId }: HookLine) => unrelated && hookId !== own?.hookId;
  const [shown, folded] = [hooks?.filter(line => !isFolded(line)) ?? [], hooks?.filter(isFolded) ?? []];
  const items = (lines: HookLine[]) => (
    <ul class="hooks">
      {lines.map(line => (
        <HookItem line={line} callId={id} />
      ))}
    </ul>
  );
  const facts = [new Date(time).toLocaleString(), agent && 'in a subagent', ending && ENDINGS[ending]];
  return (
    <section class="detail" aria-label="Call">
      <header>
        <strong>{tool ?? 'Prompt'}</strong>
        <IconButton icon="copy" label="Copy (Ctrl+C)" onClick={act('copy')} />
        <IconButton icon="close" label="Close (Escape)" onClick={close} />
      </header>
      <p class="actions">
        <Link onClick={act('runAgain')}>Run again</Link>
        {tool && <Link onClick={act('probe')}>Probe</Link>}
        <Link onClick={act('saveCase')}>Save as case</Link>
      </p>
      {hooks?.length === 0 && <p class="muted">No hook is set on the events of this call.</p>}
      {items(shown)}
      {folded.length > 0 && (
        <details key={id}>
          <Summary muted>
            {folded.length} unrelated {folded.length === 1 ? 'hook' : 'hooks'}
          </Summary>
          {items(folded)}
        </details>
      )}
      {input && <Output text={input} />}
      <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
    </section>
  );
}

export function SeveralCalls({ ids, close }: { ids: string[]; close: () => void }) {
  return (
    <section class="detail" aria-label="Selected calls">
      <header>
        <strong>{ids.length} calls</strong>
        <IconButton icon="close" label="Close (Escape)" onClick={close} />
      </header>
      <p class="actions">
        <Link onClick={() => request({ kind: 'saveSteps', ids })}>Save as case</Link>
      </p>
      <p class="muted">They become the steps of one case, oldest first, with the stops among them.</p>
    </section>
  );
}
