// Holds what real Claude Code did against a dry run's report, and puts both in words.
import { countedIn, failuresIn, isFailure } from '../dry-run/decision';
import { worded } from '../dry-run/effect';
import { modNames } from '../dry-run/mods';
import type { HandlerReport, Report } from '../dry-run/report';
import { PROBED_EVENTS } from '../../spec/events';
import { own } from '../../spec/shape';
import { isOlder } from '../../spec/events';
import { ON_FAILURE_NEEDS, ON_FAILURE_SINCE } from '../../spec/handlers';
import { all, quote } from '../../wording';
import { lastWords } from './claude-failed';
import { UNKNOWN_FATE, unknownFate, type Fate } from './fate';
import { failuresAmong, failuresCompared } from './hook-endings';
import { unknown, type Observation, type StopPass } from './observe';
import type { SeenStep } from './steps';

export interface ConfirmResult extends Observation {
  version: string;
  /** Claude Code was not given the sample, and `why` has the reason. */
  refused?: boolean;
  /** What it assumes or leaves out. */
  caveats: string[];
  /** The variables with addresses that some of the event's hooks went without. */
  withheld?: string[];
  /** The fields of the input for which Claude Code had values of its own, where that may matter. */
  notSent?: string[];
  /** The hooks of the saved files that fire on the input. */
  hookIds?: string[];
  /** Of a case with steps, which has no verdict but theirs. */
  steps?: SeenStep[];
}

export interface Confirmation
  extends Pick<ConfirmResult, 'version' | 'blocked' | 'halted' | 'claudeSees' | 'caveats'>, Partial<Fate> {
  /** What went wrong with each hook that failed. */
  failures: string[];
  /** Null where one of the two has no verdict, or they had different hooks. */
  agrees: boolean | null;
  sentence: string;
  secondPass?: Pick<Confirmation, 'claudeSees' | 'failures' | 'sentence'> & { blocked: boolean };
  /** Whether the dry run said the same, and if not, how it differs. */
  comparison: string;
}

const OUTCOMES: Record<string, [blocked: string, allowed: string]> = {
  PreToolUse: ['Blocked: a hook refused the call.', 'Not blocked: no hook refused the call.'],
  PermissionRequest: ['Blocked: a hook denied permission.', 'Not blocked: no hook denied permission.'],
  UserPromptSubmit: ['Blocked: the prompt did not reach Claude.', 'Not blocked: the prompt reached Claude.'],
  Stop: ['Blocked: Claude was sent back to work.', 'Not blocked: Claude stopped.'],
};

export function sentenceFor(
  event: string,
  { blocked, why = '', refused, byMod, halted, claudeSees, call }: ConfirmResult,
): string {
  if (refused) return `This cannot be confirmed in Claude Code. ${why}`;
  if (blocked === null) return `Cannot tell: ${why}`.trim();
  if (byMod) return 'Not blocked: a mod takes the call past the hooks, whatever they answer.';
  if (blocked && call?.refusedBy === 'mod') return 'Blocked: a mod refused the call.';
  const outcome = OUTCOMES[event]?.[blocked ? 0 : 1];
  if (!outcome && halted) return "Claude's turn ended.";
  if (!outcome && claudeSees.length === 0) return call ? 'No hook told Claude anything.' : 'Claude was told nothing.';
  if (!outcome) return call ? 'Claude heard from a hook.' : 'Claude got added context.';
  return halted && call ? `${outcome} Claude's turn ended.` : outcome;
}

const PROCEEDING = { yes: 'the call would run', asks: 'you would be asked', no: 'the call would be refused' };

/** Undefined unless both know. A dry run of PreToolUse ends at the prompt, whichever hook then answers that. */
function proceedsAlike({ event, proceeds }: Report, { call, prompted }: Observation): boolean | undefined {
  if (event !== 'PreToolUse' || !proceeds || proceeds === 'unknown' || !call || call.proceeds === 'unknown')
    return undefined;
  return proceeds === call.proceeds || (proceeds === 'asks' && !!prompted);
}

const otherProceeding = (report: Report, seen: Observation) =>
  proceedsAlike(report, seen) === false ? own(PROCEEDING, String(report.proceeds)) : undefined;

/** The words themselves are not compared, since a hook may say something else on each run. */
function differenceFrom(report: Report, confirmation: StopPass & { halted?: boolean }): string | undefined {
  if (confirmation.blocked !== report.blocked) return `it is ${report.blocked ? '' : 'not '}blocked`;
  const failed = failuresCompared(confirmation.endings, report);
  if (failed === 'fewer') return 'a hook fails';
  if (failed === 'more') return failuresIn(report).length > 0 ? 'fewer hooks fail' : 'no hook fails';
  if (confirmation.halted !== undefined && confirmation.halted !== report.halted)
    return `Claude's turn ${report.halted ? 'ends' : 'goes on'}`;
  const [heard, atOnce] = [confirmation.claudeSees.length > 0, report.messages.some(({ later }) => !later)];
  if (heard && report.messages.length === 0) return 'Claude is told nothing';
  return !heard && atOnce ? 'Claude is told something' : undefined;
}

/** A tool checks rewritten input only after the point at which Hookwright, without its stand-in, denies the call. */
const isHiddenByDenial = (report: Report, { blocked, call }: Observation) =>
  blocked === false &&
  call?.proceeds === 'unknown' &&
  report.event === 'PreToolUse' &&
  report.decision === 'failedClosed' &&
  report.handlers.some(({ counts, stdout }) => counts && stdout.includes('updatedInput'));

/** The Agent tool tries the deny rules on an agent's name only as it runs, which the stand-in keeps it from. */
const isHiddenByStandIn = ({ payload, proceeds, blocked }: Report, { call }: Observation) =>
  payload.tool_name === 'Agent' && proceeds === 'no' && !blocked && call?.proceeds === 'yes';

const hadOtherHooks = (report: Report, { hookIds }: ConfirmResult) =>
  !!hookIds &&
  countedIn(report)
    .map(({ id }) => id)
    .sort()
    .join() !== hookIds.toSorted().join();

/** What Claude Code did, in words. */
function factsOf(report: Report, seen: ConfirmResult, second = report): Omit<Confirmation, 'agrees' | 'comparison'> {
  const { version, blocked, halted, claudeSees, endings, notSent = [] } = seen;
  const secondPass = seen.secondPass && {
    blocked: seen.secondPass.blocked,
    claudeSees: seen.secondPass.claudeSees,
    failures: failuresAmong(seen.secondPass.endings, second),
    sentence: seen.secondPass.blocked ? 'Claude was sent back again.' : 'Claude stopped.',
  };
  const caveats = [
    blocked === false && seen.call && 'Hookwright kept the call from running.',
    blocked !== null && notSent.length > 0 && `Claude Code used its own ${all(notSent.map(quote))}.`,
    isOlder(version, ON_FAILURE_SINCE) && report.handlers.some(({ failedClosed }) => failedClosed) && ON_FAILURE_NEEDS,
    ...seen.caveats,
  ].filter(text => typeof text === 'string');
  const [sentence, failures] = [sentenceFor(report.event, seen), failuresAmong(endings, report)];
  return { version, blocked, halted, ...seen.call, claudeSees, failures, secondPass, sentence, caveats };
}

export const AGREES = 'This agrees with the dry run.';
const OTHER_HOOKS = 'The dry run had other hooks than the saved files have. Save them, and confirm again.';

/** `second` is the dry run of Stop's second pass, where there is one. */
export function confirmationOf(report: Report, seen: ConfirmResult, second?: Report): Confirmation {
  const { blocked, secondPass, endings, byMod, notSent = [], withheld = [] } = seen;
  if (isHiddenByStandIn(report, seen))
    return confirmationOf(report, {
      ...seen,
      call: unknownFate('a deny rule on an agent counts only once the tool runs.'),
    });
  const cannotTell = (why: string) =>
    confirmationOf(report, {
      ...seen,
      ...unknown(why),
      call: seen.call && UNKNOWN_FATE,
      endings,
      secondPass: undefined,
    });
  const facts = factsOf(report, seen, second);
  const differs = (difference: string): Confirmation => {
    const cause =
      report.mods.length > 0
        ? `Claude Code also ran ${modNames(report.mods)}, which a dry run cannot. By the hooks alone,`
        : 'The dry run differs: it says that';
    return { ...facts, agrees: false, comparison: `${cause} ${difference}. Go by Claude Code.` };
  };
  if (blocked === null && report.unasked && seen.call?.refusedBy === 'rule')
    return { ...facts, sentence: 'Refused before any hook was asked.', agrees: true, comparison: AGREES };
  const proceeding = otherProceeding(report, seen);
  if (report.unasked && proceeding) return differs(proceeding);
  if (blocked === null)
    return proceeding ? differs(proceeding) : { ...facts, agrees: null, comparison: 'The dry run is not confirmed.' };
  if (hadOtherHooks(report, seen)) return { ...facts, agrees: null, comparison: OTHER_HOOKS };
  if (isHiddenByDenial(report, seen)) return cannotTell('the rewritten input is checked only if the call runs.');
  if (report.doubt) return { ...facts, agrees: null, comparison: 'The dry run has no verdict.' };

  const later = second && secondPass && differenceFrom(second, secondPass);
  const difference =
    differenceFrom(report, { ...seen, blocked }) ?? proceeding ?? (later && `on the second pass ${later}`);
  if (!difference) return { ...facts, agrees: true, comparison: AGREES };
  // Where no hook ran, or a mod overrode them all, no field of the input made the difference.
  if (notSent.length > 0 && endings.length > 0 && !byMod)
    return cannotTell(
      `Claude Code cannot be given the input's ${all(notSent.map(quote))}, and with its own, the hooks answered differently.`,
    );
  const { caveats, failures } = facts;
  if (!byMod && report.mods.length === 0 && failures.length === 0 && difference !== proceeding)
    caveats.push('The hooks ran for both, so one that keeps state may have answered differently.');
  if (withheld.length > 0)
    caveats.push(`Claude Code gets no address, so only hooks in a POSIX shell had ${all(withheld)}.`);
  return differs(difference);
}

/** The handlers, with a failure where Claude Code had one. It does not say which of several hooks that was. */
function endedAs({ failures }: Confirmation, report: Report): HandlerReport[] {
  const { handlers } = report;
  if (failures.length === 0) return handlers.map(run => (isFailure(run) ? { ...run, result: 'ok' } : run));
  const [first, ...others] = countedIn(report);
  if (!first || failuresIn(report).length > 0) return handlers;
  const name = others.length > 0 ? 'A hook' : first.name;
  return handlers.map(run => (run === first ? { ...run, name, result: 'error' } : run));
}

/** The report with what Claude Code did in the place of what was worked out. */
export function overruled(report: Report, confirmation: Confirmation): Report {
  const { blocked, halted, claudeSees, agrees, sentence } = confirmation;
  if (blocked === null) return report;
  const messages = [...claudeSees.map(text => ({ text })), ...report.messages.filter(({ later }) => later)];
  const verdict = agrees ? report.verdict : { ...report.verdict, sentence, reasons: [] };
  const handlers = agrees ? report.handlers : endedAs(confirmation, report);
  const seen = { ...report, blocked, halted, messages, toClaude: messages.map(worded), verdict, handlers };
  if (blocked === report.blocked) return seen;
  const permission = PROBED_EVENTS.includes(report.event) ? (blocked ? 'deny' : null) : report.permission;
  return { ...seen, permission, decision: blocked ? 'blocked' : 'passed' };
}

/** One line on a case, where there is more to say than that the two agree. */
export function remarkOn({
  version,
  agrees,
  blocked,
  sentence,
  comparison,
  failures,
  fate,
}: Confirmation): string | undefined {
  if (agrees) return undefined;
  const seen = fate ? `${sentence} ${fate}` : sentence;
  const remark = blocked === null ? `${seen} The dry run decided.` : `In Claude Code ${version}: ${seen} ${comparison}`;
  return [remark, ...failures.map(text => `A hook failed there: ${lastWords(text)}`)].join(' ');
}
