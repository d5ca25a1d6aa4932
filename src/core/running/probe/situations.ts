// The conditions under which a hook that is no guard is probed, and what counts as its fault.
import type { Hook } from '../../configuration/hook';
import type { EventSpec } from '../../spec/event-spec';
import { firesAtLaunch } from '../../spec/events';
import { isAsync, type Handler } from '../../spec/handlers';
import type { JsonObject } from '../../spec/shape';
import { shorten } from '../../wording';
import { traceIn } from '../dry-run/crash';
import { matchedValue } from '../dry-run/filters';
import type { HandlerReport } from '../dry-run/report';
import { transcriptShapes } from '../transcript';
import { isUnheard } from './deciders';
import { failureNote } from './judge';
import { SITUATIONS, type Situation } from './row';

const SHAPES: Partial<Record<Situation, keyof ReturnType<typeof transcriptShapes>>> = {
  'empty-transcript': 'empty',
  'missing-transcript': 'missing',
  'block-lists': 'blockLists',
  compacted: 'compacted',
  'late-message': 'withoutLastMessage',
};

export const variesTranscript = (situation: Situation): boolean => situation in SHAPES;

/** Undefined stands for no file. */
export const transcriptIn = (situation: Situation, ...of: Parameters<typeof transcriptShapes>): string | undefined =>
  transcriptShapes(...of)[SHAPES[situation] ?? 'usual'];

/** Those that this hook can meet, the plain sample first. */
export function situationsFor(event: EventSpec, hook: Hook, input: JsonObject, hasGit: boolean): Situation[] {
  const leftOut: (Situation | false)[] = [
    firesAtLaunch(event.name, matchedValue(event, input)) && 'subfolder',
    hook.handler?.type !== 'command' && 'no-jq',
    ...(hasGit ? [] : (['worktree', 'no-git'] as const)),
    // One worktree is made or removed only once.
    ...(event.name.startsWith('Worktree') ? (['twice', 'second-session'] as const) : []),
  ];
  return (Object.keys(SITUATIONS) as Situation[]).filter(name => !leftOut.includes(name));
}

export interface Fault {
  problem: 'crash' | 'timeout' | 'void' | 'slow';
  cause: string;
}

const MOST_OF_TIMEOUT = 0.6;
const JQ_ERROR = /^jq: (parse )?error\b.*/m;

/** What went wrong in one run. To block, or to give feedback, is no fault. `limit` is in seconds. */
export function faultIn(run: HandlerReport, limit: number, handler?: Handler): Fault | undefined {
  const { name, result, exitCode, failedClosed, stdout, stderr, notes, durationMs } = run;
  if (result === 'timeout') return { problem: 'timeout', cause: `${name} timed out after ${limit} s.` };
  const crash = traceIn(stderr, run.command)?.message ?? JQ_ERROR.exec(stderr)?.[0];
  const said = crash && `${name} exited ${exitCode}: ${shorten(crash, 200)}`;
  if (result === 'error' && exitCode === 0) return { problem: 'void', cause: failureNote(run) };
  if (failedClosed || (result === 'error' && exitCode !== 2))
    return { problem: 'crash', cause: said ?? failureNote(run) };
  if (result === 'ok' && said) return { problem: 'crash', cause: said };
  const [note] = notes;
  if (note && (isUnheard(run) || (result === 'ok' && /^\s*\{/m.test(stdout)))) return { problem: 'void', cause: note };
  const seconds = (durationMs ?? 0) / 1000;
  if (seconds <= limit * MOST_OF_TIMEOUT || (handler && isAsync(handler))) return undefined;
  return { problem: 'slow', cause: `${name} took ${seconds.toFixed(1)} s of the ${limit} s that it may take.` };
}

/** Times and process ids differ from run to run. */
const withoutNumbers = ({ cause }: Fault) => cause.replace(/\d+/g, '');

export const isSameFault = (one: Fault, other: Fault): boolean =>
  one.problem === other.problem && withoutNumbers(one) === withoutNumbers(other);
