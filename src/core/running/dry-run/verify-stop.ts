import { MOST_STOP_BLOCKS } from '../../spec/events';
import { countedIn, failuresIn, wakesAfterStop } from './decision';
import { MOD_MAY_CHANGE } from './mods';
import type { Report } from './report';
import { CANCELLED } from './verdict';

export type StopBehaviour = 'stops' | 'blocks-once' | 'blocks-few' | 'loops' | 'fails' | 'unknown';

export interface Verification {
  behaviour: StopBehaviour;
  sentence: string;
  /** What follows it, a sentence or two each. */
  details?: string[];
  passes: { label: string; report: Report }[];
  /** The index of the pass that says most. */
  telling: number;
}

/** Runs the hook once. `active` is the payload's stop_hook_active. */
export type RunPass = (active: boolean, env: Record<string, string>) => Promise<Report>;

/** A gate that Hookwright built reads this variable, and then runs no proof. */
export const PRETEND = 'STOP_GATE_PRETEND';

type Conclusion = Pick<Verification, 'behaviour' | 'sentence' | 'details'>;

const sendsBack = (report: Report) => report.blocked || wakesAfterStop(report);
const wasCancelled = ({ doubt }: Report) => doubt === 'cancelled';
const NO_VERDICT: Conclusion = { behaviour: 'unknown', sentence: CANCELLED };

function undecided(reports: Report[]): Conclusion | undefined {
  const open = reports.find(({ doubt }) => doubt);
  if (open?.undecided.length)
    return { behaviour: 'unknown', sentence: 'Cannot tell without an answer.', details: ['Supply one below.'] };
  if (open) return { behaviour: 'unknown', sentence: open.verdict.sentence };
  const isSkipped = reports.some(({ decision }) => decision === 'notRun');
  return isSkipped ? { behaviour: 'unknown', sentence: 'This hook would not run.' } : undefined;
}

/** `last` is a pass with stop_hook_active that sends Claude back once more. */
function looping(last: Report): Conclusion {
  if (last.decision === 'failedClosed')
    return { behaviour: 'loops', sentence: 'Would loop: it crashes with exit 2, which Claude Code takes for a block.' };
  const objectors = countedIn(last).filter(({ result }) => result === 'blocked');
  if (objectors.length > 0 && objectors.every(({ supplied }) => supplied)) {
    const caveat =
      'One answer stood for both passes. Claude Code asks again on each, so have the answer be yes when "stop_hook_active" is true.';
    return { behaviour: 'unknown', sentence: 'Would loop only if the answer stays the same.', details: [caveat] };
  }
  const how = last.blocked ? 'blocks' : 'wakes Claude';
  const remedy = `Unless it keeps a count of its own, Claude is sent back ${MOST_STOP_BLOCKS.word} times. Let it pass when "stop_hook_active" is true.`;
  return { behaviour: 'loops', sentence: `Would loop: it ${how} on the second pass too.`, details: [remedy] };
}

/** The last pass decides whether Claude gets to stop, and those before it how soon. */
function conclude(earlier: Report[], last: Report): Conclusion {
  const unknown = undecided([...earlier, last]);
  if (unknown) return unknown;
  if (sendsBack(last)) return looping(last);

  const [broken] = failuresIn(last);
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
  if (wasCancelled(first)) return NO_VERDICT;
  const letsStop = !sendsBack(first) && !first.doubt;
  const second = await pass(letsStop ? 'Second pass, if it comes to one' : 'Second pass', true);
  if (wasCancelled(second)) return NO_VERDICT;
  return sendsBack(first) ? conclude([first], second) : conclude([], first);
}

async function verifyBuiltGate(pass: Pass): Promise<Conclusion> {
  const holding = await pass('The proofs hold', false, 'passed');
  if (wasCancelled(holding)) return NO_VERDICT;
  const earlier: Report[] = [];
  let last = await pass('A proof fails', false, 'failed');
  while (sendsBack(last) && earlier.length < MOST_STOP_BLOCKS.count) {
    earlier.push(last);
    const which = earlier.length === 1 ? 'the second pass' : `pass ${earlier.length + 1}`;
    last = await pass(`It still fails on ${which}`, true, 'failed');
  }
  if (wasCancelled(last)) return NO_VERDICT;
  if (holding.blocked) return { behaviour: 'fails', sentence: 'It blocks even when its proofs hold.' };
  const { details = [], ...conclusion } = conclude(earlier, last);
  return { ...conclusion, details: [...details, "The proofs' results were pretended, so the project is untouched."] };
}

/** A fault of the hook's own keeps its look, since it is one whatever a mod does. */
function leftOpenByMods(conclusion: Conclusion, passes: Verification['passes']): Conclusion {
  const { behaviour, sentence } = conclusion;
  if (behaviour === 'unknown' || passes.every(({ report }) => report.mods.length === 0)) return conclusion;
  const isFault = behaviour === 'loops' || behaviour === 'fails';
  return { ...conclusion, behaviour: isFault ? behaviour : 'unknown', sentence: `${MOD_MAY_CHANGE} ${sentence}` };
}

export async function verifyStop(run: RunPass, isBuiltGate: boolean): Promise<Verification> {
  const passes: Verification['passes'] = [];
  const pass: Pass = async (label, active, pretend) => {
    const report = await run(active, pretend ? { [PRETEND]: pretend } : {});
    passes.push({ label, report });
    return report;
  };
  const conclusion = await (isBuiltGate ? verifyBuiltGate(pass) : verifyAnyHook(pass));
  return { ...leftOpenByMods(conclusion, passes), passes, telling: isBuiltGate && passes.length > 1 ? 1 : 0 };
}
