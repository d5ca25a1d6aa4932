import type { Scope } from '../config/source';
import type { JsonObject } from '../spec/shape';
import type { Decision } from './combine';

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
}

/** What a dry run found, from which its verdict is drawn. */
export interface Conclusions extends Omit<Decision, 'objections'> {
  event: string;
  /** The handlers that need a model's or an MCP tool's answer. */
  undecided: Pick<HandlerReport, 'id' | 'name' | 'type' | 'question'>[];
  handlers: HandlerReport[];
  /** How many more hooks would fire, when one was run alone. */
  others: number;
  payload: JsonObject;
}
