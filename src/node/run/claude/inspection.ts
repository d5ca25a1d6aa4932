// Asks a running session what it has loaded, since files do not tell all: policy also comes from MDM or a server.
import type { Mod } from '../../../core/configuration/mod';
import type { LoadedMod, SessionFacts } from '../../../core/running/confirm/barrier';
import { pastHooks, type Recording } from '../../../core/running/confirm/recording';
import { objectsIn } from '../../../core/spec/shape';
import { absolutePath, realPathOf } from '../../files/paths';
import type { StandIn } from './stand-in';

export interface Inspected {
  version: string;
  standIn?: StandIn;
  /** The mods of the plugin in a folder. */
  modsAt(root: string): Mod[];
}

const folderOf = (path: unknown) => realPathOf(absolutePath(String(path)));

/** Each turn begins with a message that lists the plugins. Undefined before that. */
export function factsOf(
  { version, standIn, modsAt }: Inspected,
  { messages, mark }: Recording,
  settings: unknown,
): SessionFacts | undefined {
  const plugins = messages.findLast(({ subtype }) => subtype === 'init')?.plugins;
  if (!Array.isArray(plugins)) return undefined;
  const { answer, beneath = [] } = standIn?.report() ?? {};
  const mods = objectsIn(plugins).flatMap(({ path, source }): LoadedMod[] => {
    const root = folderOf(path);
    if (path === 'builtin' || (standIn && root === folderOf(standIn.root))) return [];
    const isBeneath = beneath.some(other => folderOf(other) === root);
    return modsAt(absolutePath(String(path))).map(mod => ({ ...mod, id: String(source), isBeneath }));
  });
  return { version, settings, mods, answer, proven: answer?.includes(pastHooks(mark)) === true };
}
