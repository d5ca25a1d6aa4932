import type { Scope } from '../../configuration/hook';
import type { JsonObject } from '../../spec/shape';
import type { EnvFile, FileChange, Trace } from '../trace/trace';
import type { Combined } from './combine';
import type { CrashSite } from './crash';

/** How a handler was started, for the person to check. */
export interface HowStarted {
  /** The shell, or absent for a program that was started directly. */
  shell?: string;
  cwd?: string;
  /** The variables that Claude Code sets. */
  variables?: Record<string, string>;
  /** Masked. */
  headers?: Record<string, string>;
  /** The resolved prompt or MCP call. */
  question?: string;
}

export type HandlerResult = 'ok' | 'blocked' | 'feedback' | 'error' | 'timeout' | 'undecided' | 'cancelled' | 'skipped';

export interface HandlerReport extends HowStarted {
  id: string;
  name: string;
  type: string | null;
  command: string;
  scope: Scope;
  source: string;
  file: string;
  line: number;
  ran: boolean;
  /** Why it ran, or why Claude Code would not run it. */
  why: string;
  /** Claude Code would run it, so it has a say in the verdict. */
  counts: boolean;
  /** It is a valid handler, so it can be run even where Claude Code would not. */
  runnable: boolean;
  /** Its answer came from the person, and not from a model or a tool. */
  supplied: boolean;
  result: HandlerResult;
  exitCode: number | null;
  status?: number;
  durationMs: number | null;
  stdout: string;
  stderr: string;
  notes: string[];
  /** The line of a script at which it crashed. The first note tells of it. */
  crashedAt?: CrashSite;
  /** It failed, and Claude Code takes that for an objection. */
  failedClosed?: boolean;
  /** How many characters of context it gives Claude. */
  contextLength?: number;
  /** It ran in the background, and its exit 2 wakes Claude. */
  wakes?: boolean;
  /** Where it wrote anything there. */
  envFile?: EnvFile;
  /** Of a command or a request in a traced run. */
  trace?: Trace;
}

/** A step to the verdict, with the place to look. */
export interface Reason {
  text: string;
  file?: string;
  line?: number;
  /** The permission rule that stands there. */
  rule?: string;
  /** The name of the guardrail that stands there. */
  guardrail?: string;
}

/** What a dry run found, from which its decision is drawn. */
export interface Conclusions extends Omit<Combined, 'objections'> {
  event: string;
  /** The handlers that need a model's or an MCP tool's answer. */
  undecided: Pick<HandlerReport, 'id' | 'name' | 'type' | 'question'>[];
  handlers: HandlerReport[];
  /** How many more hooks would fire, when one was run alone. */
  others: number;
  payload: JsonObject;
  /** Of a traced run: the files of the project that changed meanwhile. */
  changes?: FileChange[];
  /** Of a traced run: a sentence on the folders in which a change would not have been seen. */
  unwatched?: string;
}
