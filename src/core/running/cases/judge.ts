import type { Report } from '../dry-run/report';
import type { ListName } from './case-list';
import type { Case } from './case-shape';
import { checksOf, type Check, type FilesAfter } from './checks';

export const KNOWN_GAP = 'known gap';

export interface Judgement {
  /** It fails nothing, which also holds for a known gap. */
  passed: boolean;
  message: string;
  /** For a case that is kept as a known gap: whether the hooks still fall short of it. */
  knownGap?: 'open' | 'closed';
  /** The same lines on both sides, to be shown as a diff. */
  expected?: string;
  actual?: string;
}

/** A run's real report, with what masks the secrets that its hooks were given. */
export interface JudgedRun {
  report: Report;
  shown: <T>(value: T) => T;
}

export function judge(
  { expect, knownGap }: Case,
  { report, shown }: JudgedRun,
  more: { listed?: ListName; files?: FilesAfter } = {},
): Judgement {
  const { doubt, undecided } = report;
  const verdict = shown(report.verdict);
  if (doubt) {
    return {
      passed: false,
      message: `${verdict.sentence}${undecided.length > 0 ? ' Give the case an "answer".' : ''}`,
    };
  }
  const checks = checksOf(expect, report, more.files ?? {}, more.listed === 'allow');
  const complaints = checks.flatMap(({ complaint }) => complaint ?? []);
  if (complaints.length === 0) {
    if (!knownGap) return { passed: true, message: verdict.sentence };
    const message = 'This known gap has closed. Remove "knownGap", so that the case fails if it opens again.';
    return { passed: true, knownGap: 'closed', message };
  }

  const lines = (side: (check: Check) => unknown) =>
    checks.map(check => `${check.field}: ${JSON.stringify(shown(side(check)))}\n`).join('');
  const why = typeof knownGap === 'string' && knownGap ? [`(${knownGap})`] : [];
  return {
    passed: !!knownGap,
    ...(!!knownGap && { knownGap: 'open' }),
    message: shown([...new Set([...complaints, ...report.verdict.reasons.map(({ text }) => text), ...why])].join(' ')),
    expected: lines(({ wanted }) => wanted),
    actual: lines(({ wanted, got, complaint }) => (complaint ? got : wanted)),
  };
}
