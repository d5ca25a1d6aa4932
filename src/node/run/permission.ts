import type { Hook } from '../../core/configuration/hook';
import type { Mod } from '../../core/configuration/mod';
import type { Machine } from '../machine';

/** An adapter's side of the gate. */
export interface RunHost {
  machine: Machine;
  /** False in an editor's Restricted Mode. */
  trusted: boolean;
  /** Asked before the first of these hooks is started or called. Only real Claude Code runs mods. */
  consent(hooks: Hook[], mods?: Mod[]): Promise<boolean>;
  signal?: AbortSignal;
}

/** Nothing was run, because the folder is not trusted or the person said no. */
export class RunRefused extends Error {}

export function requireTrust({ trusted }: RunHost): void {
  if (!trusted) throw new RunRefused('Hooks do not run in Restricted Mode. Trust this folder to run them.');
}

/** A host whose first answer stands for all later runs. */
export function askingOnce(host: RunHost): RunHost {
  let answer: Promise<boolean> | undefined;
  return { ...host, consent: (hooks, mods) => (answer ??= host.consent(hooks, mods)) };
}
