import { canonicalJson } from '../../canonical-json';
import { own, type JsonObject } from '../../spec/shape';
import { quote, shorten } from '../../wording';
import { countedIn, isFailure } from '../dry-run/decision';
import type { Report } from '../dry-run/report';
import type { Case, Expectation, ExpectedFile, ListName } from './case-shape';
import { withoutMark } from './file-tools';

export const KNOWN_GAP = 'known gap';

export interface Judgement {
  /** It fails nothing, which also holds for a known gap. */
  passed: boolean;
  message: string;
  /** For a case that is kept as a known gap: whether the hooks still fall short of it. */
  knownGap?: 'open' | 'closed';
  /** In a case with steps, the first that goes wrong, counted from 1. */
  step?: number;
  /** The same lines on both sides, to be shown as a diff. */
  expected?: string;
  actual?: string;
}

export const GAP_CLOSED: Judgement = {
  passed: true,
  knownGap: 'closed',
  message: 'This known gap has closed. Remove "knownGap", so that the case fails if it opens again.',
};

/** A run's real report, with what masks the secrets that its hooks were given. */
export interface JudgedRun {
  report: Report;
  shown: <T>(value: T) => T;
}

export function judge(
  { expect, knownGap }: Pick<Case, 'expect' | 'knownGap'>,
  { report, shown }: JudgedRun,
  more: { listed?: ListName; files?: FilesAfter; mayBeQuiet?: boolean } = {},
): Judgement {
  const { doubt, undecided } = report;
  const verdict = shown(report.verdict);
  if (doubt) {
    return {
      passed: false,
      message: `${verdict.sentence}${undecided.length > 0 ? ' Give the case an "answer".' : ''}`,
    };
  }
  const checks = checksOf(expect, report, more.files ?? {}, more.listed === 'allow', more.mayBeQuiet);
  const complaints = checks.flatMap(({ complaint }) => complaint ?? []);
  if (complaints.length === 0) return knownGap ? GAP_CLOSED : { passed: true, message: verdict.sentence };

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

/** The texts of the files that a case asks about, once its hooks have run. */
export type FilesAfter = Record<string, string | undefined>;

/** One expectation beside what happened. It is met when there is no complaint. */
interface Check {
  field: string;
  wanted: unknown;
  got: unknown;
  complaint?: string;
}

const excerpt = (text: string) => `"${shorten(text, 200)}"`;

function equal<T>(field: string, wanted: T | undefined, got: T, complaint: string): Check[] {
  return wanted === undefined ? [] : [{ field, wanted, got, complaint: wanted === got ? undefined : complaint }];
}

/** Text in `overtaken` counts too, or a case would pass and fail by which of two guards was slower. */
function sees(
  field: string,
  who: string,
  wanted: string[] | undefined,
  got: string[],
  overtaken: string[] = [],
): Check[] {
  if (!wanted) return [];
  const seen = got.join('\n');
  const unseen = wanted.find(text => ![seen, ...overtaken].some(said => said.includes(text)));
  const isRight = wanted.length === 0 ? !seen : unseen === undefined;
  const complaint = `${who} should see ${unseen === undefined ? 'nothing' : quote(unseen)}, and sees ${seen ? excerpt(seen) : 'nothing'}.`;
  return [{ field, wanted, got, complaint: isRight ? undefined : complaint }];
}

function rewriteComplaint(wanted: JsonObject | null, got: JsonObject | null): string | undefined {
  if (!got) return wanted ? 'The input should be rewritten, and is not.' : undefined;
  if (!wanted) return `The input is rewritten to ${shorten(canonicalJson(got), 200)}, and should not be.`;
  const wrong = Object.keys(wanted).find(name => canonicalJson(wanted[name]) !== canonicalJson(own(got, name)));
  if (wrong === undefined) return undefined;
  const shown = (value: unknown) => (value === undefined ? 'missing' : shorten(canonicalJson(value), 200));
  return `In the rewritten input, ${quote(wrong)} should be ${shown(wanted[wrong])}, and is ${shown(own(got, wrong))}.`;
}

function fileComplaint(path: string, wanted: ExpectedFile, got: string | undefined): string | undefined {
  if (got === undefined) return wanted === null ? undefined : `${path} should exist, and does not.`;
  if (wanted === null) return `${path} exists, and should not.`;
  const unix = (text: string) => withoutMark(text).replaceAll('\r\n', '\n');
  const exactly = (text: string) => shorten(JSON.stringify(unix(text)), 200);
  if (typeof wanted === 'string')
    return unix(wanted) === unix(got) ? undefined : `${path} should be ${exactly(wanted)}, and is ${exactly(got)}.`;
  const missing = wanted.find(text => !unix(got).includes(unix(text)));
  return missing === undefined ? undefined : `${path} should hold ${quote(missing)}, and is ${exactly(got)}.`;
}

/** An entry of an `allow` list may pass every matcher by, so long as there is a hook to pass. It must not ask. */
function allowedChecks({ fires, permission }: Expectation, report: Report): Check[] {
  const hasHook = report.handlers.length > 0;
  const asks = report.permission === 'ask';
  return [
    ...equal('hasHook', fires === undefined || undefined, hasHook, `No hook is set up for ${report.event}.`),
    ...equal('asks', permission ? undefined : false, asks, 'The user is asked first, and should not be.'),
  ];
}

function checksOf(
  expect: Expectation,
  report: Report,
  files: FilesAfter,
  inAllowList: boolean,
  mayBeQuiet = inAllowList,
): Check[] {
  const { blocked, halted } = report;
  const fired = countedIn(report);
  const [fires, failed] = [fired.length > 0, fired.find(isFailure)];
  const mustFire = expect.fires ?? (mayBeQuiet ? undefined : true);
  const failure = failed ? `${failed.name} failed.` : 'No hook failed, and one should.';
  const permission = report.permission ?? 'none';
  const [wanted, got] = [expect.updatedInput, report.updatedInput ?? null];
  return [
    ...equal('fires', mustFire, fires, fires ? 'A hook fired, and none should.' : 'No hook fired.'),
    ...equal('hookError', expect.hookError ?? false, !!failed, failure),
    ...equal(
      'blocked',
      expect.blocked,
      blocked,
      blocked ? 'It is blocked, and should not be.' : 'It should be blocked, and is not.',
    ),
    ...(inAllowList ? allowedChecks(expect, report) : []),
    ...equal(
      'halted',
      expect.halted,
      halted,
      `Claude's turn ${halted ? 'ends, and should not' : 'should end, and does not'}.`,
    ),
    ...equal('permission', expect.permission, permission, `The permission is ${permission}, not ${expect.permission}.`),
    ...sees('claudeSees', 'Claude', expect.claudeSees, report.toClaude, report.overtaken),
    ...sees('userSees', 'The user', expect.userSees, report.toUser, report.overtaken),
    ...(wanted === undefined ? [] : [{ field: 'updatedInput', wanted, got, complaint: rewriteComplaint(wanted, got) }]),
    ...Object.entries(expect.files ?? {}).map(([path, text]) => ({
      field: `files ${path}`,
      wanted: text,
      got: own(files, path) ?? null,
      complaint: fileComplaint(path, text, own(files, path)),
    })),
  ];
}
