import { setImmediate as nextTurn } from 'node:timers/promises';
import { groupBy } from '../../core/group-by';
import type { Call } from '../../core/history/call';
import { momentsOf, type Moment } from '../../core/history/calls/moments';
import { causesIn, resultsIn } from '../../core/history/calls/read-line';
import { callsIn, type RecordedCall } from '../../core/history/outcomes/notes';
import { byTime, type Outcome } from '../../core/history/outcomes/outcome';
import { holdsCause, inputOf } from '../../core/history/outcomes/replay';
import type { EventSpec } from '../../core/spec/event-spec';
import type { JsonObject } from '../../core/spec/shape';
import { TranscriptFinder } from './finder';
import { isUnreadable, LineFile, type FileLine } from './line-file';

const FURTHEST_CHUNKS_BACK = 64;
const FURTHEST_CHUNKS_AHEAD = 256;

const values = (lines: FileLine[] = []) => lines.flatMap(({ value }) => (value ? [value] : []));

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

/** Reads an outcome's input back from its transcript. Undefined when that no longer holds it. */
export function recallInput(event: EventSpec, outcome: Outcome): JsonObject | undefined {
  if (!outcome.origin) return outcome.logOnly ? inputOf(event, outcome, [], []) : undefined;
  const file = new LineFile(outcome.origin.file, outcome.origin.offset);
  const before: JsonObject[] = [];
  return ifReadable(() => {
    for (
      let chunk = 0;
      chunk < FURTHEST_CHUNKS_BACK && file.hasOlder && !before.some(line => holdsCause(outcome, line));
      chunk++
    ) {
      before.unshift(...values(file.older(() => true)));
    }
    const after = values(file.newer(() => true));
    // A run from the debug log points at its call's own line.
    return inputOf(event, outcome, outcome.logOnly ? [...before, ...after.slice(0, 1)] : before, after);
  });
}

export interface PastCall extends RecordedCall {
  time: number;
  cwd: string;
  /** Of its session's folder, where the transcript says. */
  branch?: string;
}

/** The project's latest tool calls that pass the test, newest first. */
export async function recentCalls(
  configDir: string,
  project: string,
  most: number,
  passes: (call: PastCall) => boolean,
  signal: AbortSignal,
): Promise<PastCall[]> {
  let calls: PastCall[] = [];
  const isTooOld = (time: number) => time < (calls[most - 1]?.time ?? 0);
  for (const source of new TranscriptFinder(configDir, project).visit().sort((a, b) => b.modified - a.modified)) {
    const file = new LineFile(source.path, source.size);
    for (let reached = source.modified; file.hasOlder && !isTooOld(reached) && !signal.aborted; await nextTurn()) {
      const lines = ifReadable(() => values(file.older(line => line.includes('"type":"tool_use"'))));
      if (!lines) break;
      const found = lines.flatMap(line => {
        const [time, cwd] = [Date.parse(String(line.timestamp)), String(line.cwd)];
        const branch = typeof line.gitBranch === 'string' ? line.gitBranch : undefined;
        if (time < reached) reached = time;
        return callsIn(line).flatMap(call => (source.owns(cwd) ? { ...call, time: time || reached, cwd, branch } : []));
      });
      const byId = new Map(
        [...calls, ...found.reverse().filter(passes)].map(call => [`${call.id} ${call.time}`, call]),
      );
      calls = [...byId.values()].sort((a, b) => b.time - a.time).slice(0, most);
    }
  }
  return calls;
}

function* linesFrom({ file, offset }: Call['origin']): Generator<JsonObject> {
  const reader = new LineFile(file, offset);
  for (let chunk = 0; chunk < FURTHEST_CHUNKS_AHEAD; chunk++) {
    const lines = reader.newer(() => true);
    if (!lines) return;
    yield* values(lines);
  }
}

function fieldsOf(call: Call, needsResult: boolean): JsonObject | undefined {
  let fields: JsonObject | undefined;
  for (const line of linesFrom(call.origin)) {
    if (!fields && Date.parse(String(line.timestamp)) === Date.parse(call.time))
      fields = causesIn(line).find(cause => cause.fields.tool_use_id === call.toolUseId)?.fields;
    if (!fields || !needsResult) return fields;
    const result = resultsIn(line).find(({ toolUseId }) => toolUseId === call.toolUseId);
    if (result)
      return {
        ...fields,
        ...(result.ending.kind === 'succeeded' ? { tool_response: line.toolUseResult } : { error: result.text() }),
      };
  }
  return fields;
}

/** Reads a call back from its transcript, as fields to lay over the event's sample. Undefined when it is gone. */
export function recallCall(event: EventSpec, call: Call): JsonObject | undefined {
  return ifReadable(() => {
    const fields = fieldsOf(call, 'tool_response' in event.payload || 'error' in event.payload);
    if (!fields) return undefined;
    const own = Object.entries(fields).filter(([name]) => name in event.payload);
    const common = Object.entries({
      session_id: call.session,
      agent_id: call.agent,
      agent_type: call.agentType,
      cwd: call.cwd,
    });
    return Object.fromEntries([...common, ...own].filter(([, value]) => value !== undefined));
  });
}

/** The branch that was checked out when the line was written. */
export function recallBranch(origin: Call['origin'] | undefined): string | undefined {
  const [line] = (origin && ifReadable(() => values(new LineFile(origin.file, origin.offset).newer(() => true)))) ?? [];
  return typeof line?.gitBranch === 'string' ? line.gitBranch : undefined;
}

/** Reads calls back as steps, oldest first. Undefined when a transcript no longer holds one. */
export function recallMoments(calls: Call[]): Moment[] | undefined {
  const ofEachFile = [...groupBy(calls, ({ origin }) => origin.file)].map(([file, own]) => {
    const offset = Math.min(...own.map(({ origin }) => origin.offset));
    return ifReadable(() => momentsOf(own, linesFrom({ file, offset })));
  });
  if (ofEachFile.includes(undefined)) return undefined;
  const moments = ofEachFile.flatMap(own => own ?? []);
  return ofEachFile.length > 1 ? moments.sort(byTime) : moments;
}
