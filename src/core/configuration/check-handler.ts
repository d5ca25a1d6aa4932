import { HANDLER_TYPES, HANDLERS, isHandlerType, type HandlerType } from '../spec/handlers';
import { oneOf, text, type Fields, type JsonObject } from '../spec/shape';
import { quote } from '../wording';
import { misfits, type Misfit } from './misfit';

/** Where what Claude Code checks differs from the fields that a handler is meant to have. */
const CHECKED: Partial<Record<HandlerType, Fields>> = {
  command: { ...HANDLERS.command.fields, rewakeMessage: text() },
  mcp_tool: { ...HANDLERS.mcp_tool.fields, onFailure: {} },
};

/** Why Claude Code would refuse this handler. It ignores fields that it does not know. */
export function checkHandler(handler: JsonObject): Misfit[] {
  const { type, url } = handler;
  if (!isHandlerType(type)) return misfits(handler, { type: oneOf([...HANDLER_TYPES]) }, ['type']);
  const found = misfits(handler, CHECKED[type] ?? HANDLERS[type].fields, HANDLERS[type].required);
  if (type === 'http' && typeof url === 'string' && !URL.canParse(url)) {
    found.push({ path: ['url'], expected: text(), message: `"url" must be a full URL, not ${quote(url)}.` });
  }
  return found;
}
