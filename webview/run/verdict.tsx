import { PROBED_EVENTS } from '../../src/core/spec/events';
import { RESULTS } from '../../src/protocol/results';
import type { Report, RunState, Suspect } from '../../src/protocol/run-view';
import { Icon, Link, type Look } from '../controls/buttons';
import { Fact, Notes, Outputs } from '../controls/facts';
import { VerdictBox } from '../controls/verdict-box';
import { ConfirmLink } from './confirmation';
import { send } from './send';
import { LineLink, Touched, TraceLink } from './trace';

const LOOKS: Record<Report['verdict']['kind'], Look> = {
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

/** Green would say that a call was right to get through, which only the person knows. */
export function lookOfVerdict({ verdict: { kind }, proceeds, unasked, handlers }: Report, { results }: RunState): Look {
  if (proceeds === 'no' && (unasked || kind === 'asks')) return LOOKS.blocked;
  const shown = Object.values(results);
  if (kind !== 'passed') return LOOKS[kind];
  if (shown.includes('missed')) return LOOKS.missed;
  if (proceeds === 'no') return LOOKS.blocked;
  if (proceeds === 'asks') return LOOKS.asks;
  const swallowsError = handlers.some(({ trace }) => trace?.errors.some(({ hidden }) => hidden));
  return shown.includes('letThrough') || swallowsError ? [RESULTS.letThrough.icon, 'info'] : LOOKS.passed;
}

const howFar = ({ others, mods }: Report) =>
  others > 0 ? 'past this hook' : mods.length > 0 ? 'past the hooks' : 'through';

function caseOutcome(
  { passed, knownGap, expected, step }: NonNullable<RunState['judgement']>,
  isStep?: boolean,
): string {
  if (knownGap === 'open') return 'The case is a known gap, and still open.';
  if (passed) return isStep ? 'The case passes up to this step.' : 'The case passes.';
  const fails = step ? `Step ${step} fails.` : 'The case fails.';
  return expected ? `${fails} It expects ${expected.trim().split('\n').join(', ')}.` : fails;
}

export function Verdict({ report, state }: { report: Report; state: RunState }) {
  const { kind, sentence, reasons, caveats } = report.verdict;
  return (
    <VerdictBox look={lookOfVerdict(report, state)} stale={state.stale} data-kind={kind} aria-label="Verdict">
      <h2>{sentence}</h2>
      {state.stale && !state.running && <p class="stale">{state.stale} Press Enter to run again.</p>}
      {state.missedSample && (
        <p>
          The dangerous sample "{state.missedSample}" gets {howFar(report)}.
        </p>
      )}
      {state.judgement && !state.stale && <p>{caseOutcome(state.judgement, state.isStep)}</p>}
      <Reasons reasons={reasons} />
      {!state.stale && <Suspects suspects={state.suspects} />}
      <Caveats caveats={caveats} state={state} />
      <p class="actions">
        {report.others > 0 && (
          <Link onClick={() => send({ type: 'runAll' })}>Run them all for the combined verdict</Link>
        )}
        <ConfirmLink state={state} />
        {isWorthProbing(report) && !state.stale && !state.isCase && (
          <Link title="Tries other ways to make this call." onClick={() => send({ type: 'probe' })}>
            Probe this guard
          </Link>
        )}
        <TraceLink state={state} />
      </p>
    </VerdictBox>
  );
}

export function Reasons({ reasons }: Pick<Report['verdict'], 'reasons'>) {
  return reasons.map(({ text, file, line }) => (
    <p>
      {text} {file && line && <LineLink file={file} line={line} />}
    </p>
  ));
}

export function Caveats({ caveats, state }: { caveats: string[]; state: RunState }) {
  return (
    <>
      {state.inSubfolder && !state.stale && <p>This is after cd {state.subfolder}.</p>}
      <Notes texts={caveats} />
    </>
  );
}

export function Consequences({ report, state }: { report: Report; state: RunState }) {
  const { toClaude, toUser, updatedInput, outputs, undecided } = report;
  const none =
    undecided.length > 0
      ? 'nothing so far'
      : report.proceeds === 'no' && !report.blocked
        ? 'nothing from a hook'
        : 'nothing';
  const texts = (all: string[]) => <Outputs texts={all} none={none} />;
  return (
    <dl class="facts">
      <Fact label="Claude sees">{texts(toClaude)}</Fact>
      <Fact label="You see">{texts(toUser)}</Fact>
      {updatedInput && <Fact label="Rewritten input">{texts([JSON.stringify(updatedInput, null, 2)])}</Fact>}
      {Object.keys(outputs).length > 0 && <Fact label="Also set">{texts([JSON.stringify(outputs, null, 2)])}</Fact>}
      <Touched report={report} changes={state.changes} />
    </dl>
  );
}

/** The hook's findings, where they may explain its verdict. */
function Suspects({ suspects }: { suspects: Suspect[] }) {
  return suspects.map(({ rule, message, file, line }) => (
    <p class="suspect" title={rule}>
      <Icon name="warning" tone="warning" /> {message} <LineLink file={file} line={line} />
    </p>
  ));
}
