// Puts a decision in words.
import type { Configuration } from '../../configuration/configuration';
import { hookName, type Hook } from '../../configuration/hook';
import { isWindowsPath } from '../../paths';
import { ON_FAILURE_NEEDS } from '../../spec/handlers';
import type { EventSpec, Guard } from '../../spec/event-spec';
import { MOST_STOP_BLOCKS } from '../../spec/events';
import { isShellTool } from '../../spec/tools';
import { all, plural } from '../../wording';
import type { Conclusions, Reason } from './conclusions';
import { countedIn, wakesAfterStop, wentAmiss, type Decided, type Decision } from './decision';
import { worded, type Effect, type Objection } from './effect';
import type { Plan } from './plan';
import type { Fate } from './proceeds';
import { uncheckedResult } from './tool-result';

/** The name of each decision in `--json`. `missed`: the action goes ahead, and a hook failed or was kept from running. */
const KINDS = {
  blocked: 'blocked',
  failedClosed: 'crashed',
  halted: 'halted',
  asked: 'asks',
  approved: 'passed',
  feedback: 'feedback',
  failedOpen: 'missed',
  notRun: 'missed',
  passed: 'passed',
} as const satisfies Record<Decision, string>;

export interface Verdict {
  kind: (typeof KINDS)[Decision] | 'undecided';
  sentence: string;
  reasons: Reason[];
  /** What it assumes or leaves out. */
  caveats: string[];
}

interface Grounds {
  objections: Objection[];
  effects: Map<Hook, Effect>;
  plan: Plan;
  configuration: Configuration;
  fate?: Fate;
  alone: boolean;
}

export const CANCELLED = 'Cancelled: there is no verdict.';

export function verdictFor(event: EventSpec, report: Decided, grounds: Grounds): Verdict {
  const conditions = conditionsOf(report, grounds).concat(grounds.fate?.condition ?? []);
  const condition = conditions.length > 0 ? ` This holds only ${all(conditions)}.` : '';
  return {
    kind: kindOf(report),
    sentence: (whyUndecided(report) ?? headline(event, report, grounds)) + condition,
    reasons: reasons(event, report, grounds),
    caveats: caveatsOn(report),
  };
}

function kindOf(report: Decided): Verdict['kind'] {
  if (report.doubt) return 'undecided';
  if (report.permission === 'defer') return 'halted';
  const kind = KINDS[report.decision];
  return kind === 'passed' && countedIn(report).some(wentAmiss) ? 'missed' : kind;
}

const objectorsIn = ({ effects, objections }: Grounds) =>
  [...effects].filter(([, { objection }]) => objection && objections.includes(objection));

/** What must have happened for the hooks to apply. A block by a hook that always applies needs none of it. */
function conditionsOf({ decision, doubt }: Decided, grounds: Grounds): string[] {
  if (decision === 'blocked' && !doubt && objectorsIn(grounds).some(([hook]) => !hook.source.condition)) return [];
  return [...new Set(grounds.plan.steps.flatMap(({ hook, skipped }) => (!skipped && hook.source.condition) || []))];
}

function whyUndecided({ doubt, undecided }: Decided): string | undefined {
  const hooks = undecided.length === 1 ? 'a hook' : plural(undecided.length, 'hook');
  const sentences = {
    cancelled: CANCELLED,
    unanswered: `Depends on the answer of ${hooks} that a dry run does not ask.`,
    unreadFile: 'Cannot tell: a file that may hold hooks could not be read.',
  };
  return doubt && sentences[doubt];
}

function headline(event: EventSpec, report: Decided, grounds: Grounds): string {
  const { decision, halted, permission, others, updatedInput, outputs, payload } = report;
  const guard = (isShellTool(String(payload.tool_name)) && event.guard?.ofCommand) || event.guard;
  if (permission === 'defer') return 'Deferred: under claude -p, the turn would end before the tool runs.';
  const byRules = guard && !report.blocked && headlineByRules(report, guard);
  if (byRules) return byRules + (halted ? " Claude's turn would end." : '');
  const goesOn = (report.proceeds === 'unknown' ? guard?.passedOn : guard?.allowed) ?? '';
  if (decision === 'halted') return `Claude's turn would end${goesOn ? `, and ${goesOn}` : ''}.`;
  if (!guard) return headlineWithoutGuard(report, grounds);

  const andEnds = halted && !event.guard?.endsTurn ? ", and Claude's turn would end" : '';
  if (decision === 'blocked') return `Blocked: ${guard.blocked}${andEnds}.`;
  if (decision === 'failedClosed') return `A hook failed, and that blocks: ${guard.blocked}${andEnds}.`;
  if (wakesAfterStop(report)) return 'Claude would stop, and then be woken to keep working.';

  const rewritten = updatedInput ? ', with rewritten input' : '';
  const allowed = decision === 'approved' ? 'it allows the action' : goesOn;
  if (others > 0) return `Not blocked by this hook: ${allowed}${rewritten}, unless another hook blocks.`;
  if (decision === 'approved' && report.proceeds === 'unknown') return `Allowed by a hook: ${goesOn}${rewritten}.`;
  if (decision === 'approved') return `Allowed: it would go ahead without asking you${rewritten}.`;
  if (outputs.action === 'accept') return "Answered: the server would get the hook's answer in place of yours.";
  return `Not blocked: ${goesOn}${rewritten}.`;
}

/** Where the call would be refused or asked about, though no hook blocks it. */
function headlineByRules({ event, decision, proceeds, unasked }: Decided, guard: Guard): string | undefined {
  const asked = 'would be asked first. Under claude -p, where nobody can answer, it is refused.';
  if (proceeds === 'no')
    return `Refused${unasked ? ' before any hook is asked' : ', though no hook blocks'}: ${guard.blocked}.`;
  if (decision === 'asked') return proceeds === 'asks' ? `You ${asked}` : 'A hook wants you to be asked first.';
  return proceeds === 'asks' && event === 'PreToolUse' ? `No hook blocks, but you ${asked}` : undefined;
}

function headlineWithoutGuard({ event, decision, outputs }: Decided, { alone, objections }: Grounds): string {
  if (decision === 'notRun') return `${alone ? 'This hook would not' : 'No hook would'} run on this ${event}.`;
  if (outputs.retry) return 'Claude would be told that it may try the call once more.';
  if (outputs.displayContent !== undefined) return "You would see the hook's text in place of Claude's.";
  if (decision === 'failedClosed') return 'A hook failed, and Claude would read its error.';
  if (decision === 'failedOpen') return 'A hook failed, and Claude Code would carry on.';
  if (decision !== 'feedback') return 'Done: Claude Code would carry on, and tell Claude nothing.';
  if (outputs.updatedToolOutput !== undefined) return "Claude would read the hook's result in place of the tool's.";
  return objections.length > 0
    ? 'Feedback: Claude would read the objection. Nothing is undone.'
    : 'Claude would get added context.';
}

function reasons(event: EventSpec, { handlers, mods, unasked }: Decided, grounds: Grounds): Verdict['reasons'] {
  const { objections, configuration, alone } = grounds;
  const counted = countedIn({ handlers });
  const objectors = objectorsIn(grounds);
  const decisive = objectors.flatMap(([hook, { objection }]) => {
    const how = objection?.by === 'exit 2' ? 'exited 2' : objection?.by === 'answer' ? 'answered no' : undefined;
    const closed = hook.written.onFailure === 'block' && 'failed, and has "onFailure": "block"';
    const needs = how ? '' : ` ${ON_FAILURE_NEEDS}`;
    return (how ?? closed)
      ? { text: `${hookName(hook)} ${how ?? closed}.${needs}`, file: hook.source.path, line: hook.line }
      : [];
  });
  const ownerless = objections.filter(objection => !objectors.some(([, effect]) => effect.objection === objection));
  const ignored = alone
    ? []
    : configuration.ignoredFiles.filter(
        ({ source }) => !source.condition || handlers.some(({ file }) => file === source.path),
      );
  const isExplained = (file: string) => ignored.some(({ source }) => source.path === file);
  const skipped =
    !unasked && (counted.length === 0 || alone) ? handlers.filter(run => !run.counts && !isExplained(run.file)) : [];
  return [
    ...ignored.map(({ source, why, line }) => ({ text: why, file: source.path, line })),
    ...decisive,
    ...ownerless.map(objection => ({ text: worded(objection) })),
    ...counted.flatMap(({ notes, file, line, crashedAt }) =>
      notes.map((text, index) => ({ text, file, line, ...(index === 0 && crashedAt) })),
    ),
    ...(grounds.fate?.reasons ?? []),
    ...skipped.slice(0, 3).map(({ name, why, file, line }) => ({
      text: `${name} does not run. ${why}`,
      file,
      line: configuration.ignoredFiles.find(({ source }) => source.path === file)?.line ?? line,
    })),
    ...(handlers.length + ignored.length + mods.length === 0 ? [{ text: `No hook is set up for ${event.name}.` }] : []),
  ];
}

/** `byModel`: the supplied answers came from the person's own Claude Code. */
export function caveatsOn(report: Decided, byModel = false): string[] {
  const answer = byModel
    ? 'This rests on an answer from your own Claude Code, which only approximates the real call.'
    : 'This rests on a supplied answer. No model or MCP tool was asked.';
  return countedIn(report).some(({ supplied }) => supplied) ? [answer, ...report.assumptions] : report.assumptions;
}

export function assumptionsOf(
  event: EventSpec,
  { handlers, blocked, payload, outputs, others }: Conclusions,
  { plan, configuration }: Grounds,
): string[] {
  return [
    event.loops &&
      blocked &&
      payload.stop_hook_active === true &&
      `This is the second pass, and it blocks again. A hook that always does costs ${MOST_STOP_BLOCKS.word} more turns before Claude Code gives up.`,
    plan.steps.find(step => step.assumes)?.assumes,
    uncheckedResult(outputs, payload),
    others > 0 && `${plural(others, 'other hook')} would also fire on this input.`,
    !event.recorded && `For ${event.name}, this rests on Claude Code's documentation, not on recorded runs.`,
    isWindowsPath(configuration.project) &&
      countedIn({ handlers }).some(({ type }) => type === 'command') &&
      "On Windows, how hooks are started rests on Claude Code's documentation, not on recorded runs.",
  ].filter(text => typeof text === 'string');
}
