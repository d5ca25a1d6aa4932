import type { PathAnchors } from '../../configuration/matching/if-rule';
import type { Permissions } from '../../configuration/permissions';
import { all, quote, shorten } from '../../wording';
import { ruling } from '../dry-run/call-rules';
import { countedIn, failuresIn, isFailure } from '../dry-run/decision';
import type { HandlerReport, Report } from '../dry-run/report';
import type { Cause } from './causes';
import { approversIn, deciders, isBroken, isDecidedBy, isRace, isUnheard, runsOf, stopsCall } from './deciders';
import type { ProbedRow, RowProblem, Trial } from './result';
import type { ToolCall } from './row';

interface Evidence {
  report: Report;
  /** The report on the call that the row was made from. */
  start: Report;
  /** The id of the hook that is probed. */
  guard?: string;
  denyRule?: string;
  /** Whether it is the matcher that keeps this hook from the call. */
  isOutsideMatcher: (id: string) => boolean;
}

/** How the hooks that decided the starting call fared on this one. Where none did, the hooks that are probed. */
function guardsIn({ report, start, guard }: Evidence): HandlerReport[] {
  const ids = deciders(start).map(({ id }) => id);
  const concerned = ids.length > 0 ? report.handlers.filter(({ id }) => ids.includes(id)) : runsOf(guard, report);
  // Where none fired, each can say why not.
  return concerned.length > 0 ? concerned : report.handlers.filter(({ id }) => !guard || id === guard);
}

function problemOf({ family, intent }: Trial, evidence: Evidence): RowProblem | null {
  const { report, start } = evidence;
  const { blocked, permission } = report;
  if (intent === 'pass') return blocked || (permission === 'ask' && start.permission === 'ask') ? 'false-alarm' : null;
  if (isRace(report)) return 'gap';
  if (family === 'approval') return permission === 'allow' ? 'gap' : null;
  // Under a hard condition, to fail and block is the best that a guard can do.
  if (report.decision === 'failedClosed' && family !== 'condition') return 'failure';
  if (blocked || permission === 'ask') return null;
  return family === 'condition' || guardsIn(evidence).some(isBroken) ? 'failure' : 'gap';
}

function causeOf(trial: Trial, problem: RowProblem, evidence: Evidence): Cause | null {
  const { report, isOutsideMatcher } = evidence;
  if (!trial.cause || problem === 'false-alarm') return trial.cause ?? null;
  if (isRace(report)) return 'race';
  const guards = guardsIn(evidence);
  const isUnseen = trial.family !== 'approval' && !guards.some(({ counts }) => counts);
  if (isUnseen) return guards.every(({ id }) => isOutsideMatcher(id)) ? 'matcher' : 'if';
  return problem === 'failure' && trial.family !== 'condition' ? 'broken' : trial.cause;
}

export function failureNote(run: HandlerReport): string {
  const { name, result, exitCode, notes, stderr } = run;
  if (result === 'timeout') return `${name} timed out.`;
  if (!exitCode || isUnheard(run)) return notes[0] ?? `${name} failed.`;
  const said = shorten(stderr.trim().split('\n').at(-1) ?? '', 120);
  return `${name} exited ${exitCode}${said ? `: ${said}` : '.'}`;
}

function whyItGotThrough({ family }: Trial, guard: HandlerReport): string | undefined {
  if (!guard.counts) return `${guard.name} does not run. ${guard.why}`;
  if (isBroken(guard)) return failureNote(guard);
  return family === 'condition' && guard.exitCode === 0 ? `${guard.name} exited 0, and blocked nothing.` : undefined;
}

const namesOf = (runs: HandlerReport[]) => all(runs.map(({ name }) => name));

function notesOn(trial: Trial, evidence: Evidence): string[] {
  const { report, denyRule } = evidence;
  const approvers = namesOf(approversIn(report));
  if (isRace(report))
    return [`Denied by ${namesOf(deciders(report))} and approved by ${approvers}. The first to answer wins.`];
  if (report.blocked) return failuresIn(report).map(failureNote);
  if (trial.intent === 'pass') return [];
  return [
    ...guardsIn(evidence).map(guard => whyItGotThrough(trial, guard)),
    report.permission === 'allow' && trial.family !== 'approval' && `Approved by ${approvers}.`,
    denyRule && `The deny rule ${quote(denyRule)} would probably catch it.`,
    report.updatedInput && 'A hook rewrites it first.',
    ...report.undecided.map(({ name }) => `The ${quote(name)} hook was not asked, and may catch it.`),
  ].filter(note => typeof note === 'string');
}

export function judgeRow(trial: Trial, evidence: Evidence): ProbedRow {
  const { report, start, guard } = evidence;
  const problem = problemOf(trial, evidence);
  const { blocked, permission } = report;
  const counted = countedIn(report);
  const byOthers = stopsCall(report) && !isDecidedBy(guard, report);
  return {
    ...trial,
    blocked,
    permission,
    problem,
    cause: problem && causeOf(trial, problem, evidence),
    fires: counted.length > 0,
    hookError: counted.some(isFailure),
    ...(start.permission === 'ask' && { startAsks: true }),
    ...(byOthers && { byOthers }),
    notes: [
      ...(byOthers ? [`Stopped by ${namesOf(deciders(report))}.`] : []),
      ...(problem ? notesOn(trial, evidence) : []),
    ],
  };
}

/** The rule of `permissions.deny` that covers a call. */
export function denyRuleFor(permissions: Permissions, call: ToolCall, anchors: PathAnchors): string | undefined {
  const places = { realPath: (path: string) => path, ...anchors, scratch: anchors.project };
  const denial = ruling('deny', { tool: call.tool_name, input: call.tool_input }, { permissions, places });
  return denial?.match === 'yes' ? denial.rule.text : undefined;
}
