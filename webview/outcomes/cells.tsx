import { isFileTool } from '../../src/core/spec/tools';
import type { CallRow } from '../../src/protocol/calls-view';
import type { OutcomeRow } from '../../src/protocol/outcomes-view';
import { RESULTS, type Tone } from '../../src/protocol/results';
import { Icon } from '../controls/buttons';

export function ResultCell({ row }: { row: OutcomeRow }) {
  const { word, icon, tone } = RESULTS[row.result];
  return (
    <span class="result">
      <Icon name={icon} tone={tone} /> {word}
    </span>
  );
}

export const milliseconds = (time: number | null): string =>
  time === null ? '' : time < 1000 ? `${time} ms` : `${(time / 1000).toFixed(1)} s`;

/** The time of day for today, and the date too for any other. */
export function shortTime(time: string): string {
  const date = new Date(time);
  const clock = date.toTimeString();
  if (date.toDateString() === new Date().toDateString()) return clock.slice(0, 8);
  return `${date.toLocaleDateString(undefined, { month: 'short', day: 'numeric' })} ${clock.slice(0, 5)}`;
}

/** Of a file, the end of its path, which says most. */
export function shortInput({
  matched = '',
  input = '',
  inProject = input,
}: Pick<OutcomeRow, 'matched' | 'input' | 'inProject'>): string {
  return isFileTool(matched) ? inProject.split(/[\\/]/).slice(-2).join('/') : input.slice(0, 200);
}

type Mark = CallRow['marks'][number];

export function lookOf({ status, result, nearMiss, missed }: Mark): { word: string; icon: string; tone: Tone } {
  if (status === 'matched') return { word: 'Matched', icon: 'circle-large-outline', tone: 'info' };
  if (missed) return { word: 'Skipped', icon: 'warning', tone: 'warning' };
  if (nearMiss) return { word: 'Skipped, a near miss', icon: 'warning', tone: 'warning' };
  if (status === 'skipped' || !result) return RESULTS.skipped;
  const { word, ...look } = RESULTS[result];
  return { ...look, word: result === 'ok' ? 'Ran' : `Ran, ${word.toLowerCase()}` };
}

export function StatusOf({ mark }: { mark: Mark }) {
  const { word, icon, tone } = lookOf(mark);
  return (
    <span class="result">
      <Icon name={icon} tone={tone} /> {word}
    </span>
  );
}

/** The hooks of a call, in one line. */
export function Marks({ marks }: { marks: Mark[] }) {
  return (
    <>
      {marks.every(({ status, missed }) => status === 'skipped' && !missed) && (
        <span class="mark muted">no hook matched</span>
      )}
      {marks.map(mark => {
        const { word, icon, tone } = lookOf(mark);
        return (
          <span class="mark">
            <Icon name={icon} tone={tone} /> {mark.name}{' '}
            <span class="muted">{mark.nearMiss ? 'near miss' : word.toLowerCase()}</span>
          </span>
        );
      })}
    </>
  );
}
