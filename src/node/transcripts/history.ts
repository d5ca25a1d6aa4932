import { setImmediate as nextTurn } from 'node:timers/promises';
import { callsIn, type RecordedCall } from '../../core/history/outcomes/notes';
import type { Outcome } from '../../core/history/outcomes/outcome';
import { holdsCause, inputOf } from '../../core/history/outcomes/replay';
import type { EventSpec } from '../../core/spec/event-spec';
import type { JsonObject } from '../../core/spec/shape';
import { TranscriptFinder } from './finder';
import { isUnreadable, LineFile, type FileLine } from './line-file';

const FURTHEST_CHUNKS = 64;
const values = (lines: FileLine[] = []) => lines.flatMap(({ value }) => (value ? [value] : []));

/** Reads an outcome's input back from its transcript. Undefined when that no longer holds it. */
export function recallInput(event: EventSpec, outcome: Outcome): JsonObject | undefined {
  if (!outcome.origin) return outcome.logOnly ? inputOf(event, outcome, [], []) : undefined;
  const file = new LineFile(outcome.origin.file, outcome.origin.offset);
  const before: JsonObject[] = [];
  try {
    for (
      let chunk = 0;
      chunk < FURTHEST_CHUNKS && file.hasOlder && !before.some(line => holdsCause(outcome, line));
      chunk++
    ) {
      before.unshift(...values(file.older(() => true)));
    }
    const after = values(file.newer(() => true));
    // A run from the debug log points at its call's own line.
    return inputOf(event, outcome, outcome.logOnly ? [...before, ...after.slice(0, 1)] : before, after);
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

/** The lines of the next older chunk. Undefined when the file cannot be read. */
function olderCallLines(file: LineFile): JsonObject[] | undefined {
  try {
    return values(file.older(line => line.includes('"type":"tool_use"')));
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

export interface PastCall extends RecordedCall {
  time: number;
  cwd: string;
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
      const lines = olderCallLines(file);
      if (!lines) break;
      const found = lines.flatMap(line => {
        const [time, cwd] = [Date.parse(String(line.timestamp)), String(line.cwd)];
        if (time < reached) reached = time;
        return callsIn(line).flatMap(call => (source.owns(cwd) ? { ...call, time: time || reached, cwd } : []));
      });
      const byId = new Map(
        [...calls, ...found.reverse().filter(passes)].map(call => [`${call.id} ${call.time}`, call]),
      );
      calls = [...byId.values()].sort((a, b) => b.time - a.time).slice(0, most);
    }
  }
  return calls;
}
