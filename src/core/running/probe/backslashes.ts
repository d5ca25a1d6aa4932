import type { Reading } from '../../checking/code/reading';
import type { Hook } from '../../configuration/hook';
import { below } from '../../paths';
import { tool, type RowOptions, type ToolCall, type Variant } from './row';

/** These take a path apart at backslashes on Windows, and not here. */
const SPLITS_PATHS = /\b(basename|realpath|relpath|fnmatch)\b|\.(parts|parents?|sep|relative(_to)?)\b|\)\.name\b/;
const MINDS_BACKSLASHES = /["'/[]\\\\/;

/** Why this hook, with this code, would take a path with backslashes otherwise here than on Windows. */
export function whyNoBackslashes({ written }: Hook, code: Reading | undefined): string | undefined {
  if (written.if !== undefined) return 'its "if" is matched by the rules of this system';
  if (!code || MINDS_BACKSLASHES.test(code.live)) return undefined;
  if (SPLITS_PATHS.test(code.live)) return 'it takes paths apart with functions that depend on the system';
  return code.unread.length > 0 ? 'some of its code was not read' : undefined;
}

/**
 * A file tool's call as Windows sends it. The project or the home folder keeps its spelling, since the hook may compare
 * the path with a variable that names the real one.
 */
export function withBackslashes({ tool_name, tool_input }: ToolCall, { project, home }: RowOptions): Variant[] {
  return ['file_path', 'notebook_path'].flatMap(field => {
    const path = tool_input[field];
    if (typeof path !== 'string') return [];
    const root = [project, home].find(folder => below(folder, path));
    const rest = root && below(root, path)?.replaceAll('/', '\\');
    return rest ? tool(tool_name, { ...tool_input, [field]: `${root}\\${rest}` }, 'backslashes, as on Windows') : [];
  });
}
