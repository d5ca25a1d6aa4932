import { CONFIRMABLE_EVENTS } from '../../src/core/spec/events';
import type { Confirmation, RunState } from '../../src/protocol/run-view';
import { Link, type Look } from '../controls/buttons';
import { Fact, Notes, Outputs } from '../controls/facts';
import { VerdictBox } from '../controls/verdict-box';
import { send } from './send';

export function ConfirmLink({ state: { event, stale, running, confirming, report } }: { state: RunState }) {
  const wasCancelled = report?.handlers.some(({ result }) => result === 'cancelled');
  if (!CONFIRMABLE_EVENTS.includes(event) || stale || wasCancelled) return null;
  const title = 'Gives this input to your own Claude Code, with a scripted model. No tokens are spent.';
  return (
    <Link title={title} disabled={running} onClick={() => send({ type: 'confirm' })}>
      {confirming ? 'Waiting for Claude Code…' : 'Confirm in Claude Code'}
    </Link>
  );
}

function looksOf(agrees: Confirmation['agrees']): Look {
  if (agrees === null) return ['question', 'info'];
  return agrees ? ['verified', 'ok'] : ['warning', 'warning'];
}

export function ConfirmedVerdict({ confirmation }: { confirmation: NonNullable<RunState['confirmation']> }) {
  const look = looksOf('error' in confirmation ? false : confirmation.agrees);
  return (
    <VerdictBox look={look} variant="real" aria-label="In Claude Code">
      {'error' in confirmation ? <p>{confirmation.error}</p> : <Findings {...confirmation} />}
    </VerdictBox>
  );
}

function Findings({ version, sentence, comparison, caveats, blocked, claudeSees, secondPass }: Confirmation) {
  return (
    <>
      <p class="muted">In Claude Code {version}</p>
      {blocked === null ? <p>{sentence}</p> : <h2>{sentence}</h2>}
      {blocked !== null && (
        <>
          <p>{comparison}</p>
          <dl class="facts">
            <Fact label="Claude saw">
              <Outputs texts={claudeSees} none="nothing" />
            </Fact>
            {secondPass && (
              <Fact label="Second pass">
                {secondPass.sentence}
                <Outputs texts={secondPass.claudeSees} />
              </Fact>
            )}
          </dl>
        </>
      )}
      <Notes texts={caveats} />
    </>
  );
}
