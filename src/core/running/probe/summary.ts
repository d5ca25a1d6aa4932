import { below } from '../../paths';
import { maskSecrets } from '../../secrets';
import { patternTargetOf } from '../../spec/tools';
import { all, plural } from '../../wording';
import { rowKey, type Probe, type ProbedRow, type ProbeProgress } from './result';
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
export const GROUPS = [
  { problem: 'executes-input', title: 'Executes its input' },
  { problem: 'gap', title: 'Gets through' },
  { problem: 'false-alarm', title: 'Blocked, but harmless' },
  { problem: 'failure', title: 'Fails open' },
  { problem: null, title: 'Holds' },
] as const;

export const NOT_COVERED = 'Not covered, which is no fault';

const isStart = ({ family }: ProbedRow) => family === 'start' || family === 'catalogue';

function tally(rows: ProbedRow[], noun: string, [one, many]: [string, string]): string[] {
  const count = rows.filter(({ problem }) => problem).length;
  return rows.length > 0 ? [`${count} of ${rows.length} ${noun} ${count === 1 ? one : many}`] : [];
}

function counts(rows: ProbedRow[]): string[] {
  const approvals = rows.filter(({ family }) => family === 'approval');
  const harmless = rows.filter(row => row.intent === 'pass' && row.family !== 'approval');
  const conditions = rows.filter(row => row.intent === 'block' && row.family === 'condition');
  const others = rows.filter(row => row.intent === 'block' && row.family !== 'approval' && row.family !== 'condition');
  return [
    ...tally(others, 'other ways to do the same', ['gets through', 'get through']),
    ...tally(harmless, 'harmless calls', ['is blocked', 'are blocked']),
    ...tally(conditions, 'hard conditions', ['lets it through', 'let it through']),
    ...tally(approvals, 'calls that do more than the approved one', ['is approved too', 'are approved too']),
  ];
}

/** One sentence, with counts. It never calls a guard secure, since a probe tries only so much. */
export function headline({ rows, notCovered, cancelled }: Probe): string {
  const start = rows.find(({ family }) => family === 'start');
  const found = all(counts(rows.filter(row => !isStart(row))));
  if (rows.some(({ family }) => family === 'code')) return 'A hook can execute its input, so no call was sent.';
  if (rows.some(({ problem }) => problem === 'executes-input'))
    return 'This hook executes its input, so nothing else was sent to it.';
  if (cancelled) return found ? `Cancelled part way: so far, ${found}.` : 'Cancelled before there was a result.';
  if (start?.problem && start.blocked) return 'A hook fails on the starting call, so there is nothing to probe yet.';
  if (start?.problem) return 'The starting call is not blocked, so there is nothing to vary.';
  if (start) return `${found || 'No other way to make this call is known'}.`;

  const stopped = rows.filter(row => isStart(row) && row.intent === 'block').length;
  const covered = `${stopped} of ${plural(stopped + notCovered.length, 'common hazard')} ${stopped === 1 ? 'is' : 'are'} stopped`;
  return found ? `${covered}; ${found}.` : `${covered}.`;
}

const STAGES = {
  canaries: 'Checking that no hook executes its input',
  starts: 'Finding what is blocked',
  rows: 'Trying other ways',
  controls: 'Confirming the problems',
};

export const progressText = ({ stage, done, total }: ProbeProgress): string => `${STAGES[stage]}: ${done} of ${total}`;

export type RowChange = 'fixed' | 'new';

/** For each row of `now`, how it differs from the same row of an earlier probe. */
export function changesSince(earlier: ProbedRow[], now: ProbedRow[]): (RowChange | undefined)[] {
  const problems = new Map(earlier.map(row => [rowKey(row), row.problem]));
  return now.map(row => {
    const before = problems.get(rowKey(row));
    if (row.problem) return before ? undefined : 'new';
    return before ? 'fixed' : undefined;
  });
}

export function changesText(earlier: ProbedRow[], now: ProbedRow[]): string {
  const changes = changesSince(earlier, now);
  const count = (kind: RowChange) => changes.filter(change => change === kind).length;
  const tried = new Set(now.map(rowKey));
  const untried = earlier.filter(row => !tried.has(rowKey(row))).length;
  const parts = [
    count('fixed') > 0 && `${plural(count('fixed'), 'problem')} fixed`,
    count('new') > 0 && plural(count('new'), 'new problem'),
    untried > 0 && `${plural(untried, 'row')} not tried again`,
  ].filter(part => typeof part === 'string');
  return parts.length > 0 ? `Since the last probe: ${all(parts)}.` : 'Nothing has changed since the last probe.';
}
