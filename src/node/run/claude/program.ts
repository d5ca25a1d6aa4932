import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import type { Launch } from '../../../core/configuration/commands/launch';
import { pathWithHome } from '../../../core/paths';
import { absolutePath } from '../../files/paths';
import { thisMachine } from '../../machine';
import { onPath } from '../../programs';

/** How to start the person's Claude Code, given its name or its path. Throws `ClaudeFailed`. */
export function claudeLaunch(program: string, args: string[], env: NodeJS.ProcessEnv): Launch {
  const { home } = thisMachine(env);
  // No shell reads the editor's setting.
  const file = onPath(program.startsWith('~') ? pathWithHome(home, home, program) : program, env);
  if (file) return { file: absolutePath(file), args };
  throw new ClaudeFailed(
    `"${program}" was not found. Install Claude Code, or give its path in "hookwright.claudePath" or with --claude.`,
  );
}
