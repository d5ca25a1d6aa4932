import { eventNamed, PROBED_EVENTS } from '../../src/core/spec/events';
import type { OutcomeRow, RowAction } from '../../src/protocol/outcomes-view';
import { IconButton, Link } from '../controls/buttons';
import { Fact, Output } from '../controls/facts';
import { milliseconds, ResultCell } from './cells';
import { send } from './send';

function consequence({ result, event, failedClosed, logOnly }: OutcomeRow): string | undefined {
  if (logOnly) return 'Only the debug log tells of this run, so what it printed is not known.';
  if (result === 'blocked') return 'The hook blocked this on purpose.';
  if (result === 'feedback') return 'Claude read this. Nothing was undone.';
  if (result === 'ok' || !eventNamed(event)?.guard) return undefined;
  return failedClosed ? 'The hook failed, and that blocked the action.' : 'The hook failed, and blocked nothing.';
}

export function Detail({ row, close }: { row: OutcomeRow; close: () => void }) {
  const { id, event, matched, command, message, stdout, stderr, exitCode, durationMs } = row;
  const action = (name: RowAction, label: string) => (
    <Link onClick={() => send({ type: 'act', action: name, id })}>{label}</Link>
  );
  const texts = {
    Input: row.input,
    Hook: command,
    Message: [stdout.trim(), stderr.trim(), row.unsure && row.notes[0]].includes(message) ? '' : message,
    stdout,
    stderr,
  };
  const figures = [
    new Date(row.time).toLocaleString(),
    exitCode !== null && `exit ${exitCode}`,
    milliseconds(durationMs),
    row.agent && 'in a subagent',
    row.background && 'in the background',
    row.dryRun && 'dry run',
  ];
  return (
    <section class="detail" aria-label="Outcome">
      <header>
        <ResultCell row={row} />
        <strong>{[event, matched].filter(Boolean).join(' ')}</strong>
        <IconButton icon="copy" label="Copy (Ctrl+C)" onClick={() => send({ type: 'act', action: 'copy', id })} />
        <IconButton icon="close" label="Close (Escape)" onClick={close} />
      </header>
      <p class="actions">
        {action('goToHook', row.hookId ? 'Go to hook' : 'Go to hook…')}
        {action('runAgain', 'Run again with this input')}
        {action('saveCase', 'Save as case')}
        {PROBED_EVENTS.includes(event) && row.result === 'blocked' && action('probe', 'Probe this guard')}
        {event === 'PreToolUse' && action('tryOnHistory', 'Run on history')}
      </p>
      {[!row.dryRun && consequence(row), ...row.notes].map(note => note && <p>{note}</p>)}
      {!command && (
        <p class="muted">The transcript does not name this hook. {row.candidates} of the project's could have run.</p>
      )}
      <dl class="facts">
        {Object.entries(texts).map(
          ([label, text]) =>
            text && (
              <Fact label={label}>
                <Output text={text} />
              </Fact>
            ),
        )}
      </dl>
      <p class="muted">{figures.filter(Boolean).join(' · ')}</p>
    </section>
  );
}
