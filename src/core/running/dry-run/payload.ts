import { describeValue, misfits } from '../../configuration/misfit';
import { parseJson } from '../../configuration/parse-json';
import { locator } from '../../configuration/lines';
import { MAX_FILE_SIZE } from '../../configuration/tree';
import { isRooted, isWindowsPath, pathWithHome } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import { isObject, type Fields, type JsonObject, type Shape } from '../../spec/shape';
import { ABSOLUTE_PATH_TOOLS } from '../../spec/tools';
import { workingFolder } from './filters';
import type { Places } from './samples';

/** Input that no run can be made from. The message names the cause. */
export class BadInput extends Error {}

export function parseInput(text: string): JsonObject {
  if (text.length > MAX_FILE_SIZE) throw new BadInput(`The input is over ${MAX_FILE_SIZE / 1024 / 1024} MB.`);
  const { root, problems } = parseJson(text);
  const [problem] = problems;
  if (problem)
    throw new BadInput(
      `The input is not valid JSON, at line ${locator(text)(problem.span.start).line}: ${problem.message}`,
    );
  if (isObject(root?.value)) return root.value;
  throw new BadInput(
    `The input must be a JSON object, ${root ? `not ${describeValue(root.value)}` : 'but it is empty'}.`,
  );
}

/** The fields by type alone, since a value that the spec does not list may be newer than the spec. */
export function payloadTypes(event: EventSpec): Fields {
  const lenient = ([name, shape]: [string, Shape]) =>
    [name, name === 'hook_event_name' ? shape : { type: shape.type }] as const;
  return Object.fromEntries(Object.entries(payloadFields(event)).map(lenient));
}

/** Checks the fields that decide which hooks fire, and makes paths absolute as Claude Code does before any hook. */
export function preparePayload(event: EventSpec, payload: JsonObject, places: Places): JsonObject {
  const required = [event.matcher?.field ?? [], isToolEvent(event) ? 'tool_input' : []].flat();
  const [misfit] = misfits(payload, payloadTypes(event), required);
  if (misfit) throw new BadInput(`This is not a ${event.name} payload: ${misfit.message}`);

  const absolute = (path: string, base: string) =>
    isSentAsItIs(path, base) ? path : pathWithHome(base, places.home, path);
  const cwd = absolute(workingFolder(payload, places.project), places.project);
  const { tool_name, tool_input } = payload;
  const isResolved = ABSOLUTE_PATH_TOOLS.includes(String(tool_name));
  if (!isResolved || !isObject(tool_input) || typeof tool_input.file_path !== 'string') return { ...payload, cwd };
  return { ...payload, cwd, tool_input: { ...tool_input, file_path: absolute(tool_input.file_path, cwd) } };
}

/** Claude Code takes `..` out, and on Windows it always sends backslashes. Any other path keeps its separators. */
const isSentAsItIs = (path: string, base: string) =>
  isRooted(path) && !isWindowsPath(base) && !/[\\/]\.\.?[\\/]/.test(path);
