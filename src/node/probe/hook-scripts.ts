import type { Hook } from '../../core/config/hook';
import type { KnownFolders } from '../../core/shell/invocations';
import { scriptsOf } from '../../core/shell/scripts';
import { readContent } from '../files/read-content';

/** The scripts that a hook starts. One that cannot be read is empty. */
export const readScripts = (hook: Hook, places: KnownFolders): { path: string; text: string }[] =>
  scriptsOf(hook, places).map(({ path }) => ({ path, text: readContent(path)?.text ?? '' }));
