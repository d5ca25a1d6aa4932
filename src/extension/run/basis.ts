import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Configuration } from '../../core/config/configuration';
import type { Hook } from '../../core/config/hook';
import type { KnownFolders } from '../../core/shell/invocations';
import { scriptsOf } from '../../core/shell/scripts';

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

/** Of one hook, or without it of all the event's. */
export function hooksBasis(
  { hooks, policy }: Configuration,
  event: string,
  only: Hook | undefined,
  folders: KnownFolders,
): HooksBasis {
  const inPlay = hooks.filter(hook => (only ? hook.id === only.id : hook.event === event));
  return {
    hooks: JSON.stringify([inPlay.map(({ id, dropped }) => [id, !dropped]), policy]),
    scripts: new Map(inPlay.flatMap(hook => scriptsOf(hook, folders)).map(({ path }) => [path, stateOf(path)])),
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
