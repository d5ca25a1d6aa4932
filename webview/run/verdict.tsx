import { PROBED_EVENTS } from '../../src/core/spec/events';
import type { Report, RunState, Suspect } from '../../src/protocol/run-view';
import { Button, Icon, type Tone } from '../controls/buttons';
import { Fact, Output } from '../controls/facts';
import { ConfirmLink } from './confirmation';
import { send } from './send';

const LOOKS: Record<Report['verdict']['kind'], [icon: string, tone: Tone]> = {
  blocked: ['circle-slash', 'block'],
  crashed: ['error', 'error'],
  halted: ['debug-stop', 'block'],
  asks: ['bell', 'info'],
  feedback: ['comment', 'info'],
  passed: ['pass', 'ok'],
  missed: ['warning', 'warning'],
  undecided: ['question', 'info'],
};

const isWorthProbing = ({ event, decision, permission, handlers }: Report) =>
  PROBED_EVENTS.includes(event) &&
  ((decision === 'blocked' && permission !== 'defer') || permission === 'ask' || permission === 'allow') &&
  !handlers.some(({ supplied }) => supplied);

export function Verdict({ report, state }: { report: Report; state: RunState }) {
  const { kind, sentence, reasons, caveats } = report.verdict;
  const [icon, tone] = LOOKS[kind];
  return (
    <section class={`verdict tone-${state.stale ? 'quiet' : tone}`} data-kind={kind} aria-label="Verdict">
      <Icon name={icon} tone={state.stale ? 'quiet' : tone} />
      <div>
        <h2>{sentence}</h2>
        {state.stale && !state.running && <p class="stale">{state.stale} Press Enter to run again.</p>}
        <Reasons reasons={reasons} />
        {!state.stale && <Suspects suspects={state.suspects} />}
        <Caveats caveats={caveats} state={state} />
        <p class="actions">
          {report.others > 0 && (
            <Button kind="link" onClick={() => send({ type: 'runAll' })}>
              Run them all for the combined verdict
            </Button>
          )}
          <ConfirmLink state={state} />
          {isWorthProbing(report) && !state.stale && (
            <Button kind="link" title="Tries other ways to make this call." onClick={() => send({ type: 'probe' })}>
              Probe this guard
            </Button>
          )}
        </p>
      </div>
    </section>
  );
}

export function Reasons({ reasons }: Pick<Report['verdict'], 'reasons'>) {
  return (
    <>
      {reasons.map(({ text, file, line }) => (
        <p>
          {text} {file && line && <LineLink file={file} line={line} />}
        </p>
      ))}
    </>
  );
}

export function Caveats({ caveats, state }: { caveats: string[]; state: RunState }) {
  return (
    <>
      {state.inSubfolder && !state.stale && <p>This is after cd {state.subfolder}.</p>}
      {caveats.map(text => (
        <p class="muted">{text}</p>
      ))}
    </>
  );
}

export function Consequences({ report }: { report: Report }) {
  const { toClaude, toUser, updatedInput, outputs, undecided } = report;
  const nothing = <span class="muted">{undecided.length > 0 ? 'nothing so far' : 'nothing'}</span>;
  const texts = (all: string[]) => (all.length > 0 ? all.map(text => <Output text={text} />) : nothing);
  return (
    <dl class="facts">
      <Fact label="Claude sees">{texts(toClaude)}</Fact>
      <Fact label="You see">{texts(toUser)}</Fact>
      {updatedInput && <Fact label="Rewritten input">{texts([JSON.stringify(updatedInput, null, 2)])}</Fact>}
      {Object.keys(outputs).length > 0 && <Fact label="Also set">{texts([JSON.stringify(outputs, null, 2)])}</Fact>}
    </dl>
  );
}

/** The hook's findings, where they may explain its verdict. */
function Suspects({ suspects }: { suspects: Suspect[] }) {
  return (
    <>
      {suspects.map(({ rule, message, file, line }) => (
        <p class="suspect" title={rule}>
          <Icon name="warning" tone="warning" /> {message} <LineLink file={file} line={line} />
        </p>
      ))}
    </>
  );
}

function LineLink({ file, line }: { file: string; line: number }) {
  return (
    <Button kind="link" title={file} onClick={() => send({ type: 'open', file, line })}>
      {file.split(/[\\/]/).at(-1)}:{line}
    </Button>
  );
}
