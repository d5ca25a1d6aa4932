import { samplesFor, type Places, type Sample } from '../core/running/dry-run/samples';
import { mainInput } from '../core/history/outcomes/outcome';
import type { EventSpec } from '../core/spec/event-spec';
import { isToolEvent } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { quote, shorten } from '../core/wording';
import { Misuse } from './command';

const PLACEHOLDERS: Places = { project: '<project>', home: '<home>', scratch: '<scratch>' };

/** A label as it is typed: "Bash: Force push" is bash-force-push. */
const typed = (label: string) =>
  label
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .join('-');

/** By its label, with or without the tool. Throws `Misuse`, with the names that there are. */
export function sampleNamed(event: EventSpec, name: string, places = PLACEHOLDERS): Sample {
  const samples = samplesFor(event, places);
  const fitting = samples.filter(({ label }) => [label, label.replace(/^\w+: /, '')].map(typed).includes(typed(name)));
  if (fitting[0] && fitting.length === 1) return fitting[0];
  const problem = fitting.length > 0 ? 'fits several samples' : `is not a sample of ${event.name}`;
  const offered = (fitting.length > 0 ? fitting : samples).map(({ label }) => typed(label));
  throw new Misuse([`${quote(name)} ${problem}. Use one of these:`, ...offered].join('\n'));
}

/** What a payload is about, without the fields that every one has. */
export function inputInShort(event: EventSpec, payload: JsonObject): string {
  const tool = String(payload.tool_name);
  if (isToolEvent(event)) return `${tool}: ${mainInput(tool, payload.tool_input)}`;
  const own = Object.entries(payload).filter(([name]) => Object.hasOwn(event.payload, name));
  return shorten(JSON.stringify(Object.fromEntries(own)), 200);
}
