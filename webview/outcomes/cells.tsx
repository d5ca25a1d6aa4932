import { isFileTool } from '../../src/core/spec/tools';
import type { OutcomeRow } from '../../src/protocol/outcomes-view';
import { RESULTS } from '../../src/protocol/results';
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
