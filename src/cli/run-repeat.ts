import type { Measurement } from '../core/history/cost/measurement';
import { plural } from '../core/wording';
import { Misuse } from './command';

const MOST_REPEATS = 1000;

export interface Measured {
  runs: number;
  waitMs: number;
  hooks: Measurement[];
}

export function repeatCount(text: string): number {
  const count = /^\d+$/.test(text) ? Number(text) : 0;
  if (count < 1 || count > MOST_REPEATS) throw new Misuse(`--repeat takes a whole number from 1 to ${MOST_REPEATS}.`);
  return count;
}

function lineOf({ name, medianMs, slowestMs, totalMs, failures, contextLength, background }: Measurement): string {
  const facts = [
    `median ${medianMs} ms, slowest ${slowestMs} ms, total ${totalMs} ms`,
    contextLength > 0 && `${plural(contextLength, 'character')} of context a run`,
    failures > 0 && `failed ${plural(failures, 'time')}`,
    background && 'in the background, so it adds no wait',
  ];
  return `  ${name}  ${facts.filter(Boolean).join('; ')}`;
}

export function measuredLines({ runs, waitMs, hooks }: Measured): string[] {
  if (hooks.length === 0) return ['Nothing was measured: no command or HTTP hook fires on this input.'];
  return [`Measured in ${plural(runs, 'run')}: Claude would wait ${waitMs} ms for these hooks.`, ...hooks.map(lineOf)];
}
