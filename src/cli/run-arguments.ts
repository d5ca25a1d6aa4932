import type { Expectation } from '../core/running/cases/case-file';
import { parseInput } from '../core/running/dry-run/payload';
import { samplesFor, type Places, type Sample } from '../core/running/dry-run/samples';
import type { EventSpec } from '../core/spec/event-spec';
import { EVENT_NAMES, eventNamed } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { nearestName, quote } from '../core/wording';
import { Misuse, namedFile, parseCommand } from './command';
import { CONFIRM_OPTIONS, programAsked } from './confirm';
import { readInput, type Bytes } from './read-input';
import { expectationNamed } from './run-save';

export interface RunArguments {
  project: string;
  json: boolean;
  event: EventSpec;
  input: JsonObject;
  hasInput: boolean;
  /** Its label. */
  sample?: string;
  joining: string[];
  answer?: string;
  /** Only the hooks whose command, URL or prompt holds this text. */
  only?: string;
  trace: boolean;
  repeat?: number;
  /** Run the hooks even where a deny rule comes first. */
  anyway: boolean;
  /** The Claude Code to confirm in. */
  claude?: string;
  caseName?: string;
  should?: Expectation;
}

const OPTIONS = {
  input: { type: 'string' },
  with: { type: 'string', multiple: true },
  answer: { type: 'string' },
  sample: { type: 'string' },
  only: { type: 'string' },
  trace: { type: 'boolean' },
  repeat: { type: 'string' },
  anyway: { type: 'boolean' },
  'save-case': { type: 'string' },
  expect: { type: 'string' },
  ...CONFIRM_OPTIONS,
} as const;

export async function parseRun(args: string[], stdin: Bytes): Promise<RunArguments> {
  const { values, positionals, project, json } = parseCommand(args, OPTIONS, 1);
  const event = eventNamed(positionals[0] ?? '');
  if (!event) throw new Misuse(unknownEvent(positionals[0]));
  const sample = values.sample === undefined ? undefined : sampleNamed(event, values.sample).label;
  const repeat = values.repeat === undefined ? undefined : repeatCount(values.repeat);
  const claude = programAsked(values);
  const caseName = values['save-case']?.trim();
  if (caseName === '') throw new Misuse('Give the case a name.');
  if (values.expect !== undefined && !caseName) throw new Misuse('--expect goes with --save-case.');
  const should = values.expect === undefined ? undefined : expectationNamed(event, values.expect);
  const input = values.input === undefined ? {} : parseInput(await readInput(values.input, project, stdin));
  const joining = (values.with ?? []).map(name => namedFile(name, project));
  const { answer, only, trace = false } = values;
  if (only === '') throw new Misuse("Give --only a part of the hook's command, such as guard.py.");
  const hasInput = values.input !== undefined;
  // A case and a measurement are about the hooks themselves.
  const anyway = !!(values.anyway ?? caseName ?? repeat);
  return {
    project,
    json,
    event,
    input,
    hasInput,
    sample,
    joining,
    answer,
    only,
    trace,
    repeat,
    anyway,
    claude,
    caseName,
    should,
  };
}

function unknownEvent(name: string | undefined): string {
  if (!name) return 'Name an event, such as PreToolUse.';
  const meant = nearestName(name, EVENT_NAMES);
  return `"${name}" is not an event. ${meant ? `Did you mean ${meant}?` : `The events are ${EVENT_NAMES.join(', ')}.`}`;
}

const MOST_REPEATS = 1000;

function repeatCount(text: string): number {
  const count = /^\d+$/.test(text) ? Number(text) : 0;
  if (count < 1 || count > MOST_REPEATS) throw new Misuse(`--repeat takes a whole number from 1 to ${MOST_REPEATS}.`);
  return count;
}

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
