import { HANDLER_TYPES, HANDLERS, type HandlerType } from '../../../spec/handlers';
import type { JsonObject } from '../../../spec/shape';

/** The one type whose required fields the handler has. */
export function impliedType(handler: JsonObject): HandlerType | undefined {
  const types = HANDLER_TYPES.filter(type => HANDLERS[type].required.every(field => field in handler));
  return types.length === 1 ? types[0] : undefined;
}
