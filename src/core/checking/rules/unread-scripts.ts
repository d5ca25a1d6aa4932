import type { Unread } from '../code/reading';
import { readingOf } from '../code/remembered';
import type { HookFile } from '../../configuration/hook-file';
import { maskSecrets } from '../../secrets';
import type { Facts } from './rule';

/** The code that the hooks of these files run, and that the rules could not look into. */
export function unreadScripts(files: readonly HookFile[], project: string, facts: Facts): Unread[] {
  const hooks = files.flatMap(({ sites }) => sites.map(({ hook }) => hook));
  const all = hooks.flatMap(hook =>
    hook.handler?.type === 'command' ? readingOf(hook, hook.handler, { project, home: facts.home }, facts).unread : [],
  );
  const shown = all.map(unread => ({ ...unread, script: maskSecrets(unread.script) }));
  return [...new Map(shown.map(unread => [unread.script, unread])).values()];
}
