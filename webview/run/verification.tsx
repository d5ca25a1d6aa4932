import type { RunState, Verification } from '../../src/protocol/run-view';
import { Button, Icon, type Tone } from '../controls/buttons';
import { Fact } from '../controls/facts';
import { ConfirmLink } from './confirmation';
import { send } from './send';
import { Caveats, Reasons } from './verdict';

const LOOKS: Record<Verification['behaviour'], [icon: string, tone: Tone]> = {
  stops: ['pass', 'ok'],
  'blocks-once': ['pass', 'ok'],
  'blocks-few': ['pass', 'ok'],
  loops: ['sync', 'error'],
  fails: ['warning', 'warning'],
  unknown: ['question', 'info'],
};

interface Props {
  verification: Verification;
  caveats: string[];
  state: RunState;
}

export function StopVerification({ verification: { behaviour, sentence, passes }, caveats, state }: Props) {
  const [icon, freshTone] = LOOKS[behaviour];
  const tone = state.stale ? 'quiet' : freshTone;
  const [headline, ...rest] = sentence.split(/(?<=\.) /);
  return (
    <section class={`verdict tone-${tone}`} data-kind={behaviour} aria-label="Verification">
      <Icon name={icon} tone={tone} />
      <div>
        <h2>{headline}</h2>
        {state.stale && !state.running && (
          <p class="stale">
            {state.stale}{' '}
            <Button kind="link" onClick={() => send({ type: 'verify' })}>
              Verify again
            </Button>
          </p>
        )}
        {rest.length > 0 && <p>{rest.join(' ')}</p>}
        <dl class="facts">
          {passes.map(({ label, report: { verdict } }) => (
            <Fact label={label}>
              {verdict.sentence}
              <Reasons reasons={verdict.reasons} />
            </Fact>
          ))}
        </dl>
        <Caveats caveats={caveats} state={state} />
        <p class="actions">
          <ConfirmLink state={state} />
        </p>
      </div>
    </section>
  );
}
