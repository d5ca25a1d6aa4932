import type { McpToolHandler, ModelHandler } from '../../spec/handlers';
import { valueAt, type JsonObject } from '../../spec/shape';
import { mapStrings } from './samples';

/** The prompt as the model gets it, or the MCP call with its arguments filled in. */
export function questionFor(handler: ModelHandler | McpToolHandler, payload: JsonObject): string {
  if (handler.type === 'mcp_tool') {
    const fill = (_: string, path: string) => {
      const value = valueAt(payload, path) ?? '';
      return typeof value === 'string' ? value : JSON.stringify(value);
    };
    const input = mapStrings(handler.input ?? {}, text => text.replace(/\$\{([\w.]+)\}/g, fill));
    return `${handler.server}/${handler.tool} ${JSON.stringify(input, null, 2)}`;
  }
  const json = JSON.stringify(payload);
  const prompt = handler.prompt.replace(/\\\$(?=ARGUMENTS|\d)|\$ARGUMENTS/g, match =>
    match === '$ARGUMENTS' ? json : '$',
  );
  return /(?<!\\)\$ARGUMENTS/.test(handler.prompt) ? prompt : `${prompt}\n\nARGUMENTS: ${json}`;
}
