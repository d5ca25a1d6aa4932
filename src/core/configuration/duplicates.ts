import { HANDLERS } from '../spec/handlers';
import type { Hook } from './hook';

/** Hooks with the same key are one hook to Claude Code. A plugin's or a skill's copy stays its own. */
export function duplicateKey({ event, handler, written, source }: Hook): string | undefined {
  if (!handler) return undefined;
  const owner = source.format === 'frontmatter' ? source.path : (source.plugin?.root ?? '');
  const defaults: Record<string, unknown> = { shell: 'bash', if: '' };
  const identity = HANDLERS[handler.type].identity.map(field => written[field] ?? defaults[field]);
  return JSON.stringify([event, owner, handler.type, ...identity]);
}

/** Of hooks that all fire, those that do not run because a later copy does, each with that copy. */
export function supersededHooks(hooks: readonly Hook[]): Map<Hook, Hook> {
  const keyed = hooks.map(hook => [duplicateKey(hook), hook] as const);
  const last = new Map(keyed);
  const superseded = new Map<Hook, Hook>();
  for (const [key, hook] of keyed) {
    const copy = last.get(key);
    if (key && copy && copy !== hook) superseded.set(hook, copy);
  }
  return superseded;
}
