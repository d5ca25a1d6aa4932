import { matchingValues } from '../../../configuration/matching/matcher';
import { child, type Span } from '../../../configuration/tree';
import { firesAtLaunch } from '../../../spec/events';
import { either } from '../../../wording';
import { eachHook, type Facts, type Hit, type Rule } from '../rule';

function tooEarly(span: Span, event: string, matcher: string | undefined, { tryRegex }: Facts): Hit | [] {
  const cause = 'No MCP server is there yet when Claude Code starts';
  if (firesAtLaunch(event, matcher))
    return { span, message: `${cause}, so this hook fails every time. Use a command hook.` };
  if (!matchingValues(matcher, ['startup'], {}, tryRegex)?.length) return [];
  const message = `${cause}, so this hook fails then. Use a command hook, or the matcher "clear|compact".`;
  return { span, message, severity: 'warning' };
}

export const unsupportedHandlerType: Rule = {
  id: 'unsupported-handler-type',
  severity: 'error',
  description:
    'This event does not run handlers of this `type`, as with `prompt` or `http` on `SessionStart`. `/hooks` lists the hook, but it never works. An `mcp_tool` hook also fails on `Setup` and at startup, before any server is connected. That is only a warning if the hook fires later too.',
  check: eachHook(({ hook: { handler, event, matcher }, node, block: { spec } }, { facts }) => {
    const span = child(node, 'type') ?? node;
    if (handler?.type === 'mcp_tool' && firesAtLaunch(event, 'startup')) return tooEarly(span, event, matcher, facts);
    if (!handler || !spec || spec.handlerTypes.includes(handler.type)) return [];
    const effect =
      handler.type === 'http'
        ? 'skips this hook without a word'
        : `fails this hook${spec.guard?.needsAllow ? ' and blocks the command' : ''} every time`;
    const working = spec.handlerTypes.filter(type => type !== 'mcp_tool' || !firesAtLaunch(event, 'startup'));
    return {
      span,
      message: `${spec.name} takes no ${handler.type} hooks, so Claude Code ${effect}. Use ${either(working)}.`,
    };
  }),
};
