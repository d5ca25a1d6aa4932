import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { isObject, own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { payloadFor, type Places } from './samples';
import { sampleResponse } from './tool-samples';

/** A payload value that can be changed without opening the JSON. */
export interface QuickField {
  /** `prompt`, or `tool_input.command`. */
  path: string;
  label: string;
  value: string | boolean;
  choices?: string[];
  isFile?: boolean;
}

const TOOL_INPUT = 'tool_input.';

export function quickFields(event: EventSpec, payload: JsonObject): QuickField[] {
  const field = (path: string, label: string, value: unknown, choices?: (string | null)[]): QuickField[] =>
    typeof value === 'string' || typeof value === 'boolean'
      ? [
          {
            path,
            label,
            value,
            choices: choices?.filter(choice => choice !== null),
            isFile: /^(file|notebook)_path$/.test(label),
          },
        ]
      : [];
  const [first = [], ...rest] = Object.entries(event.payload)
    .filter(([, { quick }]) => quick)
    .map(([name, shape]) => field(name, name, payload[name], shape.enum));

  const input = isToolEvent(event) && isObject(payload.tool_input) ? payload.tool_input : {};
  const required = own(TOOL_INPUTS, String(payload.tool_name))?.required;
  const names = Object.keys(input).filter(name => !required || required.includes(name) || name === 'subagent_type');
  return [...first, ...names.slice(0, 4).flatMap(name => field(TOOL_INPUT + name, name, input[name])), ...rest.flat()];
}

/** Changes one field, and with it the parts of the sample that would otherwise contradict it. */
export function withField(
  event: EventSpec,
  payload: JsonObject,
  path: string,
  value: unknown,
  places: Places,
): JsonObject {
  if (path === 'tool_name' && own(TOOL_INPUTS, String(value)) && value !== payload.tool_name) {
    const { tool_input, tool_response } = payloadFor(event, { tool_name: value }, places);
    return { ...payload, tool_name: value, tool_input, ...(tool_response !== undefined && { tool_response }) };
  }
  if (!path.startsWith(TOOL_INPUT) || !isObject(payload.tool_input)) return { ...payload, [path]: value };

  const tool_input = { ...payload.tool_input, [path.slice(TOOL_INPUT.length)]: value };
  const untouched =
    JSON.stringify(payload.tool_response) === JSON.stringify(sampleResponse(payload.tool_name, payload.tool_input));
  return { ...payload, tool_input, ...(untouched && { tool_response: sampleResponse(payload.tool_name, tool_input) }) };
}
