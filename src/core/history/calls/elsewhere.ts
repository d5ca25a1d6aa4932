import type { Configuration } from '../../configuration/configuration';
import { duplicateKey } from '../../configuration/identity';
import type { Hook } from '../../configuration/hook';
import { below } from '../../paths';

/** A subfolder or a worktree of the project in which a session was started. */
export interface OtherStart {
  folder: string;
  isWorktree: boolean;
  /** What Claude Code loads there today. Absent when the folder is gone. */
  configuration?: Configuration;
}

/** Skills and agents are found in the folders above too, and have their own reasons to be inactive. */
const dependsOnStart = ({ source, dropped }: Hook) => !dropped && !source.condition && source.format !== 'frontmatter';

/** The project's hook as that session had it: itself, or a worktree's copy. Undefined when it was not loaded. */
export function loadedAs(hook: Hook, start: OtherStart | undefined): Hook | undefined {
  if (!start?.configuration || !dependsOnStart(hook)) return hook;
  const key = duplicateKey(hook);
  return start.configuration.hooks.find(
    other => !other.dropped && other.matcher === hook.matcher && duplicateKey(other) === key,
  );
}

const nameOf = ({ folder }: OtherStart, project: string) => below(project, folder) ?? folder;

export function whyNotLoaded({ source }: Hook, start: OtherStart, project: string): string {
  const folder = nameOf(start, project);
  if (!start.isWorktree)
    return `The session started in ${folder}, where Claude Code does not load this hook. Start it in the project's own folder.`;
  const remedy =
    source.scope === 'project'
      ? 'Commit the hook and its script, and merge that commit into the worktree.'
      : "Start it in the project's own folder.";
  return `The session started in the worktree ${folder}, whose own settings lack this hook. ${remedy}`;
}

/** For a session whose settings can no longer be read. */
export function doubtAboutStart(hook: Hook, start: OtherStart | undefined, project: string): string | undefined {
  return start && !start.configuration && hook.source.scope === 'project'
    ? `The session started in ${nameOf(start, project)}, which is gone. The hook ran only if that folder's own settings had it.`
    : undefined;
}
