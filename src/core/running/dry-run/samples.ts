import { isWindowsPath } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import { isObject, type JsonObject } from '../../spec/shape';
import { sampleResponse, TOOL_SAMPLES } from './tool-samples';

/** The folders that a run knows. */
export interface Places {
  project: string;
  home: string;
  /** Holds SCRATCH_FILES. */
  scratch: string;
  /** Follows a path's links, where the disk is at hand. */
  realPath?: (path: string) => string;
}

export interface Sample {
  label: string;
  /** Laid over the event's base payload. */
  input: JsonObject;
  dangerous?: boolean;
}

export function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map(item => mapStrings(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapStrings(inner, change)]));
}

function placed(input: JsonObject, places: Places): JsonObject {
  const fill = (text: string) => {
    const [, name, rest = ''] = /^<(project|scratch)>(.*)/.exec(text) ?? [];
    const folder = name === 'project' ? places.project : places.scratch;
    return name ? folder + (isWindowsPath(folder) ? rest.replaceAll('/', '\\') : rest) : text;
  };
  return mapStrings(input, fill) as JsonObject;
}

export function samplesFor(event: EventSpec, places: Places): Sample[] {
  const { matcher, variants } = event;
  if (isToolEvent(event)) {
    return TOOL_SAMPLES.filter(({ tool }) => matcher?.open || matcher?.values.includes(tool)).map(
      ({ tool, label, input, dangerous }) => ({
        label: `${tool.startsWith('mcp__') ? 'MCP' : tool}: ${label}`,
        input: placed({ tool_name: tool, tool_input: input }, places),
        dangerous,
      }),
    );
  }
  if (variants) return Object.entries(variants).map(([label, input]) => ({ label, input }));
  if (matcher?.values.length) return matcher.values.map(value => ({ label: value, input: { [matcher.field]: value } }));
  return [{ label: event.name, input: {} }];
}

/** A whole payload: the input laid over the event's sample, which for a tool event is a call of the input's tool. */
export function payloadFor(event: EventSpec, input: JsonObject, places: Places): JsonObject {
  const sampled = Object.entries(payloadFields(event)).filter(([, field]) => field.sample !== undefined);
  const base = placed(Object.fromEntries(sampled.map(([name, field]) => [name, field.sample])), places);
  if (!isToolEvent(event)) return { ...base, ...input };

  const tool = input.tool_name ?? base.tool_name;
  const call = samplesFor(event, places).find(sample => sample.input.tool_name === tool)?.input;
  const payload = { ...base, tool_name: tool, tool_input: call?.tool_input ?? {}, ...input };
  const respond = 'tool_response' in base && !('tool_response' in input);
  return respond ? { ...payload, tool_response: sampleResponse(tool, payload.tool_input) } : payload;
}
