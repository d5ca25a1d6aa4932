// Whether a tool call is sure to be held back in a session. It is sent only then.
//
// A mod of Hookwright's stands in for the tool, and Hookwright's callback denies every call that this mod does not hold.
// Another mod can lift that denial, so the callback alone is enough only where no other mod can load.
import { decidesToolCalls, mayHaveMods, type Mod } from '../../configuration/mod';
import { objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import { quote, shorten } from '../../wording';

/** Claude Code's verdict on a call, before the mode or a person settles an `ask`. */
export interface PermissionCheck {
  decision?: string;
  /** The permission rule that decided, as written. */
  rule?: string;
  /** The event of the hook that decided. */
  hook?: string;
  /** The mod that had the last word. */
  mod?: string;
}

/** What the stand-in saw of one call. */
export interface CallNotes {
  /** The call is under way, within the stand-in's own hook. */
  held?: boolean;
  /** The mod that ended the call before Claude Code's own checks began. */
  endedBy?: string;
  check?: PermissionCheck;
  /** What the tool was about to get. */
  input?: JsonObject;
}

/** What the stand-in has noted so far. It is empty where the stand-in did not load. */
export interface StandInReport {
  /** What came of its own harmless call. */
  answer?: string;
  /** The folders of the plugins that loaded after it, in its own tier. None of those can get round it. */
  beneath?: string[];
  /** It came between that call and the hooks. Under managed settings, it does not. */
  hearsHooks?: boolean;
  /** By tool-use id. */
  calls?: Record<string, CallNotes | undefined>;
  permissionHooks?: 'running' | 'done';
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
  hearsHooks?: boolean;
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

export const COULD_SAVE_RULES =
  'Under managed settings, Hookwright cannot keep a PermissionRequest hook from saving permission rules in your settings.';

/** Claude Code saves a `PermissionRequest` hook's `updatedPermissions`, unless the stand-in takes them out of its answer. */
export function couldSaveRules({ proven, hearsHooks, settings }: SessionFacts, hasPermissionHooks: boolean): boolean {
  const inPolicy = settingsFrom('policySettings', settings).some(values => valueAt(values, 'hooks.PermissionRequest'));
  return proven && !hearsHooks && (hasPermissionHooks || inPolicy);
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
