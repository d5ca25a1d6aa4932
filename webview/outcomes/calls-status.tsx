import type { CallRow } from '../../src/protocol/calls-view';
import { RESULTS, type Tone } from '../../src/protocol/results';
import { Icon } from '../controls/buttons';

type Mark = CallRow['marks'][number];

export function lookOf({ status, result, nearMiss }: Mark): { word: string; icon: string; tone: Tone } {
  if (status === 'matched') return { word: 'Matched', icon: 'circle-large-outline', tone: 'info' };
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
      {marks.every(({ status }) => status === 'skipped') && <span class="mark muted">no hook matched</span>}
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
