import { CONFIRMABLE_EVENTS } from '../../src/core/spec/events';
import type { Confirmation, RunState } from '../../src/protocol/run-view';
import { Button, Icon, type Tone } from '../controls/buttons';
import { Fact, Output } from '../controls/facts';
import { send } from './send';

export function ConfirmLink({ state: { event, stale, running, confirming, report } }: { state: RunState }) {
  const wasCancelled = report?.handlers.some(({ result }) => result === 'cancelled');
  if (!CONFIRMABLE_EVENTS.includes(event) || stale || wasCancelled) return null;
  const title = 'Gives this input to your own Claude Code, with a scripted model. No tokens are spent.';
  return (
    <Button kind="link" title={title} disabled={running} onClick={() => send({ type: 'confirm' })}>
      {confirming ? 'Waiting for Claude Code…' : 'Confirm in Claude Code'}
    </Button>
  );
}

function looksOf(agrees: Confirmation['agrees']): [icon: string, tone: Tone] {
  if (agrees === null) return ['question', 'info'];
  return agrees ? ['verified', 'ok'] : ['warning', 'warning'];
}

const words = (texts: string[]) => texts.map(text => <Output text={text} />);

export function ConfirmedVerdict({ confirmation }: { confirmation: NonNullable<RunState['confirmation']> }) {
  const [icon, tone] = 'error' in confirmation ? looksOf(false) : looksOf(confirmation.agrees);
  return (
    <section class={`verdict real tone-${tone}`} aria-label="In Claude Code">
      <Icon name={icon} tone={tone} />
      {'error' in confirmation ? <p>{confirmation.error}</p> : <Findings {...confirmation} />}
    </section>
  );
}

function Findings({ version, sentence, comparison, caveats, blocked, claudeSees, secondPass }: Confirmation) {
  return (
    <div>
      <p class="muted">In Claude Code {version}</p>
      {blocked === null ? <p>{sentence}</p> : <h2>{sentence}</h2>}
      {blocked !== null && (
        <>
          <p>{comparison}</p>
          <dl class="facts">
            <Fact label="Claude saw">
              {claudeSees.length > 0 ? words(claudeSees) : <span class="muted">nothing</span>}
            </Fact>
            {secondPass && (
              <Fact label="Second pass">
                {secondPass.sentence}
                {words(secondPass.claudeSees)}
              </Fact>
            )}
          </dl>
        </>
      )}
      {caveats.map(text => (
        <p class="muted">{text}</p>
      ))}
    </div>
  );
}
