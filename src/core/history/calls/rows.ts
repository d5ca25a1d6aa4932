import { sourceLabel } from '../../configuration/hook';
import { groupBy } from '../../group-by';
import type { ToolEnding } from '../call';
import type { OutcomeResult } from '../outcomes/outcome';
import { lineOf, type ExplainedCall, type HookOnCall, type Status } from './explain';
import { isNearMiss } from './select';

/** One hook on one call, as the panel shows it. */
export interface HookLine {
  hookId?: string;
  event: string;
  name: string;
  source?: string;
  status: Status;
  why: string;
  result?: OutcomeResult;
  durationMs?: number;
  nearMiss: boolean;
  /** It fits the call, and yet it did not run. */
  missed: boolean;
  unrelated: boolean;
  changedSince: boolean;
}

/** A call in the list. It holds nothing that is not masked. */
export interface CallRow {
  id: string;
  time: string;
  /** Absent for a prompt. */
  tool?: string;
  input: string;
  /** The subagent's type, or else just "subagent". */
  agent?: string;
  /** The folder's name, when several are open. */
  project?: string;
  /** For a file in the project, its path from there. */
  inProject?: string;
  ending?: ToolEnding['kind'];
  /** How long its recorded hooks held it up. */
  waitMs?: number;
  /** The first of the hooks that concern it. */
  marks: Pick<HookLine, 'name' | 'status' | 'result' | 'nearMiss' | 'missed'>[];
  /** When the list follows one hook: what became of that. */
  own?: HookLine;
}

const MOST_MARKS = 12;

export function hookLine({
  hook,
  event,
  name,
  status,
  why,
  outcome,
  selection,
  changedSince,
  absentFromLog,
}: HookOnCall): HookLine {
  return {
    ...{ hookId: hook?.id, event, name, source: hook && sourceLabel(hook.source), status, why, changedSince },
    result: outcome?.result,
    durationMs: outcome?.durationMs ?? undefined,
    nearMiss: !!selection && isNearMiss(selection),
    missed: !!absentFromLog || !!selection?.notLoaded,
    unrelated: !!selection?.unrelated,
  };
}

/** The hooks of one event run side by side, and nothing waits for one in the background. */
function waitOf(hooks: HookOnCall[]): number | undefined {
  const timed = hooks.flatMap(({ outcome }) => (outcome?.durationMs && !outcome.background ? outcome : []));
  const slowest = [...groupBy(timed, ({ event }) => event).values()].map(runs =>
    Math.max(...runs.map(({ durationMs }) => durationMs ?? 0)),
  );
  return slowest.length > 0 ? slowest.reduce((sum, time) => sum + time) : undefined;
}

export function callRow({ call, hooks }: ExplainedCall, followedId?: string): CallRow {
  const { id, time, tool, input, agent, agentType, ending } = call;
  const lines = hooks.map(hookLine);
  const own = followedId ? lineOf(followedId, hooks) : undefined;
  const rank = ({ status, nearMiss, missed }: HookLine) =>
    nearMiss || missed ? 1 : { ran: 0, matched: 2, skipped: 3 }[status];
  const marks = lines
    .filter(({ unrelated }) => !unrelated)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_MARKS)
    .map(({ name, status, result, nearMiss, missed }) => ({ name, status, result, nearMiss, missed }));
  return {
    ...{ id, time, tool, input, marks },
    agent: agent && (agentType ?? 'subagent'),
    ending: ending?.kind,
    waitMs: waitOf(hooks),
    own: own && hookLine(own),
  };
}
