import { MOST_STOP_BLOCKS } from '../../spec/events';
import { wakesAfterStop } from './conclusions';
import { isFailure } from './failure';
import type { Report } from './report';

export type StopBehaviour = 'stops' | 'blocks-once' | 'blocks-few' | 'loops' | 'fails' | 'unknown';

export interface Verification {
  behaviour: StopBehaviour;
  sentence: string;
  passes: { label: string; report: Report }[];
  /** The index of the pass that says most. */
  telling: number;
}

/** Runs the hook once. `active` is the payload's stop_hook_active. */
export type RunPass = (active: boolean, env: Record<string, string>) => Promise<Report>;

/** A gate that Hookwright built reads this variable, and then runs no proof. */
export const PRETEND = 'STOP_GATE_PRETEND';

type Conclusion = Pick<Verification, 'behaviour' | 'sentence'>;

const counted = ({ handlers }: Report) => handlers.filter(({ counts }) => counts);
const sendsBack = (report: Report) => report.blocked || wakesAfterStop(report);
const wasCancelled = (report: Report) => counted(report).some(({ result }) => result === 'cancelled');
const CANCELLED: Conclusion = { behaviour: 'unknown', sentence: 'Cancelled: there is no verdict.' };

function whyUnknown(reports: Report[]): string | undefined {
  const open = reports.find(({ verdict }) => verdict.kind === 'undecided');
  if (open?.undecided.length) return 'Cannot tell without an answer. Supply one below.';
  if (open) return open.verdict.sentence;
  return reports.some(report => counted(report).length === 0) ? 'This hook would not run.' : undefined;
}

/** `last` is a pass with stop_hook_active that sends Claude back once more. */
function looping(last: Report): Conclusion {
  if (last.verdict.kind === 'crashed')
    return { behaviour: 'loops', sentence: 'Would loop: it crashes with exit 2, which Claude Code takes for a block.' };
  const objectors = counted(last).filter(({ result }) => result === 'blocked');
  if (objectors.length > 0 && objectors.every(({ supplied }) => supplied)) {
    const caveat =
      'One answer stood for both passes. Claude Code asks again on each, so have the answer be yes when "stop_hook_active" is true.';
    return { behaviour: 'unknown', sentence: `Would loop only if the answer stays the same. ${caveat}` };
  }
  const how = last.blocked ? 'blocks' : 'wakes Claude';
  const remedy = `Unless it keeps a count of its own, Claude is sent back ${MOST_STOP_BLOCKS.word} times. Let it pass when "stop_hook_active" is true.`;
  return { behaviour: 'loops', sentence: `Would loop: it ${how} on the second pass too. ${remedy}` };
}

/** The last pass decides whether Claude gets to stop, and those before it how soon. */
function conclude(earlier: Report[], last: Report): Conclusion {
  const unknown = whyUnknown([...earlier, last]);
  if (unknown) return { behaviour: 'unknown', sentence: unknown };
  if (sendsBack(last)) return looping(last);

  const broken = counted(last).find(isFailure);
  if (broken) {
    const how = broken.result === 'timeout' ? 'Timeout' : 'Hook error';
    const when = earlier.length > 0 ? ' on the last pass' : '';
    return { behaviour: 'fails', sentence: `${how}${when}, which is no block: Claude would stop unchecked.` };
  }
  if (earlier.length === 0) return { behaviour: 'stops', sentence: 'Lets Claude stop.' };
  if (earlier.length > 1)
    return { behaviour: 'blocks-few', sentence: `Blocks ${earlier.length} times, and then lets Claude stop.` };
  return earlier.some(({ blocked }) => blocked)
    ? { behaviour: 'blocks-once', sentence: 'Blocks once, and then lets Claude stop.' }
    : { behaviour: 'blocks-once', sentence: 'Wakes Claude once, and then lets it stop.' };
}

type Pass = (label: string, active: boolean, pretend?: string) => Promise<Report>;

async function verifyAnyHook(pass: Pass): Promise<Conclusion> {
  const first = await pass('First pass', false);
  if (wasCancelled(first)) return CANCELLED;
  const letsStop = !sendsBack(first) && first.verdict.kind !== 'undecided';
  const second = await pass(letsStop ? 'Second pass, if it comes to one' : 'Second pass', true);
  if (wasCancelled(second)) return CANCELLED;
  return sendsBack(first) ? conclude([first], second) : conclude([], first);
}

async function verifyBuiltGate(pass: Pass): Promise<Conclusion> {
  const holding = await pass('The proofs hold', false, 'passed');
  if (wasCancelled(holding)) return CANCELLED;
  const earlier: Report[] = [];
  let last = await pass('A proof fails', false, 'failed');
  while (sendsBack(last) && earlier.length < MOST_STOP_BLOCKS.count) {
    earlier.push(last);
    const which = earlier.length === 1 ? 'the second pass' : `pass ${earlier.length + 1}`;
    last = await pass(`It still fails on ${which}`, true, 'failed');
  }
  if (wasCancelled(last)) return CANCELLED;
  if (holding.blocked) return { behaviour: 'fails', sentence: 'It blocks even when its proofs hold.' };
  const { behaviour, sentence } = conclude(earlier, last);
  return { behaviour, sentence: `${sentence} The proofs' results were pretended, so the project is untouched.` };
}

export async function verifyStop(run: RunPass, isBuiltGate: boolean): Promise<Verification> {
  const passes: Verification['passes'] = [];
  const pass: Pass = async (label, active, pretend) => {
    const report = await run(active, pretend ? { [PRETEND]: pretend } : {});
    passes.push({ label, report });
    return report;
  };
  const conclusion = await (isBuiltGate ? verifyBuiltGate(pass) : verifyAnyHook(pass));
  return { ...conclusion, passes, telling: isBuiltGate && passes.length > 1 ? 1 : 0 };
}
