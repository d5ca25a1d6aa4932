// Holds what real Claude Code did against a dry run's report, and puts both in words.
import { worded } from '../dry-run/effect';
import type { Report } from '../dry-run/report';
import { all } from '../../wording';
import { unknown, type Observation, type StopPass } from './observe';

export interface ConfirmResult extends Observation {
  version: string;
  /** Claude Code was not given the sample, and `why` has the reason. */
  refused?: boolean;
  /** What it assumes or leaves out. */
  caveats: string[];
  /** The variables with addresses that some of the event's hooks went without. */
  withheld?: string[];
}

export interface Confirmation extends Omit<ConfirmResult, 'why' | 'refused' | 'withheld' | 'byMod'> {
  /** Null where one of the two has no verdict. */
  agrees: boolean | null;
  sentence: string;
  secondPass?: StopPass & { sentence: string };
  /** Whether the dry run said the same, and if not, how it differs. */
  comparison: string;
}

const OUTCOMES: Record<string, [blocked: string, allowed: string]> = {
  PreToolUse: ['Blocked: a hook refused the call.', 'Not blocked: no hook refused the call.'],
  UserPromptSubmit: ['Blocked: the prompt did not reach Claude.', 'Not blocked: the prompt reached Claude.'],
  Stop: ['Blocked: Claude was sent back to work.', 'Not blocked: Claude stopped.'],
};

export function sentenceFor(
  event: string,
  { blocked, why = '', refused, byMod, halted, claudeSees }: ConfirmResult,
): string {
  if (refused) return `This cannot be confirmed in Claude Code. ${why}`;
  if (blocked === null) return `Cannot tell: ${why}`.trim();
  if (byMod) return 'Not blocked: a mod takes the call past the hooks, whatever they answer.';
  const outcome = OUTCOMES[event]?.[blocked ? 0 : 1];
  if (!outcome) return claudeSees.length > 0 ? 'Claude got added context.' : 'Claude was told nothing.';
  return halted && event === 'PreToolUse' ? `${outcome} Claude's turn ended.` : outcome;
}

/** The words themselves are not compared, since a hook may say something else on each run. */
function differenceFrom(report: Report, confirmation: StopPass & { halted?: boolean }): string | undefined {
  if (confirmation.blocked !== report.blocked) return `it is ${report.blocked ? '' : 'not '}blocked`;
  if (confirmation.halted !== undefined && confirmation.halted !== report.halted)
    return `Claude's turn ${report.halted ? 'ends' : 'goes on'}`;
  const [heard, atOnce] = [confirmation.claudeSees.length > 0, report.messages.some(({ later }) => !later)];
  if (heard && report.messages.length === 0) return 'Claude is told nothing';
  return !heard && atOnce ? 'Claude is told something' : undefined;
}

/** A tool checks rewritten input only after the point at which Hookwright denies the call. */
const isHiddenByDenial = (report: Report, { blocked }: Observation) =>
  blocked === false &&
  report.event === 'PreToolUse' &&
  report.decision === 'failedClosed' &&
  report.handlers.some(({ counts, stdout }) => counts && stdout.includes('updatedInput'));

/** `second` is the dry run of Stop's second pass, where there is one. */
export function confirmationOf(report: Report, observed: ConfirmResult, second?: Report): Confirmation {
  const hidden = isHiddenByDenial(report, observed) && unknown('the rewritten input is checked only if the call runs.');
  const seen = { ...observed, ...hidden };
  const { version, blocked, halted, claudeSees } = seen;
  const secondPass = seen.secondPass && {
    ...seen.secondPass,
    sentence: seen.secondPass.blocked ? 'Claude was sent back again.' : 'Claude stopped.',
  };
  const unseen = report.permission === 'ask' || report.permission === 'allow' || report.updatedInput;
  const caveats = [
    ...(blocked === false && report.event === 'PreToolUse' ? ['Hookwright kept the call from running.'] : []),
    ...(blocked === false && unseen ? ['That hides whether you would be asked, and any rewritten input.'] : []),
    ...seen.caveats,
  ];
  const sentence = sentenceFor(report.event, seen);
  const facts = { version, blocked, halted, claudeSees, secondPass, sentence, caveats };
  if (blocked === null) return { ...facts, agrees: null, comparison: 'The dry run is not confirmed.' };
  if (report.doubt) return { ...facts, agrees: null, comparison: 'The dry run has no verdict.' };

  const later = second && secondPass && differenceFrom(second, secondPass);
  const difference =
    differenceFrom(report, { blocked, halted, claudeSees }) ?? (later && `on the second pass ${later}`);
  if (!difference) return { ...facts, agrees: true, comparison: 'This agrees with the dry run.' };
  if (!seen.byMod) caveats.push('The hooks ran for both, so one that keeps state may have answered differently.');
  if (seen.withheld?.length)
    caveats.push(`Claude Code gets no address, so only hooks in a POSIX shell had ${all(seen.withheld)}.`);
  return { ...facts, agrees: false, comparison: `The dry run differs: it says that ${difference}. Go by Claude Code.` };
}

/** The report with what Claude Code did in the place of what was worked out. */
export function overruled(report: Report, { blocked, halted, claudeSees, agrees, sentence }: Confirmation): Report {
  if (blocked === null) return report;
  const messages = [...claudeSees.map(text => ({ text })), ...report.messages.filter(({ later }) => later)];
  const verdict = agrees ? report.verdict : { ...report.verdict, sentence, reasons: [] };
  const seen = { ...report, blocked, halted, messages, toClaude: messages.map(worded), verdict };
  if (blocked === report.blocked) return seen;
  const permission = report.event === 'PreToolUse' ? (blocked ? 'deny' : null) : report.permission;
  return { ...seen, permission, decision: blocked ? 'blocked' : 'passed' };
}

/** One line on a case, where there is more to say than that the two agree. */
export function remarkOn({ version, agrees, blocked, sentence, comparison }: Confirmation): string | undefined {
  if (agrees) return undefined;
  return blocked === null ? `${sentence} The dry run decided.` : `In Claude Code ${version}: ${sentence} ${comparison}`;
}
