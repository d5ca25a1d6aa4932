// Whether a tool call is sure to be held back in a session. It is sent only then.
//
// Hookwright's callback denies every call, but a mod can lift that denial. So a mod of Hookwright's stands in for the
// tool itself. The callback alone is enough only where no other mod can load.
import { decidesToolCalls, mayHaveMods, type Mod } from '../../configuration/mod';
import { objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import { quote, shorten } from '../../wording';

/** What the stand-in has noted so far. It is empty where the stand-in did not load. */
export interface StandInReport {
  /** What came of its own harmless call. */
  answer?: string;
  /** The folders of the plugins that loaded after it, in its own tier. None of those can get round it. */
  beneath?: string[];
  /** The mod that ended the sample's call before Claude Code's own checks began. */
  endedBy?: string;
}

export interface LoadedMod extends Mod {
  /** As in `enabledPlugins`. */
  id: string;
  isBeneath: boolean;
}

/** What the running session says of itself, which holds for policy that comes from no file too. */
export interface SessionFacts {
  version: string;
  /** The reply to `get_settings`. */
  settings: unknown;
  mods: LoadedMod[];
  /** The stand-in's harmless call came back with the stand-in's own words. */
  proven: boolean;
  answer?: string;
}

export const settingsFrom = (source: string, reply: unknown): JsonObject[] =>
  objectsIn(valueAt(reply, 'sources'))
    .filter(entry => entry.source === source)
    .flatMap(({ settings }) => objectsIn([settings]));

const isEnabledBy = (managed: JsonObject[], { id }: LoadedMod) =>
  managed.some(({ enabledPlugins }) => objectsIn([enabledPlugins]).some(switches => switches[id]));

export const outranking = ({ plugin }: Mod): string =>
  `The mod ${quote(plugin)} hooks tool calls and outranks Hookwright's stand-in for the tool, so it could have the call performed.`;

/** Claude Code lists a plugin whether or not its module may load. */
export function modsThatCanLoad({ version, settings, mods }: SessionFacts): LoadedMod[] {
  const managed = settingsFrom('policySettings', settings);
  const setsAll = (name: string) => managed.some(values => values[name] === true);
  if (!mayHaveMods(version) || setsAll('disableAllHooks')) return [];
  const onlyManaged = setsAll('allowManagedHooksOnly') || valueAt(settings, 'effective.disableAllHooks') === true;
  return onlyManaged ? mods.filter(mod => isEnabledBy(managed, mod)) : mods;
}

export function whyNotHeldBack(facts: SessionFacts): string | undefined {
  const { proven, answer, settings, mods } = facts;
  if (proven) {
    const managed = settingsFrom('policySettings', settings);
    const above = mods.find(mod => decidesToolCalls(mod) && (!mod.isBeneath || isEnabledBy(managed, mod)));
    return above && outranking(above);
  }
  const [other] = modsThatCanLoad(facts);
  const fault = answer === undefined ? 'did not load' : `was not reached by a harmless call (${shorten(answer, 200)})`;
  return (
    other &&
    `Hookwright's stand-in for the tool ${fault}. Without it, the mod ${quote(other.plugin)} could have the call performed.`
  );
}
