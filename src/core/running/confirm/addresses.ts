// Claude Code can send a sample away only to an address that it is given. The names of such variables change from
// version to version, so they are known by their values.
import { valuesAsText } from '../../configuration/configuration';
import { objectsIn, valueAt } from '../../spec/shape';
import { all } from '../../wording';
import { settingsFrom } from './barrier';

type Variables = Record<string, string | undefined>;

const ADDRESS_SHAPES = [
  /\w:\/\//,
  // A host and a port.
  /^(\[[\da-f:]+\]|[\w.-]+):\d{2,5}(\/|$)/i,
  /^\d{1,3}(\.\d{1,3}){3}(\/|$)/,
  // A host's name. One of two parts cannot be told from a file's.
  /^([\w-]+\.){2,}[a-z]{2,}(\/|$)/i,
];

/** A proxy is only the way to an address, and HTTP hooks need it. Claude Code is told to ignore its providers'. */
const NO_DESTINATION = /^((https?|all|no)_proxy$|ANTHROPIC_)/i;

/** The names of the variables that hold an address in any of these sets. */
export function addressesIn(...sets: Variables[]): string[] {
  const isAddress = (value = '') => ADDRESS_SHAPES.some(shape => shape.test(value.trim()));
  const names = sets.flatMap(set => Object.keys(set).filter(name => isAddress(set[name])));
  return [...new Set(names)].filter(name => !NO_DESTINATION.test(name));
}

/** These keep Claude Code from the addresses that it has built in. */
export const NO_TRAFFIC = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_ENABLE_TELEMETRY: '0' };

const isOn = (value: string | undefined) => /^(1|true|yes|on)$/i.test(value ?? '');
const leak = (where: string, names: string[]) =>
  names.length > 0
    ? `${where} set ${all(names)}, which Hookwright cannot take back, so the sample could leave this machine.`
    : undefined;

/** `env` is that of the managed settings, which outranks Hookwright's. */
export function whyManagedCouldLeak(env: Variables): string | undefined {
  const switched = Object.entries(NO_TRAFFIC).filter(([name, ours]) => name in env && isOn(env[name]) !== isOn(ours));
  return leak('Managed settings', [...switched.map(([name]) => name), ...addressesIn(env)]);
}

/** The same, by the session's reply to `get_settings`, which also has the settings that Hookwright could not read. */
export function whySessionCouldLeak(reply: unknown): string | undefined {
  const envOf = (settings: unknown) => valuesAsText(valueAt(settings, 'env'));
  const [ours = {}] = settingsFrom('flagSettings', reply).map(envOf);
  const everywhere = objectsIn(valueAt(reply, 'sources')).map(({ settings }) => envOf(settings));
  const missed = addressesIn(...everywhere).filter(name => ours[name] !== '');
  const managed = settingsFrom('policySettings', reply).map(envOf).map(whyManagedCouldLeak).find(Boolean);
  return managed ?? leak('Settings that Hookwright did not read', missed);
}
