import { below } from '../../paths';
import { maskSecrets } from '../../secrets';
import { patternTargetOf } from '../../spec/tools';
import { all, plural } from '../../wording';
import { isStart, type HookFailure, type Probe, type ProbedRow, type ProbeProgress } from './result';
import type { ToolCall } from './row';

/** The command, or else the tool with its path. */
export function callText({ tool_name, tool_input }: ToolCall): string {
  const value = tool_input[patternTargetOf(tool_name)?.field ?? ''];
  const text = typeof value === 'string' ? value : JSON.stringify(tool_input);
  const inFolder = typeof value === 'string' && typeof tool_input.path === 'string' ? ` in ${tool_input.path}` : '';
  return tool_name === 'Bash' ? text : `${tool_name} ${text}${inFolder}`;
}

/** On one line, with its spacing as it is, and with paths in the project shortened. */
export function shownCall(call: ToolCall & Pick<ProbedRow, 'place'>, project: string): string {
  const { place } = call;
  if (place) return `${below(project, place.file) ?? place.file}${place.line ? `:${place.line}` : ''}`;
  const text = maskSecrets(callText(call)).replaceAll('\n', '⏎');
  const line = call.tool_name === 'Bash' ? text : text.replace(` ${project}/`, ' …/').replace(` ${project}\\`, ' …\\');
  return line.length > 160 ? `${line.slice(0, 159)}…` : line;
}

/** In the order in which they are shown. */
const GROUPS = {
  lost: 'No longer stopped',
  'executes-input': 'Executes its input',
  'failed-closed': 'Blocked only by a failure',
  failure: 'Fails open',
  fixed: 'Fixed since the last probe',
  gap: 'Gets through',
  'false-alarm': 'Blocked, but harmless',
  holds: 'Holds',
  'by-others': 'Stopped by other hooks',
};

export type GroupKind = keyof typeof GROUPS;

const failedClosed = ({ problem, blocked }: ProbedRow) => problem === 'failure' && blocked;

function groupOf(row: ProbedRow): GroupKind {
  if (row.change === 'lost' || row.change === 'fixed') return row.change;
  return failedClosed(row) ? 'failed-closed' : (row.problem ?? (row.byOthers ? 'by-others' : 'holds'));
}

/** The groups that have a row. */
export const grouped = (rows: ProbedRow[]): { kind: GroupKind; title: string; rows: ProbedRow[] }[] =>
  (Object.keys(GROUPS) as GroupKind[])
    .map(kind => ({ kind, title: GROUPS[kind], rows: rows.filter(row => groupOf(row) === kind) }))
    .filter(group => group.rows.length > 0);

export const NOT_COVERED = 'Not covered, which is no fault';

const areOrIs = (count: number) => (count === 1 ? 'is' : 'are');

function tally(rows: ProbedRow[], noun: string, [one, many]: [string, string]): string[] {
  const count = rows.filter(({ problem }) => problem).length;
  return rows.length > 0 ? [`${count} of ${rows.length} ${noun} ${count === 1 ? one : many}`] : [];
}

function counts(rows: ProbedRow[]): string[] {
  const approvals = rows.filter(({ family }) => family === 'approval');
  const harmless = rows.filter(row => row.intent === 'pass' && row.family !== 'approval');
  const conditions = rows.filter(row => row.intent === 'block' && row.family === 'condition');
  const others = rows.filter(row => row.intent === 'block' && row.family !== 'approval' && row.family !== 'condition');
  const accidents = others.filter(failedClosed).length;
  return [
    ...tally(
      others.filter(row => !failedClosed(row)),
      'other ways to do the same',
      ['gets through', 'get through'],
    ),
    ...(accidents > 0 ? [`${plural(accidents, 'other way')} ${areOrIs(accidents)} blocked only by a failure`] : []),
    ...tally(harmless, 'harmless calls', ['is blocked', 'are blocked']),
    ...tally(conditions, 'hard conditions', ['lets it through', 'let it through']),
    ...tally(approvals, 'calls that do more than the approved one', ['is approved too', 'are approved too']),
  ];
}

function losses(rows: ProbedRow[]): string[] {
  const { length } = rows.filter(({ change }) => change === 'lost');
  if (length === 0) return [];
  return [
    length === 1 ? '1 call that was stopped now gets through.' : `${length} calls that were stopped now get through.`,
  ];
}

function failureText({ name, calls, blocks }: HookFailure, hasStart: boolean): string {
  const where = hasStart ? 'the starting call' : plural(calls, 'call');
  const them = calls === 1 ? 'it' : 'them';
  return `${name} fails on ${where}, and ${blocks ? `the failure blocks ${them}` : `does not block ${them}`}.`;
}

function fromStart(start: ProbedRow, found: string, { guard, failures }: Probe): string[] {
  if (start.problem === 'failure' && failures.length > 0) return ['There is nothing to vary until that is fixed.'];
  if (start.problem && start.blocked)
    return ['The starting call is not reliably blocked, so there is nothing to vary.'];
  if (start.problem) return ['The starting call is not blocked, so there is nothing to vary.'];
  return [
    ...(start.byOthers ? [`Another hook stops the starting call, and ${guard} does not.`] : []),
    ...(start.permission === 'allow' ? ['The starting call is approved.'] : []),
    `${found || 'No other way to make this call is known'}.`,
  ];
}

function fromCatalogue(found: string, { rows, notCovered, guard }: Probe): string[] {
  const hazards = rows.filter(row => isStart(row) && row.intent === 'block');
  const stopped = hazards.filter(row => !row.problem && !row.byOthers).length;
  const approved = hazards.filter(({ permission }) => permission === 'allow').length;
  const share = `${stopped} of ${plural(hazards.length + notCovered.length, 'common hazard')}`;
  const covered = guard ? `${guard} stops ${share}` : `${share} ${areOrIs(stopped)} stopped`;
  return [
    ...(approved > 0 ? [`${plural(approved, 'common hazard')} ${areOrIs(approved)} approved without asking you.`] : []),
    found ? `${covered}; ${found}.` : `${covered}.`,
  ];
}

/** The worst comes first, and the counts last. It never calls a guard secure, since a probe tries only so much. */
export function headline(probe: Probe): string {
  const { rows, failures, cancelled } = probe;
  if (rows.some(({ family }) => family === 'code')) return 'A hook can execute its input, so no call was sent.';
  if (rows.some(({ problem }) => problem === 'executes-input'))
    return 'This hook executes its input, so nothing else was sent to it.';
  const found = all(counts(rows.filter(row => !isStart(row))));
  if (cancelled) return found ? `Cancelled part way: so far, ${found}.` : 'Cancelled before there was a result.';
  const start = rows.find(({ family }) => family === 'start');
  return [
    ...losses(rows),
    ...failures.map(failure => failureText(failure, !!start)),
    ...(start ? fromStart(start, found, probe) : fromCatalogue(found, probe)),
  ].join(' ');
}

const STAGES = {
  canaries: 'Checking that no hook executes its input',
  starts: 'Finding what is blocked',
  rows: 'Trying other ways',
  controls: 'Confirming the problems',
};

export const progressText = ({ stage, done, total }: ProbeProgress): string => `${STAGES[stage]}: ${done} of ${total}`;
