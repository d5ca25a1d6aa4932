import { basename } from 'pathe';
import { below, folderOf, pathFrom } from '../../../paths';
import { eventNamed } from '../../../spec/events';
import type { Hit, Rule, RuleContext } from '../rule';
import { isInPluginInstead, scriptUses, type PlacedUse } from './script-uses';

function consequence({ site: { hook }, use }: PlacedUse): string {
  if (!eventNamed(hook.event)?.guard) return 'so the hook fails every time';
  const exitsTwo = /^(python|sh$|dash$|uv$)/.test(use.interpreter ?? '');
  if (exitsTwo) return `so ${use.interpreter} may exit 2, which Claude Code takes for a block, every time`;
  return hook.written.onFailure === 'block'
    ? 'so the hook fails and blocks every time'
    : 'so the hook fails and blocks nothing';
}

/** What an install or a build creates. */
const GENERATED_FOLDER = /^(.*?\/)??(node_modules|\.?venv|dist|build|target|vendor)(?=\/)/;

/** Where the project keeps a script that is meant to be installed in the home folder. */
function copyInProject(path: string, { project, facts }: RuleContext): string | undefined {
  const inHome = below(project, path) ? undefined : below(facts.home, path);
  if (!inHome) return undefined;
  return [inHome, inHome.replace(/^\.claude\//, '')].find(rest =>
    /^(file|executable)$/.test(facts.kindOf(pathFrom(project, rest)) ?? ''),
  );
}

/** One step may bring many scripts, and they then share a cause. */
function remedy(path: string, context: RuleContext): { advice: string; cause: string } {
  const { project, facts } = context;
  const copy = copyInProject(path, context);
  if (copy) {
    const advice = `The project has it as ${copy}: install the project's hooks in your home folder, or run them from the project.`;
    return { advice, cause: 'not installed' };
  }
  const [folder] = GENERATED_FOLDER.exec(below(project, path) ?? '') ?? [];
  if (folder && facts.kindOf(pathFrom(project, folder)) === 'missing')
    return { advice: `Run the install or the build that creates ${folder}.`, cause: folder };
  const cause = facts.kindOf(folderOf(path)) === 'missing' ? folderOf(path) : path;
  return { advice: `Create ${basename(path)}, or correct the path.`, cause };
}

export const missingScript: Rule = {
  id: 'missing-script',
  severity: 'error',
  description:
    'The script that a hook runs does not exist. The hook fails, which blocks nothing, or blocks everything when the interpreter exits 2. It is a warning for a path that an install or a build creates, or that lies outside the project and your home folder. Scripts that one install or build would bring, or whose folder is missing, are reported together.',
  check: context =>
    scriptUses(context).flatMap((placed): Hit | [] => {
      const { project, facts, file } = context;
      const { path, guarded, relative } = placed.use;
      const kind = facts.kindOf(path);
      // A relative path in a file that serves every project may be meant for another one.
      const elsewhere = relative && (file.source.scope === 'user' || file.source.scope === 'managed');
      if (guarded || elsewhere || (kind !== 'missing' && kind !== 'folder') || isInPluginInstead(placed, context))
        return [];
      const ours = [project, facts.home, file.source.plugin?.root ?? project].some(folder => below(folder, path));
      const shown = below(project, path) || path;
      const { advice, cause } = remedy(path, context);
      return {
        span: placed.span,
        severity: ours && !GENERATED_FOLDER.test(shown) ? undefined : 'warning',
        message: `${shown} ${kind === 'folder' ? 'is a folder' : 'does not exist'}, ${consequence(placed)}. ${advice}`,
        cause,
      };
    }),
};
