import { memoByText } from '../memo';
import { HANDLERS } from '../spec/handlers';
import type { Hook } from './hook';

type Placed = Pick<Hook, 'source' | 'event' | 'matcher'>;

/** Two 32-bit FNV-style lanes: short ids that do not carry a hook's text, which may hold a secret. */
export function digest(text: string): string {
  let [a, b] = [0x811c9dc5, 0x1b873593];
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ text.charCodeAt(index), 0x5bd1e995) ^ (b >>> 15);
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}

const knownDigest = memoByText(digest);

/** Gives each hook of one file its id: from its place and content, with a count that tells duplicates apart. */
export function identifier(): (hook: Placed & Pick<Hook, 'written'>) => string {
  const seen = new Map<string, number>();
  return ({ source, event, matcher = '', written }) => {
    const content = Object.keys(written)
      .sort()
      .map(key => [key, written[key]]);
    // Many hooks may share one group.
    const group = matcher.length > 1000 ? knownDigest(matcher) : matcher;
    const place = source.isEntry ? [source.path, source.name] : source.path;
    const base = knownDigest(JSON.stringify([place, event, group, content]));
    const count = (seen.get(base) ?? 0) + 1;
    seen.set(base, count);
    return `${base}-${count}`;
  };
}

/** Enough to find a hook again after its command or its matcher was edited, which changes its id. */
export interface HookTrail {
  id: string;
  file: string;
  event: string;
  /** The ids of all hooks on that event in that file, in order. */
  neighbours: string[];
}

export type Identified = Pick<Hook, 'id' | 'event'> & { source: { path: string } };

const neighbours = <T extends Identified>(file: string, event: string, hooks: readonly T[]) =>
  hooks.filter(hook => hook.source.path === file && hook.event === event);

export function trailOf({ id, source, event }: Identified, hooks: readonly Identified[]): HookTrail {
  return { id, file: source.path, event, neighbours: neighbours(source.path, event, hooks).map(hook => hook.id) };
}

/** The same hook or, if it was edited, the new one that took its place. */
export function follow<T extends Identified>(trail: HookTrail, hooks: readonly T[]): T | undefined {
  const now = neighbours(trail.file, trail.event, hooks);
  const same = now.find(hook => hook.id === trail.id);
  if (same) return same;
  const gone = trail.neighbours.filter(id => !now.some(hook => hook.id === id));
  const arrived = now.filter(hook => !trail.neighbours.includes(hook.id));
  return gone.length === arrived.length ? arrived[gone.indexOf(trail.id)] : undefined;
}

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
