import { describeValue, misfits } from '../../configuration/misfit';
import { isObject, own, valueAt, type JsonObject } from '../../spec/shape';
import { resultShapeOf } from '../../spec/tool-results';
import { isShellTool, TOOL_INPUTS } from '../../spec/tools';
import type { Effect } from './effect';

const SHELL_REMEDY = 'Write {"stdout": "…", "stderr": "", "interrupted": false}.';
const REMEDY = 'Start from the "tool_response" of the payload, and change its fields.';

function whyUnfit(tool: string, result: unknown): string | undefined {
  if (!own(TOOL_INPUTS, tool)) return undefined;
  if (!isObject(result)) return `It must be an object, not ${describeValue(result)}.`;
  const { properties = {}, required } = resultShapeOf(tool, result.type) ?? {};
  return misfits(result, properties, required)[0]?.message;
}

/** Claude Code keeps a built-in tool's result, unless `updatedToolOutput` has the same shape. */
export function withFittingResult(effect: Effect, payload: JsonObject): Effect {
  const { updatedToolOutput, ...outputs } = effect.outputs ?? {};
  const tool = String(payload.tool_name);
  const fault = updatedToolOutput !== undefined && whyUnfit(tool, updatedToolOutput);
  if (!fault) return effect;
  const remedy = isShellTool(tool) ? SHELL_REMEDY : REMEDY;
  const refusal = `Claude Code ignores this "updatedToolOutput", so Claude reads the real result of ${tool}.`;
  return { ...effect, outputs, note: `${refusal} ${fault} ${remedy}` };
}

/** What a verdict takes on trust, when a hook replaces the result of a tool whose shape is not known here. */
export function uncheckedResult({ updatedToolOutput }: JsonObject, payload: JsonObject): string | undefined {
  const tool = String(payload.tool_name);
  const isSure = tool.startsWith('mcp__') || resultShapeOf(tool, valueAt(updatedToolOutput, 'type'));
  return updatedToolOutput === undefined || isSure
    ? undefined
    : `"updatedToolOutput" counts only if it has the shape of a real result of ${tool}, which was not checked.`;
}
