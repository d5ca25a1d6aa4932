import { EVENT_NAMES } from '../../spec/events';
import { object, oneOf, record, text, type Fields, type JsonObject } from '../../spec/shape';
import type { RunRequest } from '../dry-run/plan';
import type { Report } from '../dry-run/report';
import { EXPECTATION, type Expectation } from './expectation';

/** A step starts up to five rounds of hooks, so a longer case would take minutes. */
export const MOST_STEPS = 200;

/** A sound step has exactly one of these fields. */
export const STEP_KINDS = ['prompt', 'tool', 'stop', 'event'] as const;

export interface Step {
  prompt?: string;
  tool?: string;
  /** Claude's last message. */
  stop?: string;
  event?: string;
  /** The tool's input, or fields of the event's payload. */
  input?: JsonObject;
  result?: unknown;
  fails?: string;
  expect?: Expectation;
  cwd?: string;
  /** A name. Steps without one share a session. */
  session?: string;
}

export const STEP_FIELDS: Fields = {
  prompt: text('A prompt that the user sends.'),
  tool: text('The tool that Claude calls. Write and Edit change the scratch files. No command is performed.'),
  stop: text("Claude's last message, with which it tries to finish its turn."),
  event: oneOf([...EVENT_NAMES], 'Any event, fired by itself.'),
  input: object("The tool's input, or fields that replace those of the event's sample."),
  result: { description: 'What the tool returns, such as {"stdout": "ok"}. Fields that are left out are filled in.' },
  fails: text('The message with which the tool fails.'),
  cwd: text('The folder that Claude is in for this step.'),
  session: text('A name for the session that makes this step, in a case with several.'),
  expect: { ...record(EXPECTATION), description: 'What must happen in this step.' },
};

export interface FiredEvent {
  request: RunRequest;
  report: Report;
}

export interface PlayedStep {
  /** In order. A session's first step starts with SessionStart, which has `opens`. */
  events: (FiredEvent & { opens?: boolean })[];
  /** The texts, after the step, of the files that it asks about. */
  files: Record<string, string | undefined>;
  /** Why Claude Code refuses the call by itself, as it does an Edit whose old text is not there. */
  refused?: string;
  /** A hook had ended the turn, so the step did not happen. */
  skipped?: boolean;
}

/** The event that a step is about: for a tool, the one that guards the call. */
export function eventOfStep({ prompt, tool, event }: Step): string {
  if (prompt !== undefined) return 'UserPromptSubmit';
  return tool === undefined ? (event ?? 'Stop') : 'PreToolUse';
}

/** All that a step may fire, besides the SessionStart that opens its session. */
export const eventsOfStep = (step: Step): string[] =>
  step.tool === undefined
    ? [eventOfStep(step)]
    : ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'];
