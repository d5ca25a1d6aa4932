import type { Expectation } from '../core/running/cases/case-file';
import { parseInput } from '../core/running/dry-run/payload';
import type { EventSpec } from '../core/spec/event-spec';
import { EVENT_NAMES, eventNamed } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { nearestName } from '../core/wording';
import { Misuse, namedFile, parseCommand } from './command';
import { readInput, type Bytes } from './read-input';
import { programAsked, CONFIRM_OPTIONS } from './confirm';
import { repeatCount } from './run-repeat';
import { sampleNamed } from './run-sample';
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
  repeat?: number;
  /** The Claude Code to confirm in. */
  claude?: string;
  caseName?: string;
  should?: Expectation;
}

export async function parseRun(args: string[], stdin: Bytes): Promise<RunArguments> {
  const options = {
    input: { type: 'string' },
    with: { type: 'string', multiple: true },
    answer: { type: 'string' },
    sample: { type: 'string' },
    repeat: { type: 'string' },
    'save-case': { type: 'string' },
    expect: { type: 'string' },
    ...CONFIRM_OPTIONS,
  } as const;
  const { values, positionals, project, json } = parseCommand(args, options, 1);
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
  const hasInput = values.input !== undefined;
  return {
    project,
    json,
    event,
    input,
    hasInput,
    sample,
    joining,
    answer: values.answer,
    repeat,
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
