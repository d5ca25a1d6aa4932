import type { EventSpec } from '../../spec/event-spec';
import type { Handler } from '../../spec/handlers';
import { valueAt } from '../../spec/shape';
import { readOutput } from './read-output';

// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

/** The folder that a WorktreeCreate hook names. */
export function worktreePathIn(event: EventSpec, handler: Handler, stdout: string): string | undefined {
  if (handler.type !== 'http') return stdout.replace(COLOUR, '').trim().split('\n').at(-1)?.trim() || undefined;
  const path = valueAt(readOutput(event, stdout), 'answer.hookSpecificOutput.worktreePath');
  return typeof path === 'string' && path ? path : undefined;
}
