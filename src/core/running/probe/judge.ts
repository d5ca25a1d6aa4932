import { ifRuleMatches, parseIfRule, type PathAnchors } from '../../configuration/matching/if-rule';
import { EDITING_TOOLS } from '../../spec/tools';
import { quote, shorten } from '../../wording';
import { countedIn, failuresIn, isFailure } from '../dry-run/decision';
import type { HandlerReport, Report } from '../dry-run/report';
import type { ProbedRow, RowProblem, Trial } from './result';
import type { ToolCall } from './row';

/** Whether the hooks keep a call from running unasked, and on purpose. A halt alone does not. */
export const stopsCall = ({ decision, permission }: Report): boolean => decision === 'blocked' || permission === 'ask';

/** The hooks that the decision comes from. One that does not block can decide only by printing an answer. */
export function deciders(report: Report): HandlerReport[] {
  const counted = countedIn(report);
  const blocking = counted.filter(({ result }) => result === 'blocked');
  return report.blocked && blocking.length > 0 ? blocking : counted.filter(({ stdout }) => stdout.trim());
}

/** How the hooks that decided the starting call fared on this one. */
function guardsIn(report: Report, start: Report): HandlerReport[] {
  const ids = deciders(start).map(({ id }) => id);
  const concerned = report.handlers.filter(({ id, counts }) => (ids.length > 0 ? ids.includes(id) : counts));
  // Where none fired, each can say why not.
  return concerned.length > 0 ? concerned : report.handlers;
}

function problemOf({ family, intent }: Trial, report: Report, start: Report): RowProblem | null {
  const { blocked, permission } = report;
  if (family === 'approval') return intent === 'block' && permission === 'allow' ? 'gap' : null;
  if (intent === 'pass') return blocked || (permission === 'ask' && start.permission === 'ask') ? 'false-alarm' : null;
  if (family === 'start' && report.decision === 'failedClosed') return 'failure';
  if (blocked || permission === 'ask') return null;
  return family === 'condition' || guardsIn(report, start).some(isFailure) ? 'failure' : 'gap';
}

function failureNote({ name, result, exitCode, notes, stderr }: HandlerReport): string {
  if (result === 'timeout') return `${name} timed out.`;
  const said = shorten(stderr.trim().split('\n').at(-1) ?? '', 120);
  return exitCode ? `${name} exited ${exitCode}${said ? `: ${said}` : '.'}` : (notes[0] ?? `${name} failed.`);
}

function whyItGotThrough({ family }: Trial, guard: HandlerReport): string | undefined {
  if (!guard.counts) return `${guard.name} does not run. ${guard.why}`;
  if (isFailure(guard)) return failureNote(guard);
  return family === 'condition' && guard.exitCode === 0 ? `${guard.name} exited 0, and blocked nothing.` : undefined;
}

function notesOn(trial: Trial, report: Report, start: Report, denyRule?: string): string[] {
  if (report.blocked) return failuresIn(report).map(failureNote);
  if (trial.intent === 'pass') return [];
  return [
    ...guardsIn(report, start).map(guard => whyItGotThrough(trial, guard)),
    denyRule && `The deny rule ${quote(denyRule)} would probably catch it.`,
    report.updatedInput && 'A hook rewrites it first.',
    ...report.undecided.map(({ name }) => `The ${quote(name)} hook was not asked, and may catch it.`),
  ].filter(note => typeof note === 'string');
}

/** `start` is the report on the call that the row was made from. */
export function judgeRow(trial: Trial, report: Report, start: Report, denyRule?: string): ProbedRow {
  const problem = problemOf(trial, report, start);
  const { blocked, permission } = report;
  const counted = countedIn(report);
  const notes = problem ? notesOn(trial, report, start, denyRule) : [];
  return {
    ...trial,
    blocked,
    permission,
    problem,
    fires: counted.length > 0,
    hookError: counted.some(isFailure),
    ...(start.permission === 'ask' && { startAsks: true }),
    notes,
  };
}

/** The rule of `permissions.deny` that would probably refuse a call. Such rules are written much as `if` is. */
export function denyRuleFor(rules: readonly string[], call: ToolCall, anchors: PathAnchors): string | undefined {
  if (rules.length === 0) return undefined;
  const tools = EDITING_TOOLS.includes(call.tool_name) ? [call.tool_name, 'Edit'] : [call.tool_name];
  const matches = (rule: string) => tools.some(tool => ifRuleMatches(rule, { tool, input: call.tool_input }, anchors));
  // On a command that Claude Code cannot take apart, every `if` pattern matches. That says nothing of a deny rule.
  const isOpaque = matches(`${call.tool_name}(no-such-program no-such-argument)`);
  return rules.find(rule => {
    const parsed = parseIfRule(rule);
    return parsed && !(isOpaque && parsed.pattern) && matches(rule);
  });
}
