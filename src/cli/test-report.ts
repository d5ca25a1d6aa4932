import { CASES_FOLDER } from '../core/running/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../core/running/cases/judge';
import { remarkOn } from '../core/running/confirm/confirmation';
import { plural } from '../core/wording';
import type { ConfirmedJudgement } from '../node/cases/judge-case';
import { shownPath } from './command';
import { styled, type Line, type Style } from './output';

export type CaseResult = ConfirmedJudgement & { name: string; file: string; line: number };

export interface TimedResult {
  result: CaseResult;
  durationMs: number;
}

/** A failure, a mark to remove, or a case that Claude Code did not confirm. */
export const needsAttention = ({ passed, knownGap, real }: CaseResult): boolean =>
  !passed || knownGap === 'closed' || (!!real && !real.agrees);

export function caseLines(result: CaseResult): Line[] {
  const remark = result.real && remarkOn(result.real);
  return [outcomeLine(result), ...(remark ? [`    ${remark}`] : [])];
}

function outcomeLine({ name, passed, knownGap, message, file, line }: CaseResult): Line {
  const at = (style: Style, label: string) => [
    `${shownPath(file, process.cwd())}:${line}:1: `,
    styled(style, label),
    `: ${name}: ${message}`,
  ];
  if (knownGap) return knownGap === 'open' ? at('yellow', KNOWN_GAP) : at('cyan', 'note');
  return passed ? [styled('green', 'ok'), `  ${name}`] : at('red', 'error');
}

export function total(cases: CaseResult[]): string {
  if (cases.length === 0) return `No cases in ${CASES_FOLDER}.`;
  const gaps = (state: Judgement['knownGap']) => cases.filter(({ knownGap }) => knownGap === state).length;
  const confirmed = cases.flatMap(({ real }) => (real && real.blocked !== null ? real.version : []));
  const counts = [
    plural(cases.length, 'case'),
    `${cases.filter(({ passed }) => !passed).length} failed`,
    gaps('open') > 0 && plural(gaps('open'), KNOWN_GAP),
    gaps('closed') > 0 && `${plural(gaps('closed'), 'gap')} closed`,
    cases.some(({ real }) => real) && `${confirmed.length} decided by Claude Code ${confirmed[0] ?? ''}`.trim(),
  ];
  return `${counts.filter(Boolean).join(', ')}.`;
}
