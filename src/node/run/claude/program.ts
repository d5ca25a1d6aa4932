import { ClaudeFailed } from '../../../core/rehearsal/claude-failed';
import type { Launch } from '../../../core/dry-run/launch';
import { absolutePath } from '../../files/paths';
import { onPath } from '../../programs';

/** How to start the person's Claude Code, given its name or its path. Throws `ClaudeFailed`. */
export function claudeLaunch(program: string, args: string[], env: NodeJS.ProcessEnv): Launch {
  const file = onPath(program, env);
  if (file) return { file: absolutePath(file), args };
  throw new ClaudeFailed(
    `"${program}" was not found. Install Claude Code, or give its path in "hookwright.claudePath" or with --claude.`,
  );
}
