import type { Confirmation, RunState } from '../../src/protocol/run-view';
import { Link, type Look } from '../controls/buttons';
import { Fact, Notes, Outputs } from '../controls/facts';
import { VerdictBox } from '../controls/verdict-box';
import { send } from './send';

export function ConfirmLink({ state: { confirmable, stale, running, confirming } }: { state: RunState }) {
  if (!confirmable || stale) return null;
  const title = 'Gives this input to your own Claude Code, with a scripted model. No tokens are spent.';
  return (
    <Link title={title} disabled={running} onClick={() => send({ type: 'confirm' })}>
      {confirming ? 'Waiting for Claude Code…' : 'Confirm in Claude Code'}
    </Link>
  );
}

interface Props {
  confirmation: NonNullable<RunState['confirmation']>;
  /** The dry run's verdict is a warning, which is no better for being confirmed. */
  confirmsFault: boolean;
}

function lookOf({ confirmation, confirmsFault }: Props): Look {
  if ('error' in confirmation || confirmation.agrees === false) return ['warning', 'warning'];
  if (confirmation.agrees === null) return ['question', 'info'];
  return confirmsFault || confirmation.failures.length > 0 ? ['warning', 'warning'] : ['verified', 'ok'];
}

export function ConfirmedVerdict(props: Props) {
  const { confirmation } = props;
  return (
    <VerdictBox look={lookOf(props)} variant="real" aria-label="In Claude Code">
      {'error' in confirmation ? <p>{confirmation.error}</p> : <Findings {...confirmation} />}
    </VerdictBox>
  );
}

function Findings(confirmation: Confirmation) {
  const { version, sentence, comparison, caveats, blocked, claudeSees, failures, secondPass } = confirmation;
  const { fate, toolInput, agrees } = confirmation;
  const failed = (texts: string[]) =>
    texts.length > 0 && (
      <Fact label="Hook failed">
        <Outputs texts={texts} />
      </Fact>
    );
  return (
    <>
      <p class="muted">In Claude Code {version}</p>
      {blocked === null && !agrees ? <p>{sentence}</p> : <h2>{sentence}</h2>}
      {fate && <p>{fate}</p>}
      {(blocked !== null || agrees !== null) && <p>{comparison}</p>}
      {(blocked !== null || !!toolInput || failures.length > 0) && (
        <dl class="facts">
          {blocked !== null && (
            <Fact label="Claude saw">
              <Outputs texts={claudeSees} none="nothing" />
            </Fact>
          )}
          {toolInput && (
            <Fact label="Tool input">
              <Outputs texts={[JSON.stringify(toolInput, null, 2)]} />
            </Fact>
          )}
          {failed(failures)}
          {secondPass && (
            <Fact label="Second pass">
              {secondPass.sentence}
              <Outputs texts={secondPass.claudeSees} />
            </Fact>
          )}
          {failed(secondPass?.failures ?? [])}
        </dl>
      )}
      <Notes texts={caveats} />
    </>
  );
}
