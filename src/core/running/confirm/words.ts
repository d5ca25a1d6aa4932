// Finds the hooks' words in a request to the model, where they stand among Claude Code's own.
import { jsonObjectIn } from '../dry-run/read-output';
import { valueAt, type JsonObject } from '../../spec/shape';
import { isHookResponse, textsIn } from './recording';

const WRAPPERS = { reminder: '</system-reminder>', cutOutput: '</persisted-output>' };

/** What the event's hooks printed that Claude Code may pass on, longest first. */
function offeredBy(event: string, messages: JsonObject[]): string[] {
  return messages
    .filter(message => isHookResponse(message, event))
    .flatMap(({ stdout }) => [stdout, valueAt(jsonObjectIn(String(stdout)), 'hookSpecificOutput.additionalContext')])
    .flatMap(text => (typeof text === 'string' && text.trim()) || [])
    .sort((a, b) => b.length - a.length);
}

/** The length of the hooks' part of `rest`. Unless it is wrapped, Claude Code's own text follows with no marker. */
function lengthOfWords(rest: string, offered: string[]): number {
  const next = rest.trimStart();
  const gap = rest.length - next.length;
  const cut = next.startsWith('<persisted-output>') ? next.indexOf(WRAPPERS.cutOutput) : -1;
  const length = cut < 0 ? offered.find(text => next.startsWith(text))?.length : cut + WRAPPERS.cutOutput.length;
  return length ? gap + length + lengthOfWords(next.slice(length), offered) : 0;
}

function passagesIn(text: string, event: string, offered: string[]): string[] {
  const passages: string[] = [];
  let done = 0;
  for (const { 0: lead, index } of text.matchAll(new RegExp(`^${event}(:\\S+)? hook [a-z ]+:`, 'gm'))) {
    if (index < done) continue;
    const rest = text.slice(index + lead.length);
    const fallback = rest.includes(WRAPPERS.reminder) ? rest.indexOf(WRAPPERS.reminder) : `${rest}\n\n`.indexOf('\n\n');
    done = index + lead.length + (lengthOfWords(rest, offered) || fallback);
    passages.push(text.slice(index, done).trim());
  }
  return passages;
}

/** What the event's hooks told Claude since it last spoke, with the words that Claude Code puts before it. */
export function wordsFor(event: string, conversation: JsonObject[] | undefined, messages: JsonObject[]): string[] {
  const offered = offeredBy(event, messages);
  const since = conversation?.slice(conversation.findLastIndex(({ role }) => role === 'assistant') + 1) ?? [];
  return since.flatMap(({ content }) => textsIn(content)).flatMap(text => passagesIn(text, event, offered));
}
