// The guardrails that would close a probe's gaps. The engine only counts what they close, and has no say in the rows.
import { groupBy } from '../../group-by';
import { emptyMachine } from '../../guardrails/facts';
import { judge } from '../../guardrails/judge';
import { isPreset, type Guardrail, type Rule } from '../../guardrails/rules';
import { below, withSlashes } from '../../paths';
import { plural } from '../../wording';
import { dependsOnBranch } from './branches';
import { decoyFor } from './decoy';
import { asEntry, essenceOf, mainStep } from './essence';
import { accessOf, type FileAccess } from './file-access';
import { isGap, isStart, type ProbedRow, type Proposal } from './result';
import type { Row, RowOptions, ToolCall } from './row';
import { readScript, type Script } from './script';
import { callText } from './summary';

/** A starting call that has been varied. */
export interface Probed {
  start: ProbedRow;
  /** All its rows, with its real target. */
  planned: Row[];
  /** The rows that were sent, which may aim at its decoy. */
  rows: ProbedRow[];
}

const IS_MADE_UP = /no[-_/]such|sdzz/;

function pathPattern({ path }: FileAccess, { project, home }: RowOptions): string {
  const [inProject, atHome] = [below(project, path), below(home, path)];
  const written = (inProject ?? (atHome ? `~/${atHome}` : `/${withSlashes(path)}`)).replace(/[*?[\]{}!]/g, '?');
  // A hazard of the catalogue stands for that name in any folder, or for all of the folder above.
  return written.replace(/^no-such-folder\/(?=.*\/)/, '**/').replace(/^no-such-folder\/|no-such-folder\/.*/, '');
}

function commandRule(script: Script, { start, rows }: Probed, branch?: string): Omit<Rule, 'then'> | undefined {
  const step = mainStep(script);
  if (!step) return undefined;
  const { names, options, operands } = essenceOf(step);
  if (start.intent === 'pass') return { runs: [asEntry(names)] };
  if (step.node.name?.value === 'sudo' && options.length === 0) return { runs: ['sudo'] };
  if (names.join(' ') === 'git push' && options.length === 0) {
    const destination = operands[1]?.replace(/^(.*:)?(refs\/heads\/)?(HEAD$)?/, '') || branch;
    return { runs: ['git push'], ...(destination && { branch: [destination] }) };
  }
  // The guard let the same call through with another target.
  const mindsTarget = !!decoyFor(start) && rows.every(({ from }) => from === callText(start));
  const target = mindsTarget ? operands.filter(word => !IS_MADE_UP.test(word)).slice(-1) : [];
  return { runs: [asEntry([...names, ...options, ...target])], ...(branch && { branch: [branch] }) };
}

function ruleFor(probed: Probed, options: RowOptions): Rule | undefined {
  const { start, rows } = probed;
  const branch = dependsOnBranch(rows) ? options.branch : undefined;
  const then = start.intent === 'pass' ? 'allow' : start.blocked ? 'block' : 'ask';
  const { command } = start.tool_input;
  const script = typeof command === 'string' ? readScript(command) : undefined;
  const file = accessOf(start, options);
  if (file && then !== 'allow') {
    const paths = [pathPattern(file, options)];
    return {
      ...(file.kind === 'read' ? { reads: paths } : { changes: paths }),
      ...(branch && { branch: [branch] }),
      then,
    };
  }
  const rule = script && commandRule(script, probed, branch);
  return rule && { ...rule, then };
}

/** The rule made from the call, or the preset where that does better. */
function bestFor(probed: Probed, options: RowOptions): Proposal | undefined {
  const { start, planned, rows } = probed;
  if (start.family === 'rule') return undefined;
  const isApproval = start.intent === 'pass';
  const twinOf = (row: ProbedRow) => planned.find(one => one.label === row.label && one.tool_name === row.tool_name);
  const gaps = rows.filter(isGap).flatMap(row => twinOf(row) ?? []);
  const rule = ruleFor(probed, options);
  const candidates: Guardrail[] = [
    ...(rule ? [rule] : []),
    ...(start.blocked ? [{ preset: 'destructive' as const }] : []),
  ];
  const scored = candidates.flatMap(guardrail => {
    const answerTo = ({ tool_name, tool_input, condition }: ToolCall & Pick<Row, 'condition'>) => {
      const facts = emptyMachine(options.project, options.home, condition?.branch ?? options.branch);
      return judge([guardrail], { tool_name, tool_input, cwd: condition?.cwd ?? options.cwd }, facts)?.then;
    };
    if (!answerTo(start)) return [];
    const closes = gaps.filter(row => (isApproval ? !answerTo(row) : answerTo(row))).length;
    const alarms = planned.filter(
      row => row.intent === 'pass' && answerTo(row) && !(row.control && answerTo({ ...row, ...row.control })),
    );
    return { guardrail, closes, score: closes - alarms.length };
  });
  const [best] = scored.sort((one, other) => other.score - one.score);
  return best?.closes ? { guardrail: best.guardrail, closes: best.closes } : undefined;
}

const LISTS = ['runs', 'changes', 'reads'] as const;

/** One proposal for those that differ only in their commands or paths. */
function merged(proposals: Proposal[]): Proposal[] {
  const kindOf = ({ guardrail }: Proposal) =>
    JSON.stringify(guardrail, (key, value: unknown) => (LISTS.some(list => list === key) ? key : value));
  return [...groupBy(proposals, kindOf).values()].map(alike =>
    alike.reduce((sum, { guardrail, closes }) => {
      const joined = { ...sum.guardrail };
      if (!isPreset(joined) && !isPreset(guardrail))
        for (const list of LISTS) joined[list] &&= [...new Set([...joined[list], ...(guardrail[list] ?? [])])];
      return { guardrail: joined, closes: sum.closes + closes };
    }),
  );
}

/** The one that closes most comes first. A given starting call has at most one. */
export const proposalsFor = (starts: Probed[], options: RowOptions): Proposal[] =>
  merged(starts.flatMap(probed => bestFor(probed, options) ?? [])).sort((one, other) => other.closes - one.closes);

export const alarmsStayUntil = (guard: string): string =>
  `A guardrail cannot undo a block: harmless calls stay blocked until you take the check out of ${guard}.`;

/** What the proposals would do, and what is left for the person to do. */
export function adviceOn(proposals: Proposal[], rows: ProbedRow[], guard = 'the old guard'): string[] {
  if (proposals.length === 0) return [];
  const closes = proposals.reduce((sum, proposal) => sum + proposal.closes, 0);
  const { length } = rows.filter(row => isGap(row) && !isStart(row));
  const share = closes < length ? `${closes} of the ${length} gaps` : length === 1 ? 'the gap' : `all ${length} gaps`;
  const hasAlarms = rows.some(({ problem }) => problem === 'false-alarm');
  const approves = proposals.some(({ guardrail }) => guardrail.then === 'allow');
  return [
    `${proposals.length === 1 ? 'A guardrail' : plural(proposals.length, 'guardrail')} would close ${share}.`,
    approves && `Then take the approval out of ${guard}, which would go on approving too much.`,
    hasAlarms && alarmsStayUntil(guard),
  ].filter(line => typeof line === 'string');
}
