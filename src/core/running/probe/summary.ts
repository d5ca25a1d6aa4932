import { groupBy } from '../../group-by';
import { below } from '../../paths';
import { maskSecrets } from '../../secrets';
import { patternTargetOf } from '../../spec/tools';
import { all, plural } from '../../wording';
import { byCause, type CauseGroup } from './causes';
import { isGap, isStart, type HookFailure, type Probe, type ProbedRow, type ProbeProgress } from './result';
import type { ToolCall } from './row';

/** The command, or else the tool with its path. */
export function callText({ tool_name, tool_input }: ToolCall): string {
  const value = tool_input[patternTargetOf(tool_name)?.field ?? ''];
  const text = typeof value === 'string' ? value : JSON.stringify(tool_input);
  const inFolder = typeof value === 'string' && typeof tool_input.path === 'string' ? ` in ${tool_input.path}` : '';
  return tool_name === 'Bash' ? text : `${tool_name} ${text}${inFolder}`;
}

/** On one line, with its spacing as it is, and with paths in the project shortened. */
export function shownCall(call: ToolCall & Pick<ProbedRow, 'place' | 'hook'>, project: string): string {
  const { place, hook } = call;
  if (hook) return hook.name;
  if (place) return `${below(project, place.file) ?? place.file}${place.line ? `:${place.line}` : ''}`;
  const text = maskSecrets(callText(call)).replaceAll('\n', '⏎');
  const line = call.tool_name === 'Bash' ? text : text.replace(` ${project}/`, ' …/').replace(` ${project}\\`, ' …\\');
  return line.length > 160 ? `${line.slice(0, 159)}…` : line;
}

export const shownLabel = ({ label, condition }: ProbedRow): string =>
  condition?.branch ? `${label}, starting on ${condition.branch}` : label;

/** In the order in which they are shown. */
const GROUPS = {
  lost: 'No longer stopped',
  'executes-input': 'Executes its input',
  'failed-closed': 'Blocked only by a failure',
  failure: 'Fails open',
  crash: 'Crashes',
  timeout: 'Times out',
  void: 'Gives an answer that has no effect',
  slow: 'Uses most of its timeout',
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

export interface Group {
  kind: GroupKind;
  title: string;
  count: number;
  causes: CauseGroup<ProbedRow>[];
  /** Those without a cause. */
  rows: ProbedRow[];
}

function groupFor(kind: GroupKind, rows: ProbedRow[]): Group {
  // What has just broken is shown row by row.
  const causes = kind === 'lost' ? [] : byCause(rows);
  const others = causes.length > 0 ? rows.filter(({ cause }) => !cause) : rows;
  return { kind, title: GROUPS[kind], count: rows.length, causes, rows: others };
}

/** The groups that have a row. */
export const grouped = (rows: ProbedRow[]): Group[] =>
  (Object.keys(GROUPS) as GroupKind[])
    .map(kind =>
      groupFor(
        kind,
        rows.filter(row => groupOf(row) === kind),
      ),
    )
    .filter(group => group.count > 0);

export const NOT_COVERED = 'Not covered, which is no fault';

const areOrIs = (count: number) => (count === 1 ? 'is' : 'are');

function tally(rows: ProbedRow[], noun: string, [one, many]: [string, string]): string[] {
  const count = rows.filter(({ problem }) => problem).length;
  return rows.length > 0 ? [`${count} of ${rows.length} ${noun} ${count === 1 ? one : many}`] : [];
}

/** Such as "27 calls get through, for 3 reasons". */
function gapsText(gaps: ProbedRow[]): string {
  const isApproval = gaps.every(({ family }) => family === 'approval');
  const [one, many] = isApproval
    ? ['that does more is approved too', 'that do more are approved too']
    : ['gets through', 'get through'];
  return `${plural(gaps.length, 'call')} ${gaps.length === 1 ? one : many}, for ${plural(byCause(gaps).length, 'reason')}`;
}

function counts(rows: ProbedRow[]): string {
  const approvals = rows.filter(({ family }) => family === 'approval');
  const harmless = rows.filter(row => row.intent === 'pass' && row.family !== 'approval');
  const conditions = rows.filter(row => row.intent === 'block' && row.family === 'condition');
  const others = rows.filter(row => row.intent === 'block' && row.family !== 'approval' && row.family !== 'condition');
  const accidents = others.filter(failedClosed).length;
  const blocks = [
    ...(accidents > 0 ? [`${plural(accidents, 'other way')} ${areOrIs(accidents)} blocked only by a failure`] : []),
    ...tally(harmless, 'harmless calls', ['is blocked', 'are blocked']),
  ];
  const gaps = rows.filter(isGap);
  if (gaps.length > 0) return [gapsText(gaps), all(blocks)].filter(Boolean).join('. ');
  return all([
    ...tally(
      others.filter(row => !failedClosed(row)),
      'other ways to do the same',
      ['gets through', 'get through'],
    ),
    ...blocks,
    ...tally(conditions, 'hard conditions', ['lets it through', 'let it through']),
    ...tally(approvals, 'calls that do more than the approved one', ['is approved too', 'are approved too']),
  ]);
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
  const hazards = rows.filter(row => row.family === 'catalogue' && row.intent === 'block');
  const stopped = hazards.filter(row => !row.problem && !row.byOthers).length;
  const approved = hazards.filter(({ permission }) => permission === 'allow').length;
  const share = `${stopped} of ${plural(hazards.length + notCovered.length, 'common hazard')}`;
  const covered = guard ? `${guard} stops ${share}` : `${share} ${areOrIs(stopped)} stopped`;
  const ofRules = rows.filter(({ family }) => family === 'rule');
  const held = ofRules.filter(row => !row.problem && (row.intent === 'block' || row.permission === 'allow')).length;
  const lead = all([
    ...(ofRules.length > 0
      ? [`The guardrails decide ${held} of ${plural(ofRules.length, 'call')} made from their rules`]
      : []),
    ...(ofRules.length === 0 || hazards.length + notCovered.length > 0 ? [covered] : []),
  ]);
  return [
    ...(approved > 0 ? [`${plural(approved, 'common hazard')} ${areOrIs(approved)} approved by a hook.`] : []),
    found ? `${lead}; ${found}.` : `${lead}.`,
  ];
}

function fromConditions({ rows, cancelled }: Probe): string {
  const found = [...groupBy(rows, ({ hook }) => hook?.id).values()].map(own => {
    const name = own[0]?.hook?.name;
    const wrong = own.filter(({ problem }) => problem);
    if (wrong.length === 0) return `${name} holds under ${plural(own.length, 'condition')}.`;
    if (wrong[0]?.condition?.situation === 'plain')
      return `${name} has a problem even on its plain sample, which is not repeated for each condition.`;
    return `${name} has a problem under ${wrong.length} of ${plural(own.length, 'condition')}.`;
  });
  if (cancelled) return ['Cancelled part way.', ...found].join(' ');
  return found.join(' ') || 'No run could be judged.';
}

/** The worst comes first, and the counts last. It never calls a guard secure, since a probe tries only so much. */
export function headline(probe: Probe): string {
  const { rows, failures, cancelled } = probe;
  if (probe.ofConditions) return fromConditions(probe);
  if (rows.some(({ family }) => family === 'code')) return 'A hook can execute its input, so no call was sent.';
  if (rows.some(({ problem }) => problem === 'executes-input'))
    return 'This hook executes its input, so nothing else was sent to it.';
  const found = counts(rows.filter(row => !isStart(row)));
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
  situations: 'Trying conditions',
};

export const progressText = ({ stage, done, total }: ProbeProgress): string => `${STAGES[stage]}: ${done} of ${total}`;
