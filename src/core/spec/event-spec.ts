import type { HandlerType } from './handlers';
import { text, type Fields, type JsonObject, type Shape } from './shape';

export interface PayloadField extends Shape {
  /** Absent for a field that Claude Code sends only sometimes. `<project>` and `<scratch>` stand for folders. */
  sample?: unknown;
  /** Offered as a quick field in the run view. */
  quick?: boolean;
}

export interface MatcherSpec {
  /** The payload field that the matcher is compared with. */
  field: string;
  /** What that field holds, in words. */
  noun: string;
  values: readonly string[];
  /** Values beyond the known ones are normal, such as the names of a project's own agents. */
  open?: boolean;
  /** The values are tool names, so old names such as Task apply. */
  tools?: boolean;
  /** Only letters, digits, `_` and `|` make a plain list; `-`, `,` or a space make a regex. */
  narrow?: boolean;
  /** Compared with the last segment of the path in the field. */
  basename?: boolean;
  /** Its parts are also the files to watch, without which the event does not fire. */
  watches?: boolean;
  /** The values are models, so a `[1m]` at the end of one, or of a part of the matcher, does not count. */
  models?: boolean;
}

/** What an event can prevent, worded to follow "Blocked: " and "Not blocked: ". */
export interface Guard {
  blocked: string;
  allowed: string;
  /** In place of `allowed`, where it is not known what the permission rules make of a tool call. */
  passedOn?: string;
  /** The same of a shell tool's call. */
  ofCommand?: Pick<Guard, 'blocked' | 'allowed' | 'passedOn'>;
  /** A block also ends Claude's turn. */
  endsTurn?: boolean;
  /** A block keeps an agent at work, so an answer that ends its turn outranks it. */
  yieldsToHalt?: boolean;
  /** Nobody can be asked: any answer but a plain allow blocks, and so does a hook that cannot be run. */
  needsAllow?: boolean;
  /** A hook that times out blocks, whatever its `onFailure`. */
  timeoutBlocks?: boolean;
  /** A payload for which Claude Code disregards every block. */
  unless?: JsonObject;
}

export type Audience = 'claude' | 'user' | 'nobody';

export interface EventSpec {
  name: string;
  /** When it fires. */
  summary: string;
  /** Absent when the event ignores matchers. */
  matcher?: MatcherSpec;
  /** How many of the common payload fields it carries: see CONTEXT_FIELDS. */
  context: 'session' | 'prompt' | 'mode' | 'model' | 'turn';
  payload: Record<string, PayloadField>;
  /** Samples beyond one for each matcher value, by label. */
  variants?: Record<string, JsonObject>;
  /** The fields of `hookSpecificOutput` that it honours. */
  outputs?: Fields;
  guard?: Guard;
  /** Who reads the stderr of exit 2, which also blocks where there is a guard. `ignored` does neither. */
  exit2: Audience | 'ignored';
  /** A top-level `decision: "block"` does what exit 2 does. */
  decision?: boolean;
  /** What plain text on stdout becomes, when it is used at all. `instructions` and `notice` take JSON as text too. */
  stdout?: 'context' | 'instructions' | 'notice' | 'path';
  /** A payload for which Claude reads the words that are meant for the user. With `instead`, the user never does. */
  relays?: { on: JsonObject; instead?: boolean };
  /** Outputs that it accepts and throws away. */
  discards?: readonly ('continue' | 'systemMessage' | 'additionalContext')[];
  /** A hook that fails is not reported to the user. */
  quietFailures?: boolean;
  /** `onFailure: "block"` has no effect. */
  ignoresOnFailure?: boolean;
  /** A block sends Claude back to work and fires the event again; so does `additionalContext`. */
  loops?: boolean;
  /** A prompt hook's "no" ends the turn, unless the hook sets `continueOnBlock`. */
  promptEndsTurn?: boolean;
  /** One invalid entry under it makes Claude Code ignore the whole file. */
  failsClosed?: boolean;
  /** Hooks get CLAUDE_ENV_FILE. */
  envFile?: boolean;
  handlerTypes: readonly HandlerType[];
  /** Seconds, where the event shortens the default of command, http and mcp_tool handlers. */
  timeout?: number;
  /** All hooks end when the longest `timeout` in a settings file is over, or after `most` seconds. `variable` sets it in ms. */
  budget?: { variable: string; most: number };
  /** Set it to false while test/fixtures/recorded has no cases for it, and its results rest on the documentation. */
  recorded?: boolean;
}

export const WITHOUT_MODELS: readonly HandlerType[] = ['command', 'http', 'mcp_tool'];

/** An event that only tells hooks what happened. */
export const OBSERVES = {
  context: 'prompt',
  exit2: 'ignored',
  discards: ['continue', 'systemMessage'],
  quietFailures: true,
  handlerTypes: WITHOUT_MODELS,
} as const;

export const additionalContext = text('Text for Claude to read.');

export const sent = (shape: Shape, sample: unknown): PayloadField => ({ ...shape, sample });
export const quick = (shape: Shape, sample: unknown): PayloadField => ({ ...shape, sample, quick: true });

/** The matcher and the payload field of an event that is matched on one of a fixed set of values. */
export function matchedOn(field: string, noun: string, values: string[], extra?: Partial<MatcherSpec>) {
  const shape: Shape = { ...text(`The ${noun}.`), enum: extra?.open ? undefined : values };
  return { matcher: { field, noun, values, ...extra }, fields: { [field]: quick(shape, values[0]) } };
}
