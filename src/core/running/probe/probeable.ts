import { hookName, type Hook } from '../../configuration/hook';
import { PROBED_EVENTS } from '../../spec/events';
import { isAsync } from '../../spec/handlers';
import { all } from '../../wording';

export function whyEventIsNotProbed(event: string): string | undefined {
  if (PROBED_EVENTS.includes(event)) return undefined;
  return `A probe varies a tool call that a hook can stop, so it works on ${all(PROBED_EVENTS)}, and not on ${event}.`;
}

export function whyNotProbed(hook: Hook): string | undefined {
  const { handler, dropped, event } = hook;
  const lead = `${hookName(hook)} cannot be probed`;
  if (dropped || !handler) return `${lead}, since Claude Code does not load it. ${dropped ?? ''}`.trim();
  if (!PROBED_EVENTS.includes(event)) return whyEventIsNotProbed(event);
  if (handler.type === 'mcp_tool') return `${lead}: it calls an MCP tool, and Hookwright starts no MCP server.`;
  if (handler.type === 'prompt' || handler.type === 'agent')
    return `${lead}: a model would have to answer each call, which costs tokens and varies from run to run.`;
  if (isAsync(handler)) return `${lead}: it runs in the background, so it cannot stop a call.`;
  return undefined;
}

export const isProbeable = (hook: Hook): boolean => whyNotProbed(hook) === undefined;
