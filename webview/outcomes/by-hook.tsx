import type { HookStatistics, OutcomeRow } from '../../src/protocol/outcomes-view';
import { Button, Icon } from '../controls/buttons';
import { milliseconds } from './cells';

interface Props {
  statistics: HookStatistics[];
  rows: OutcomeRow[];
  showRuns: (latest: string) => void;
}

export function ByHook({ statistics, rows, showRuns }: Props) {
  const real = rows.filter(({ dryRun }) => !dryRun);
  const [from, to] = [real.at(-1), real[0]].map(row => row && new Date(row.time).toLocaleString());
  return (
    <div class="by-hook">
      <table>
        <caption class="muted">
          {from ? `From ${from} to ${to}.` : 'No real runs yet.'} Silent successes are not recorded, and dry runs are
          left out.
        </caption>
        <thead class="muted">
          <tr>
            <th>Hook</th>
            <th>Event</th>
            {['Recorded runs', 'Blocks', 'Failures', 'Median', 'Slowest'].map(label => (
              <th class="figure">{label}</th>
            ))}
          </tr>
        </thead>
        {statistics.map(({ name, project, event, latest, runs, blocks, failures, medianMs, slowestMs, warning }) => (
          <tbody key={latest}>
            <tr>
              <td>
                {project && <span class="tag">{project}</span>}
                <Button kind="link" title="Show its runs" onClick={() => showRuns(latest)}>
                  {name ?? 'Not named'}
                </Button>
              </td>
              <td>{event}</td>
              {[runs, blocks, failures, milliseconds(medianMs), milliseconds(slowestMs)].map(figure => (
                <td class="figure">{figure}</td>
              ))}
            </tr>
            {warning && (
              <tr>
                <td colSpan={7} class="warning">
                  <Icon name="warning" tone="warning" /> {warning}
                </td>
              </tr>
            )}
          </tbody>
        ))}
      </table>
    </div>
  );
}
