// What a case must record so that it still holds on another branch, on another day and in CI.
import { scriptsOf } from '../../core/configuration/commands/invocations';
import type { Configuration } from '../../core/configuration/configuration';
import type { Hook } from '../../core/configuration/hook';
import { UNKNOWN, type Checkout, type Facts } from '../../core/guardrails/facts';
import { below } from '../../core/paths';
import { DETACHED, type GitState } from '../../core/running/cases/case-shape';
import type { Surroundings } from '../../core/running/cases/new-case';
import { usesProject } from '../../core/running/cases/project-use';
import { mentionedNames, writtenNames } from '../../core/running/cases/written-names';
import type { Places } from '../../core/running/dry-run/samples';
import { PRETEND } from '../../core/running/dry-run/verify-stop';
import { savedReadings } from '../check/disk-facts';
import { readContent } from '../files/read-content';
import type { Machine } from '../machine';

export interface Saving {
  configuration: Configuration;
  places: Places;
  machine: Machine;
  facts: Facts;
}

export const isBuiltGate = (hook: Hook, places: { project: string; home: string }): boolean =>
  scriptsOf(hook, places).some(({ path }) => readContent(path)?.text.includes(PRETEND));

/** A folder that Claude was in, with its branch at that time where a transcript has it. */
export interface Visit {
  cwd: string;
  branch?: string;
}

const branchOf = ({ branch }: Checkout) => branch || DETACHED;

/** Claude Code writes HEAD outside a repository too. A reftable's placeholder starts with a dot. */
const isTelling = (recorded: string, isInCheckout: boolean) =>
  recorded === DETACHED ? isInCheckout : /^[^.]/.test(recorded);

/** Undefined outside a repository, and in one that git cannot read, since a hook's git fails in both. */
export function gitStateOf(facts: Facts, visits: Visit[] = []): GitState | undefined {
  const project = facts.realPath(facts.project);
  const own = facts.checkoutOf(project);
  if (!own) return undefined;
  let branch: string | undefined;
  const worktrees = new Map<string, string>();
  // Of several visits to one checkout, the first counts.
  for (const { cwd, branch: recorded = '' } of visits.toReversed()) {
    const found = facts.checkoutOf(facts.realPath(cwd));
    const checkout = found ?? own;
    const path = checkout.root !== own.root && below(project, checkout.root);
    if (path) worktrees.set(path, branchOf(checkout));
    else branch = isTelling(recorded, !!found) ? recorded : branchOf(checkout);
  }
  branch ??= branchOf(own);
  if (branch === UNKNOWN) return undefined;
  const apart = [...worktrees].filter(([, name]) => name === DETACHED || ![branch, UNKNOWN].includes(name));
  return { branch, ...(apart.length > 0 && { worktrees: Object.fromEntries(apart) }) };
}

/** `hooks` are those that the case will run. */
export function surroundingsOf(
  hooks: Hook[],
  visits: Visit[],
  { configuration, facts, machine }: Saving,
): Surroundings {
  const { project } = facts;
  const places = { project, home: machine.home };
  const gates = hooks.filter(hook => isBuiltGate(hook, places));
  const running = hooks.filter(hook => !gates.includes(hook));
  const readings = savedReadings(running, project, machine);
  const written = writtenNames(savedReadings(configuration.hooks, project, machine));
  const readsState = [...mentionedNames(readings)].some(name => written.has(name));
  const scripts = [
    ...hooks.flatMap(hook => scriptsOf(hook, places).map(({ path }) => path)),
    ...readings.flatMap(({ units }) => units.flatMap(({ whole }) => whole.file.path ?? [])),
  ].flatMap(path => (readContent(path) && below(project, path)) || []);
  const needsScratch = readsState || readings.some(usesProject);
  return {
    gates,
    needsScratch,
    scripts: [...new Set(scripts)].filter(path => !path.startsWith('.claude/')),
    git: needsScratch ? gitStateOf(facts, visits) : undefined,
  };
}
