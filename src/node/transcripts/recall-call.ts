import type { Call } from '../../core/history/call';
import { causesIn, resultsIn } from '../../core/history/calls/read-line';
import type { EventSpec } from '../../core/spec/event-spec';
import type { JsonObject } from '../../core/spec/shape';
import { isUnreadable, LineFile } from './line-file';

const FURTHEST_CHUNKS = 256;

function* linesFrom({ file, offset }: Call['origin']): Generator<JsonObject> {
  const reader = new LineFile(file, offset);
  for (let chunk = 0; chunk < FURTHEST_CHUNKS; chunk++) {
    const lines = reader.newer(() => true);
    if (!lines) return;
    for (const { value } of lines) if (value) yield value;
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
  try {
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
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}
