import { setMaxListeners } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Execution } from '../../core/checking/code/reading';
import type { Configuration } from '../../core/configuration/configuration';
import { hookName, type Hook } from '../../core/configuration/hook';
import type { Mod } from '../../core/configuration/mod';
import type { GitState } from '../../core/running/cases/case-shape';
import type { Step } from '../../core/running/cases/step';
import { underRules } from '../../core/running/dry-run/call-rules';
import { workingFolder } from '../../core/running/dry-run/filters';
import { BadInput, preparePayload } from '../../core/running/dry-run/payload';
import { planRun, type Plan, type RunRequest } from '../../core/running/dry-run/plan';
import type { Places } from '../../core/running/dry-run/samples';
import type { EventSpec } from '../../core/spec/event-spec';
import { eventNamed } from '../../core/spec/events';
import { objectsIn } from '../../core/spec/shape';
import { isShellTool } from '../../core/spec/tools';
import { quote } from '../../core/wording';
import { savedReading } from '../check/disk-facts';
import { absolutePath, isFolder, realPathOf, realPathToBe } from '../files/paths';
import { placesOn, type Machine } from '../machine';
import { onPath } from '../programs';
import { tryRegex } from '../regex';
import { inTemporaryFolder, restoreScratch } from '../scratch';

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

/** One input, and the hooks to give it to. */
export interface Job {
  configuration: Configuration;
  request: RunRequest;
  /** The samples' files that the input points at. All of them, by default. */
  sampleFiles?: Record<string, string>;
  /** Files to read once the hooks have run and before the scratch folder goes. */
  readBack?: readonly string[];
  /** Nobody is looking at this input, so a shell command goes to no hook that can execute it. */
  unattended?: boolean;
  /** Count the permission rules and the mode too. */
  withRules?: boolean;
  /** Steps to play in place of the one input. Each of their events gets the rest of `request`. */
  play?: Play;
}

export interface Play {
  /** With their placeholders filled in. */
  steps: Step[];
  places: Places;
  /** For a step that names none. */
  cwd: string;
  git?: GitState;
  sessionId: (name?: string) => string;
  /**
   * Play no further than this step, counted from 0, and report on one of its events: by default, its first. `change`
   * gets that event's request when all before it has happened.
   */
  focus?: { step: number; event?: string; change?: (request: RunRequest) => RunRequest };
}

export type StepsJob = Job & { play: Play };

export interface PlannedRun extends Job {
  event: EventSpec;
  plan: Plan;
  machine: Machine;
  /** The folder for the files that samples point at. */
  scratch: string;
  signal?: AbortSignal;
}

/** A way to carry a run out. It is called only once the gate has let the run through. */
export interface Executor<Result> {
  /** The hooks that would really be started or called, to which the person must consent. */
  starts(run: PlannedRun): Hook[];
  /** The same of mods. */
  mods?(run: PlannedRun): Mod[];
  /** Ends all that it started before it settles, and at once when `run.signal` aborts. */
  execute(run: PlannedRun): Promise<Result>;
  /** Plays a case's steps. It must itself take all that it starts through `runOne`. */
  play?(job: StepsJob, scratch: string, executor: Executor<Result>, host: RunHost): Promise<Result>;
}

/** Every run passes here: trust, a sound input, consent, and only then the executor. */
export async function runOne<Result>(
  { configuration, request: asked, sampleFiles, unattended, withRules }: Job,
  scratch: string,
  executor: Executor<Result>,
  host: RunHost,
): Promise<Result> {
  requireTrust(host);
  const event = eventNamed(asked.event);
  if (!event)
    throw new BadInput(`${quote(asked.event)} is not an event that Hookwright knows, so it has no input to offer.`);

  const { machine, signal } = host;
  const places = { ...placesOn(machine, configuration.project, scratch), realPath: realPathToBe };
  const request = { ...asked, payload: preparePayload(event, asked.payload, places) };
  const ofHooks = planRun(event, configuration, request, places, tryRegex);
  const plan = withRules ? underRules(ofHooks, configuration, request, places, tryRegex) : ofHooks;
  const run = { event, configuration, request, plan, machine, scratch, signal };

  const hooks = executor.starts(run);
  if (unattended) refuseToPerform(run, hooks);
  if (hooks.length > 0 || request.files) restoreScratch(scratch, request.files, sampleFiles);
  const mods = executor.mods?.(run) ?? [];
  if (hooks.length > 0 || mods.length > 0) {
    const cwd = workingFolder(request.payload, places.project);
    if (!isFolder(cwd)) throw new BadInput(`The input's "cwd" is not a folder: ${cwd}`);
    if (!(await host.consent(hooks, mods))) throw new RunRefused('Nothing was run.');
  }
  if (signal?.aborted) throw new RunRefused('Cancelled.');
  if (signal) setMaxListeners(0, signal);
  if (!request.without?.length) return executor.execute(run);
  return inTemporaryFolder(folder => executor.execute(withoutPrograms(run, folder)));
}

export function refuseToPerform({ request, configuration, machine }: PlannedRun, hooks: Hook[]): void {
  const calls = [request.payload, ...objectsIn(request.payload.tool_calls)];
  if (!calls.some(({ tool_name }) => isShellTool(String(tool_name)))) return;
  // A shell tool's call has no path.
  const mayBeCommand = ({ field }: Execution) => !/path$/i.test(field?.at(-1) ?? '');
  const careless = hooks.find(hook =>
    savedReading(hook, configuration.project, machine)?.executions.some(mayBeCommand),
  );
  if (careless)
    throw new BadInput(
      `Not run: ${hookName(careless)} can execute its input, and so might perform this command. The rule executes-input shows where.`,
    );
}

function withoutPrograms(run: PlannedRun, folder: string): PlannedRun {
  const { machine, configuration, request } = run;
  const env = { ...machine.env, ...configuration.policy.env, ...request.env };
  const name = env.PATH === undefined && env.Path ? 'Path' : 'PATH';
  const path = pathWithout(request.without ?? [], env[name] ?? '', folder, machine.platform);
  return { ...run, request: { ...request, env: { ...request.env, [name]: path } } };
}

/**
 * A PATH on which the programs are not found. A folder that holds one gives way to a folder of links to the rest of it,
 * made under `folder`. Links need a privilege on Windows, so there it is left out whole.
 */
export function pathWithout(programs: readonly string[], path: string, folder: string, platform: string): string {
  // On Linux, /bin is often a link to /usr/bin, and a thousand links take as long as several runs.
  const replaced = new Set<string>();
  const kept = path.split(delimiter).flatMap((entry, index) => {
    if (!entry || !programs.some(program => onPath(program, { PATH: entry }))) return entry;
    const original = realPathOf(absolutePath(entry));
    if (platform === 'win32' || replaced.has(original)) return [];
    replaced.add(original);
    const standIn = join(folder, String(index));
    mkdirSync(standIn, { recursive: true });
    for (const name of readdirSync(original))
      if (!programs.includes(name)) symlinkSync(join(original, name), join(standIn, name));
    return standIn;
  });
  return kept.join(delimiter);
}
