import type { Verification } from '../../src/protocol/run-view';
import { Icon, type Tone } from '../controls/buttons';
import { Fact } from '../controls/facts';

const LOOKS: Record<Verification['behaviour'], [icon: string, tone: Tone]> = {
  stops: ['pass', 'ok'],
  'blocks-once': ['pass', 'ok'],
  'blocks-few': ['pass', 'ok'],
  loops: ['sync', 'error'],
  fails: ['warning', 'warning'],
  unknown: ['question', 'info'],
};

export function StopVerification({ verification: { behaviour, sentence, passes } }: { verification: Verification }) {
  const [icon, tone] = LOOKS[behaviour];
  const [headline, ...rest] = sentence.split(/(?<=\.) /);
  return (
    <section class={`verdict tone-${tone}`} data-kind={behaviour} aria-label="Verification">
      <Icon name={icon} tone={tone} />
      <div>
        <h2>{headline}</h2>
        {rest.length > 0 && <p>{rest.join(' ')}</p>}
        <dl class="facts">
          {passes.map(({ label, report: { verdict, handlers } }) => (
            <Fact label={label}>{[verdict.sentence, ...handlers.flatMap(({ notes }) => notes)].join(' ')}</Fact>
          ))}
        </dl>
      </div>
    </section>
  );
}
