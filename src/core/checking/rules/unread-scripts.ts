import type { Unread } from '../code/reading';
import type { Readings } from '../code/readings';
import type { HookFile } from '../../configuration/hook-file';
import { maskSecrets } from '../../secrets';

/** The code that the hooks of these files run, and that the rules could not look into. */
export function unreadScripts(files: readonly HookFile[], readings: Readings): Unread[] {
  const all = files.flatMap(file => {
    const why = readings.passedOver.get(file);
    return why
      ? { script: file.source.path, why }
      : file.sites.flatMap(({ hook }) => readings.find(hook)?.unread ?? []);
  });
  const distinct = (list: Unread[]) => [...new Map(list.map(unread => [unread.script, unread])).values()];
  return distinct(distinct(all).map(unread => ({ ...unread, script: maskSecrets(unread.script) })));
}
