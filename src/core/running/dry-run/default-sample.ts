import type { Hook } from '../../configuration/hook';
import { exampleForIfRule } from '../../configuration/matching/if-example';
import { parseMatcher, type RegexTester } from '../../configuration/matching/matcher';
import { pathFrom } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { SAMPLE_AGENT_ID } from '../../spec/events/conversation';
import { isObject, type JsonObject } from '../../spec/shape';
import { mismatchOf } from './filters';
import { payloadFor, samplesFor, type Places, type Sample } from './samples';

export const MADE_TO_MATCH = 'Made to match the hook';

/** The hooks in an agent's file fire only inside that agent. */
const agentFields = (hook?: Hook): JsonObject | undefined =>
  hook?.source.scope === 'agent' ? { agent_id: SAMPLE_AGENT_ID, agent_type: hook.source.name } : undefined;

/** The event's samples, as this hook could get them. */
export function samplesForHook(event: EventSpec, hook: Hook | undefined, places: Places): Sample[] {
  const agent = agentFields(hook);
  if (agent && event.matcher?.field === 'agent_type') return [{ label: String(agent.agent_type), input: agent }];
  return samplesFor(event, places).map(sample => ({ ...sample, input: { ...sample.input, ...agent } }));
}

/** A sample that gets past the hook's matcher and `if`. For a guard, a dangerous one, since that is what it is for. */
export function defaultSample(event: EventSpec, hook: Hook | undefined, places: Places, tryRegex: RegexTester): Sample {
  const samples = samplesForHook(event, hook, places);
  const [first = { label: event.name, input: {} }] = samples;
  if (!hook) return first;
  const fires = ({ input }: Sample) => !mismatchOf(event, hook, payloadFor(event, input, places), places, tryRegex);
  const firing = samples.filter(fires);
  const tool = firing[0]?.input.tool_name;
  const tempting = event.guard && firing.find(sample => sample.dangerous && sample.input.tool_name === tool);
  const made = () =>
    inputsToMatch(event, hook, places).map(input => ({
      label: MADE_TO_MATCH,
      input: { ...input, ...agentFields(hook) },
    }));
  // A matcher that fits nothing is most often a slip, so show what it misses.
  const meant = () =>
    samples.find(({ input }) => hook.matcher?.toLowerCase().startsWith(String(input.tool_name).toLowerCase()));
  return tempting ?? firing[0] ?? made().find(fires) ?? meant() ?? first;
}

function inputsToMatch(event: EventSpec, hook: Hook, places: Places): JsonObject[] {
  const { matcher } = event;
  if (!matcher) return [];
  const rule = hook.handler?.if;
  const example = rule && isToolEvent(event) && exampleForIfRule(rule, { ...places, cwd: places.project });
  const values = [...matcher.values, ...(matcher.open ? namesIn(hook.matcher, event) : [])];
  if (!example)
    return values.map(value => ({
      [matcher.field]: matcher.basename ? pathFrom(places.scratch, `./${value}`) : value,
    }));
  return [example.tool, ...values].map(tool_name => {
    const { tool_input } = payloadFor(event, { tool_name }, places);
    return {
      tool_name,
      tool_input: { ...(isObject(tool_input) ? tool_input : {}), description: undefined, ...example.input },
    };
  });
}

/** Names that a matcher seems written for. Of tools, only MCP tools can be made up. */
function namesIn(matcher: string | undefined, event: EventSpec): string[] {
  const parsed = parseMatcher(matcher, event.matcher ?? {});
  const names = parsed.kind === 'names' ? parsed.names : parsed.kind === 'regex' ? spellOut(parsed.regex.source) : [];
  if (!isToolEvent(event)) return names;
  return names.flatMap(name => [name, `${name}sample`, `${name}__sample`]).filter(name => /^mcp__.+__./.test(name));
}

function spellOut(regex: string): string[] {
  return regex
    .slice(0, 1000)
    .replace(/\((?:\?:)?([^()|]*)(?:\|[^()]*)?\)/g, '$1')
    .replace(/(?:\.|\\w|\[[^\]]*\])[*+]/g, 'sample')
    .replace(/\\(.)|[$^]/g, '$1')
    .split('|');
}
