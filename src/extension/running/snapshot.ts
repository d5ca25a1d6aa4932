import { basename } from 'node:path';
import type { Configuration } from '../../core/configuration/configuration';
import type { Hook } from '../../core/configuration/hook';
import type { Report } from '../../core/running/dry-run/report';
import { statsOf } from '../../node/files/paths';
import type { Server } from '../project/server';

/** How each script stood on the disk at some time, by path. */
export type ScriptStates = Map<string, string>;

export interface HooksSnapshot {
  /** The hooks in play, the mods and the policy, as text to compare. */
  hooks: string;
  scripts: ScriptStates;
}

/** All that a verdict rests on, as it was at one time. The verdict is stale once any of it differs. */
export interface Snapshot extends HooksSnapshot {
  input: string;
  inSubfolder: boolean;
}

function stateOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.mtimeMs} ${stats.size} ${stats.mode}` : 'missing';
}

const statesOf = (paths: string[]): ScriptStates => new Map(paths.map(path => [path, stateOf(path)]));

/** Of the scripts that these hooks run, and of those that the scripts import or source. */
export const scriptStates = async (server: Server, project: string, hooks: Hook[]): Promise<ScriptStates> =>
  statesOf((await server.request('hookwright/scripts', { project, hooks })).flat());

export const changedScript = (then: ScriptStates): string | undefined =>
  [...then].find(([path, state]) => stateOf(path) !== state)?.[0];

export const hooksText = (hooks: Hook[], { mods, policy }: Configuration): string =>
  JSON.stringify([hooks.map(({ id, dropped }) => [id, !dropped]), mods, policy]);

/** A run may crash in a file that no reading of the code leads to, or be traced through one. */
export function withFilesRun(snapshot: Snapshot, { handlers }: Report): Snapshot {
  const traced = handlers.flatMap(({ trace }) => trace?.lines.filter(({ inline }) => !inline) ?? []);
  const places = [...handlers.flatMap(({ crashedAt }) => crashedAt ?? []), ...traced];
  const found = statesOf([...new Set(places.map(({ file }) => file))]);
  return { ...snapshot, scripts: new Map([...found, ...snapshot.scripts]) };
}

/** Why a verdict that was reached on `then` may not hold. */
export function whatChanged(then: Snapshot, now: Snapshot): string | undefined {
  const script = changedScript(then.scripts);
  const changed = [
    then.hooks !== now.hooks && 'A hook',
    script && basename(script),
    then.input !== now.input && 'The input',
    then.inSubfolder !== now.inSubfolder && 'The working folder',
  ].find(Boolean);
  return changed ? `${changed} has changed since this run.` : undefined;
}
