import { useEffect, useState } from 'preact/hooks';
import type { SampleTimes, ToCostView } from '../../src/protocol/cost-view';
import {
  statisticsOf,
  type HookStatistics,
  type OutcomeRow,
  type ToOutcomesView,
} from '../../src/protocol/outcomes-view';
import { Icon, Link } from '../controls/buttons';
import { useHostMessages } from '../host';
import { milliseconds } from './cells';
import { costRows, isTypical, type CostRow } from './cost-rows';
import { fits } from './filter';
import { send } from './send';
import { MeasureButton, Waits } from './waits';
import './by-hook.css';

interface Props {
  /** Newest first. */
  rows: OutcomeRow[];
  filter: string;
  showRuns: (latest: string) => void;
}

/** The largest figure of each column that has bars. */
type Scale = Record<'medianMs' | 'totalMs' | 'contextLength', number>;

const PERIOD = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const characters = (count: number) => (count > 0 ? `${count.toLocaleString()} chars` : '');

/** `label` stands in for the column's heading in a narrow panel. `share` is the length of its bar, from 0 to 1. */
function Figure({ label, text, share }: { label: string; text: string | number; share?: number }) {
  return (
    <td class="figure" data-label={label}>
      {text === '' ? null : text}
      {!!share && <span class="bar" style={{ width: `calc((100% - 10px) * ${share})` }} />}
    </td>
  );
}

const PARTLY = 'Without a debug log, a run that succeeds silently is not recorded.';

function Recorded({ figures, typical, scale }: { figures: HookStatistics; typical: boolean; scale: Scale }) {
  const { runs, blocks, failures, slowestMs, totalMs, contextLength } = figures;
  const medianMs = typical ? figures.medianMs : null;
  const total = `${typical || totalMs === null ? '' : '≥\u00a0'}${milliseconds(totalMs)}`;
  return (
    <>
      <td class="muted" title={typical ? undefined : PARTLY}>
        {typical ? 'recorded' : 'partly recorded'}
      </td>
      <Figure label="Runs" text={runs} />
      <Figure label="Blocks" text={blocks} />
      <Figure label="Failures" text={failures} />
      <Figure label="Median" text={milliseconds(medianMs)} share={(medianMs ?? 0) / scale.medianMs} />
      <Figure label="Slowest" text={milliseconds(slowestMs)} />
      <Figure label="Total" text={total} share={typical ? (totalMs ?? 0) / scale.totalMs : 0} />
      <Figure label="Context" text={characters(contextLength)} share={contextLength / scale.contextLength} />
    </>
  );
}

/** It has no total, which would only tell how often it was tried. */
function Measured({ figures, scale }: { figures: SampleTimes; scale: Scale }) {
  const { runs, failures, medianMs, slowestMs, contextLength, sample, time } = figures;
  return (
    <>
      <td class="muted" title={`On the sample "${sample}", at ${new Date(time).toLocaleTimeString()}`}>
        measured
      </td>
      <Figure label="Runs" text={runs} />
      <Figure label="Blocks" text="" />
      <Figure label="Failures" text={failures} />
      <Figure label="Median" text={milliseconds(medianMs)} share={(medianMs ?? 0) / scale.medianMs} />
      <Figure label="Slowest" text={milliseconds(slowestMs)} />
      <Figure label="Total" text="" />
      <Figure label="Context" text={contextLength > 0 ? `${characters(contextLength)} a run` : ''} />
    </>
  );
}

function HookRows({
  row,
  scale,
  busy,
  showRuns,
}: { row: CostRow; scale: Scale; busy: boolean } & Pick<Props, 'showRuns'>) {
  const { name = 'Not named', event, tag, recorded, today } = row;
  const measured = today?.measured && <Measured figures={today.measured} scale={scale} />;
  const unknown = (
    <td class="muted" colSpan={8}>
      no record{today?.share && `, though it matches ${today.share.calls} of the latest calls`}
    </td>
  );
  return (
    <tbody>
      <tr>
        <td class="name">
          {tag && <span class="tag">{tag}</span>}
          {recorded ? (
            <Link title="Show its runs" onClick={() => showRuns(recorded.latest)}>
              {name}
            </Link>
          ) : (
            name
          )}{' '}
          {today?.background && <span class="tag">background</span>}
        </td>
        <td>{event}</td>
        {recorded ? <Recorded figures={recorded} typical={isTypical(row)} scale={scale} /> : (measured ?? unknown)}
        <td>{today?.measurable && <MeasureButton project={today.project} hookIds={[today.id]} busy={busy} />}</td>
      </tr>
      {recorded && measured && (
        <tr>
          <td colSpan={2} />
          {measured}
        </tr>
      )}
      {recorded?.warning && (
        <tr>
          <td colSpan={11} class="warning">
            <Icon name="warning" tone="warning" /> {recorded.warning}
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function ByHook({ rows, filter, showRuns }: Props) {
  const [cost, setCost] = useState<ToCostView>();
  useHostMessages<ToCostView | ToOutcomesView>(message => message.type === 'cost' && setCost(message));
  useEffect(() => {
    send({ type: 'cost', request: { kind: 'show' } });
    return () => send({ type: 'cost', request: { kind: 'hide' } });
  }, []);

  const { projects = [], measuring: busy = false } = cost ?? {};
  const real = rows.filter(({ dryRun }) => !dryRun);
  const statistics = statisticsOf([...real].reverse());
  const hooks = costRows(statistics, projects);
  const largest = (values: (number | null | undefined)[]) => Math.max(1, ...values.map(value => value ?? 0));
  const typical = hooks.filter(isTypical).map(({ recorded }) => recorded);
  const scale = {
    medianMs: largest([...typical, ...hooks.map(({ today }) => today?.measured)].map(times => times?.medianMs)),
    totalMs: largest(typical.map(times => times?.totalMs)),
    contextLength: largest(statistics.map(({ contextLength }) => contextLength)),
  };
  const [from, to] = [real.at(-1), real[0]].map(row => row && new Date(row.time));
  return (
    <div class="by-hook">
      {projects.map(each => (
        <Waits key={each.project} cost={each} busy={busy} />
      ))}
      <table>
        <caption class="muted">
          {from && to
            ? `Recorded in real sessions, ${PERIOD.formatRange(from, to)}.`
            : 'No real runs are recorded yet.'}{' '}
          Measured figures come from a hook's sample.
        </caption>
        <thead class="muted">
          <tr>
            <th>Hook</th>
            <th>Event</th>
            <th>Figures</th>
            {['Runs', 'Blocks', 'Failures', 'Median', 'Slowest', 'Total', 'Context'].map(label => (
              <th class="figure">{label}</th>
            ))}
            <td />
          </tr>
        </thead>
        {hooks
          .filter(({ event, name, tag }) => fits(filter, [event, name ?? 'not named', tag]))
          .map(row => (
            <HookRows key={row.key} {...{ row, scale, busy, showRuns }} />
          ))}
      </table>
    </div>
  );
}
