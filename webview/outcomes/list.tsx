import type { OutcomeRow } from '../../src/protocol/outcomes-view';
import { milliseconds, ResultCell, shortInput, shortTime } from './cells';
import { RowList } from './row-list';
import { send } from './send';

interface Props {
  rows: OutcomeRow[];
  selected?: OutcomeRow;
  select: (id: string | undefined) => void;
}

const HEADING = (
  <>
    <span>Time</span>
    <span>Result</span>
    <span class="event">Event</span>
    <span class="input">Input</span>
    <span>Hook</span>
    <span class="figure">Exit</span>
    <span class="figure">Took</span>
    <span class="message">Message</span>
  </>
);

const cells = (row: OutcomeRow) => (
  <>
    <span class="muted">{shortTime(row.time)}</span>
    <ResultCell row={row} />
    <span class="event">
      {row.event} <span class="muted">{row.matched}</span>
    </span>
    <span class="input code">{shortInput(row)}</span>
    <span>
      {row.dryRun && <span class="tag">dry run</span>}
      {row.project && <span class="tag">{row.project}</span>}
      {row.name ?? <span class="muted unnamed">not named</span>}
    </span>
    <span class="figure">{row.exitCode}</span>
    <span class="figure muted">{milliseconds(row.durationMs)}</span>
    <span class="message">{row.message.slice(0, 300)}</span>
  </>
);

export function OutcomeList(props: Props) {
  const act = (action: 'open' | 'copy', { id }: OutcomeRow) =>
    send({ type: 'act', action: action === 'open' ? 'goToHook' : action, id });
  return <RowList label="Outcomes" heading={HEADING} cells={cells} act={act} {...props} />;
}
