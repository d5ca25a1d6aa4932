import { isFailure } from '../dry-run/failure';
import type { Report } from '../dry-run/report';
import { maskSecrets } from '../secrets';
import { quote, shorten } from '../wording';
import type { Expectation } from './case-file';

export interface Judgement {
  passed: boolean;
  message: string;
  /** The same lines on both sides, to be shown as a diff. */
  expected?: string;
  actual?: string;
}

export function judge(expect: Expectation, report: Report): Judgement {
  const { verdict, toClaude, undecided } = report;
  const fired = report.handlers.filter(({ counts }) => counts);
  const failed = fired.filter(isFailure);
  const seen = toClaude.join('\n');
  const unseen = expect.claudeSees?.find(text => !seen.includes(text));
  const seesRight = expect.claudeSees?.length === 0 ? !seen : unseen === undefined;

  const wanted = { ...expect, hookError: expect.hookError ?? false, fires: expect.fires ?? true };
  const got: Required<Expectation> = {
    blocked: report.blocked,
    claudeSees: seesRight ? (expect.claudeSees ?? []) : toClaude,
    permission: report.permission ?? 'none',
    halted: report.halted,
    hookError: failed.length > 0,
    fires: fired.length > 0,
  };
  const complaints: Record<keyof Expectation, string> = {
    fires: got.fires ? 'A hook fired, and none should.' : 'No hook fired.',
    hookError: got.hookError ? `${failed[0]?.name} failed.` : 'No hook failed, and one should.',
    blocked: got.blocked ? 'It is blocked, and should not be.' : 'It should be blocked, and is not.',
    halted: `Claude's turn ${got.halted ? 'ends, and should not' : 'should end, and does not'}.`,
    permission: `The permission is ${got.permission}, not ${expect.permission}.`,
    claudeSees: `Claude should see ${unseen === undefined ? 'nothing' : quote(unseen)}, and sees ${seen ? `"${shorten(seen, 200)}"` : 'nothing'}.`,
  };
  const fields = (Object.keys(complaints) as (keyof Expectation)[]).filter(field => wanted[field] !== undefined);
  const wrong = fields.filter(field => JSON.stringify(wanted[field]) !== JSON.stringify(got[field]));

  if (verdict.kind === 'undecided') {
    return {
      passed: false,
      message: `${verdict.sentence}${undecided.length > 0 ? ' Give the case an "answer".' : ''}`,
    };
  }
  if (wrong.length === 0) return { passed: true, message: verdict.sentence };
  const lines = (values: Expectation) =>
    maskSecrets(fields.map(field => `${field}: ${JSON.stringify(values[field])}\n`).join(''));
  const message = [...wrong.map(field => complaints[field]), ...verdict.reasons.map(({ text }) => text)].join(' ');
  return { passed: false, message: maskSecrets(message), expected: lines(wanted), actual: lines(got) };
}
