import { MOST_STOP_BLOCKS } from '../spec/events';
import { isFailure } from './failure';
import type { Report } from './report';

export type StopBehaviour = 'stops' | 'blocks-once' | 'blocks-few' | 'loops' | 'fails' | 'unknown';

export interface Verification {
  behaviour: StopBehaviour;
  sentence: string;
  passes: { label: string; report: Report }[];
}

/** Runs the hook once. `active` is the payload's stop_hook_active. */
export type RunPass = (active: boolean, env: Record<string, string>) => Promise<Report>;

/** A gate that Hookwright built reads this variable, and then runs no proof. */
export const PRETEND = 'STOP_GATE_PRETEND';

const failed = ({ handlers }: Report) => handlers.find(isFailure);

function conclude(reports: Report[]): Omit<Verification, 'passes'> {
  const broken = reports.find(failed);
  const blocks = reports.filter(({ blocked }) => blocked).length;
  if (reports.some(({ verdict }) => verdict.kind === 'undecided')) {
    return {
      behaviour: 'unknown',
      sentence: 'Cannot tell without an answer. Supply one below, or ask the model, and verify again.',
    };
  }
  if (reports.some(({ handlers }) => !handlers.some(({ counts }) => counts)))
    return { behaviour: 'unknown', sentence: 'This hook would not run.' };
  if (broken?.blocked)
    return { behaviour: 'loops', sentence: 'Would loop: it crashes with exit 2, which Claude Code takes for a block.' };
  if (broken) {
    const how = failed(broken)?.result === 'timeout' ? 'Timeout' : 'Hook error';
    return { behaviour: 'fails', sentence: `${how}, which is no block: Claude would stop unchecked.` };
  }
  if (blocks === 0) return { behaviour: 'stops', sentence: 'Lets Claude stop.' };
  if (reports.at(-1)?.blocked) {
    const remedy = `Unless it keeps a count of its own, Claude is sent back ${MOST_STOP_BLOCKS.word} times. Let it pass when "stop_hook_active" is true.`;
    return { behaviour: 'loops', sentence: `Would loop: it blocks on the second pass too. ${remedy}` };
  }
  return blocks === 1
    ? { behaviour: 'blocks-once', sentence: 'Blocks once, and then lets Claude stop.' }
    : { behaviour: 'blocks-few', sentence: `Blocks ${blocks} times, and then lets Claude stop.` };
}

export async function verifyStop(run: RunPass, isBuiltGate: boolean): Promise<Verification> {
  const passes: Verification['passes'] = [];
  const pass = async (label: string, active: boolean, pretend?: string) => {
    const report = await run(active, pretend ? { [PRETEND]: pretend } : {});
    passes.push({ label, report });
    return report;
  };

  if (!isBuiltGate) {
    const first = await pass('First pass', false);
    const second = await pass('Second pass', true);
    // After a first pass that lets Claude stop, there is no second one.
    return { passes, ...conclude(first.blocked ? [first, second] : [first]) };
  }
  const holding = await pass('The proofs hold', false, 'passed');
  const failing = [
    await pass('A proof fails', false, 'failed'),
    await pass('It still fails on the second pass', true, 'failed'),
  ];
  while (failing.at(-1)?.blocked && failing.length <= MOST_STOP_BLOCKS.count)
    failing.push(await pass(`It still fails on pass ${failing.length + 1}`, true, 'failed'));
  if (holding.blocked) return { passes, behaviour: 'fails', sentence: 'It blocks even when its proofs hold.' };
  const { behaviour, sentence } = conclude(failing);
  return {
    passes,
    behaviour,
    sentence: `${sentence} The proofs' results were pretended, so the project is untouched.`,
  };
}
