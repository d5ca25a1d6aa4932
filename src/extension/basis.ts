import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Policy } from '../core/config/configuration';
import type { Hook } from '../core/config/hook';

export interface HooksBasis {
  /** The hooks in play and the policy, as text to compare. */
  hooks: string;
  /** The state of each of their scripts, by path. */
  scripts: Map<string, string>;
}

/** All that a verdict rests on. It is stale once any of this differs. */
export interface Basis extends HooksBasis {
  input: string;
  inSubfolder: boolean;
}

function stateOf(path: string): string {
  try {
    const { mtimeMs, size, mode } = statSync(path);
    return `${mtimeMs} ${size} ${mode}`;
  } catch {
    return 'missing';
  }
}

export function hooksBasis(hooks: Hook[], policy: Policy, scripts: string[]): HooksBasis {
  return {
    hooks: JSON.stringify([hooks.map(({ id, dropped }) => [id, !dropped]), policy]),
    scripts: new Map(scripts.map(path => [path, stateOf(path)])),
  };
}

/** Why a verdict that was reached on `then` may not hold. */
export function whatChanged(then: Basis, now: Basis): string | undefined {
  const script = [...then.scripts].find(([path, state]) => now.scripts.get(path) !== state)?.[0];
  const changed = [
    then.hooks !== now.hooks && 'The hook',
    script && basename(script),
    then.input !== now.input && 'The input',
    then.inSubfolder !== now.inSubfolder && 'The working folder',
  ].find(Boolean);
  return changed ? `${changed} has changed since this run.` : undefined;
}
