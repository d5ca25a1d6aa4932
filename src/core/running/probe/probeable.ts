import type { Reading } from '../../checking/code/reading';
import { hookName, type Hook } from '../../configuration/hook';
import { PROBED_EVENTS } from '../../spec/events';
import { isAsync } from '../../spec/handlers';
import { usesProject } from '../cases/project-use';

export function whyNotProbed(hook: Hook): string | undefined {
  const { handler, dropped } = hook;
  const lead = `${hookName(hook)} cannot be probed`;
  if (dropped || !handler) return `${lead}, since Claude Code does not load it. ${dropped ?? ''}`.trim();
  if (handler.type === 'mcp_tool') return `${lead}: it calls an MCP tool, and Hookwright starts no MCP server.`;
  if (handler.type === 'prompt' || handler.type === 'agent')
    return `${lead}: a model would have to answer each call, which costs tokens and varies from run to run.`;
  return undefined;
}

export const isProbeable = (hook: Hook): boolean => whyNotProbed(hook) === undefined;

/** It can stop a tool call, so a probe varies the call. For any other hook, a probe varies the conditions. */
export const isProbedAsGuard = (hook: Hook): boolean =>
  isProbeable(hook) && PROBED_EVENTS.includes(hook.event) && !!hook.handler && !isAsync(hook.handler);

/** It writes files, and all of its code was read and gives no answer. */
export function onlyLogs({ handler }: Hook, reading: Reading | undefined): boolean {
  if (!reading || handler?.type !== 'command' || 'onFailure' in handler) return false;
  const { failed, delegates, unread, prints, possibleExits, executions, syntaxErrors, missing, exits } = reading;
  const doubts = [unread, prints, possibleExits, executions, syntaxErrors, missing].flat();
  return !failed && !delegates && doubts.length === 0 && exits.every(({ code }) => code === 0) && usesProject(reading);
}
