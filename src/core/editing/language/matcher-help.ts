import { matchingValues, parseMatcher, type RegexTester } from '../../configuration/matching/matcher';
import { watchedNames } from '../../configuration/matching/watched-files';
import type { EventSpec } from '../../spec/event-spec';
import { all } from '../../wording';

/** What a project defines that a matcher can name. */
export interface ProjectNames {
  mcpServers: readonly string[];
  agents: readonly string[];
  skills: readonly string[];
}

const SHOWN = 6;

function ownValues({ matcher }: EventSpec, { mcpServers, agents, skills }: ProjectNames): readonly string[] {
  const byField: Record<string, readonly string[]> = {
    agent_type: agents,
    command_name: skills,
    mcp_server_name: mcpServers,
  };
  return byField[matcher?.field ?? ''] ?? [];
}

/** The values worth offering, the likeliest first. */
export function matcherChoices(event: EventSpec, names: ProjectNames): string[] {
  const { matcher } = event;
  if (!matcher) return [];
  const servers =
    matcher.tools && matcher.open ? names.mcpServers.map(server => `mcp__${server.replace(/[^\w-]/g, '_')}__.*`) : [];
  return [...new Set([...matcher.values.slice(0, SHOWN), ...servers, ...ownValues(event, names), ...matcher.values])];
}

const WATCHES_NOTHING =
  'Watches no file. It fires only for files that another matcher names, or that a hook adds with "watchPaths".';

/** What a matcher matches, in one plain sentence. That it does nothing is left to a finding on it, where one is shown. */
export function describeMatcher(
  event: EventSpec,
  text: string | undefined,
  names: ProjectNames,
  tryRegex: RegexTester,
  { hasFinding }: { hasFinding: boolean },
): string {
  const { matcher } = event;
  const fault = (sentence: string) => (hasFinding ? '' : sentence);
  if (!matcher) return fault(`${event.name} ignores matchers, so the hook fires every time.`);
  const parsed = parseMatcher(text, matcher);
  if (matcher.watches && parsed.kind !== 'broken') {
    const watched = watchedNames(text);
    return watched.length > 0 ? `Watches ${all(watched)}.` : fault(WATCHES_NOTHING);
  }
  if (parsed.kind === 'all') return `Matches every ${matcher.noun}.`;
  if (parsed.kind === 'broken') return fault('Matches nothing: it is not a valid regular expression.');

  const matched = matchingValues(text, [...matcher.values, ...ownValues(event, names)], matcher, tryRegex);
  if (!matched) return 'This regular expression takes too long to try.';
  const isMcp = (name: string) => !!matcher.tools && name.includes('mcp__');
  const beyond =
    parsed.kind === 'names'
      ? parsed.names.filter(
          name => !matched.includes(name) && (matcher.tools ? /^mcp__.+__./.test(name) : matcher.open),
        )
      : isMcp(parsed.regex.source)
        ? ['MCP tools whose names fit']
        : [];
  const listed = [
    ...matched.slice(0, SHOWN),
    ...(matched.length > SHOWN ? [`${matched.length - SHOWN} more`] : []),
    ...beyond,
  ];
  if (listed.length > 0) return `Matches ${all(listed)}.`;
  return matcher.values.length > 0
    ? fault(`Matches no ${matcher.noun} that Hookwright knows.`)
    : `Matches any ${matcher.noun} that fits this regular expression.`;
}
