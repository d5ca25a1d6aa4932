import type { EventSpec } from '../../spec/event-spec';
import { defaultTimeout } from '../../spec/events';
import { duration, either } from '../../wording';

const code = (text: string) => `\`${text}\``;

function blockingOf({ guard, exit2, stdout }: EventSpec): string {
  if (!guard) return `It cannot block.${exit2 === 'claude' ? ' On exit 2, Claude reads stderr.' : ''}`;
  const how = stdout === 'path' ? 'any failure' : exit2 === 'ignored' ? 'a JSON deny (not exit 2)' : 'exit 2';
  return `It can block: on ${how}, ${guard.blocked}.`;
}

/** An event in Markdown: when it fires, whether it can block, and what a hook gets. */
export function describeEvent(event: EventSpec): string {
  const { summary, matcher, payload, outputs = {}, handlerTypes } = event;
  const examples = matcher?.values.length ? `, such as ${either(matcher.values.slice(0, 5).map(code))}` : '';
  return [
    `${summary}. ${blockingOf(event)}`,
    '',
    `- **Matcher:** ${matcher ? `the ${matcher.noun}${examples}` : 'ignored'}`,
    `- **Payload:** ${[...Object.keys(payload).map(code), 'and the common fields'].join(', ')}`,
    ...(Object.keys(outputs).length > 0
      ? [`- **In \`hookSpecificOutput\`:** ${Object.keys(outputs).map(code).join(', ')}`]
      : []),
    `- **Handlers:** ${handlerTypes.join(', ')}; a command has ${duration(defaultTimeout(event, 'command'))} by default`,
  ].join('\n');
}
