import { useEffect, useState } from 'preact/hooks';
import type { CostHook, ProjectCost, SampleTimes, ToCostView } from '../../src/protocol/cost-view';
import {
  statisticsOf,
  type HookStatistics,
  type OutcomeRow,
  type ToOutcomesView,
} from '../../src/protocol/outcomes-view';
import { Icon, Link } from '../controls/buttons';
import { useHostMessages } from '../host';
import { milliseconds } from './cells';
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

function Recorded({ figures, scale }: { figures: HookStatistics; scale: Scale }) {
  const { runs, blocks, failures, medianMs, slowestMs, totalMs, contextLength } = figures;
  return (
    <>
      <td class="muted">recorded</td>
      <Figure label="Runs" text={runs} />
      <Figure label="Blocks" text={blocks} />
      <Figure label="Failures" text={failures} />
      <Figure label="Median" text={milliseconds(medianMs)} share={(medianMs ?? 0) / scale.medianMs} />
      <Figure label="Slowest" text={milliseconds(slowestMs)} />
      <Figure label="Total" text={milliseconds(totalMs)} share={(totalMs ?? 0) / scale.totalMs} />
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
      no record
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
        {recorded ? <Recorded figures={recorded} scale={scale} /> : (measured ?? unknown)}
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
  const scale = {
    medianMs: largest(hooks.flatMap(({ recorded, today }) => [recorded?.medianMs, today?.measured?.medianMs])),
    totalMs: largest(statistics.map(({ totalMs }) => totalMs)),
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

/** One hook, with whatever is known of it. */
export interface CostRow {
  key: string;
  name?: string;
  event: string;
  tag?: string;
  recorded?: HookStatistics;
  /** Absent for runs of a hook that is not named, or is not in today's settings. */
  today?: CostHook & { project: string };
}

/** Hooks with recorded runs keep their order. The others follow as in the settings, so that Measure moves no row. */
function costRows(statistics: HookStatistics[], projects: ProjectCost[]): CostRow[] {
  const unrecorded = new Map(
    projects.flatMap(({ project, tag, hooks }) =>
      hooks.map(hook => {
        const key = `${tag} ${hook.id}`;
        return [key, { key, name: hook.name, event: hook.event, tag, today: { ...hook, project } }];
      }),
    ),
  );
  const recordedRows = statistics.map((recorded): CostRow => {
    const { name, event, project: tag, hookId, latest } = recorded;
    const known = unrecorded.get(`${tag} ${hookId}`);
    if (known) unrecorded.delete(known.key);
    return { key: latest, name, event, tag, ...known, recorded };
  });
  return [...recordedRows, ...unrecorded.values()];
}
