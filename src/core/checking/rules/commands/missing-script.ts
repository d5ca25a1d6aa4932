import { basename } from 'pathe';
import { below } from '../../../paths';
import { eventNamed } from '../../../spec/events';
import type { Hit, Rule } from '../rule';
import { scriptUses, type PlacedUse } from './script-uses';

function consequence({ site: { hook }, use }: PlacedUse): string {
  if (!eventNamed(hook.event)?.guard) return 'so the hook fails every time';
  const exitsTwo = /^(python|sh$|dash$|uv$)/.test(use.interpreter ?? '');
  if (exitsTwo) return `so ${use.interpreter} may exit 2, which Claude Code takes for a block, every time`;
  return hook.written.onFailure === 'block'
    ? 'so the hook fails and blocks every time'
    : 'so the hook fails and blocks nothing';
}

export const missingScript: Rule = {
  id: 'missing-script',
  severity: 'error',
  description:
    'A script that does not exist. The hook fails, which blocks nothing, or blocks everything when the interpreter exits 2. It is a warning for a path that an install or a build creates, or that lies outside the project and your home folder.',
  check: context =>
    scriptUses(context).flatMap((placed): Hit | [] => {
      const { project, facts, file } = context;
      const { path, guarded, relative } = placed.use;
      const kind = facts.kindOf(path);
      // A relative path in a file that serves every project may be meant for another one.
      const elsewhere = relative && (file.source.scope === 'user' || file.source.scope === 'managed');
      if (guarded || elsewhere || (kind !== 'missing' && kind !== 'folder')) return [];
      const ours = [project, facts.home, file.source.plugin?.root ?? project].some(folder => below(folder, path));
      const generated = /\/(node_modules|\.?venv|dist|build|target|vendor)\//.test(
        below(project, path)?.replace(/^/, '/') ?? path,
      );
      return {
        span: placed.span,
        severity: ours && !generated ? undefined : 'warning',
        message: `${below(project, path) || path} ${kind === 'folder' ? 'is a folder' : 'does not exist'}, ${consequence(placed)}. Create ${basename(path)}, or correct the path.`,
      };
    }),
};
