// A dry run cannot run a mod, so a result that one could change says so.
import { silencedBy, type Configuration } from '../../configuration/configuration';
import { coversTool } from '../../configuration/matching/permission-rule';
import { hooksAnyOf, modSummary, type Mod, type ModSummary } from '../../configuration/mod';
import { pathFrom } from '../../paths';
import { MOD_EVENT_ON_COMMAND, MOD_EVENTS_ON_CONTEXT, MOD_EVENTS_PAST_HOOKS, modEventsAround } from '../../spec/mods';
import { all, quote } from '../../wording';
import type { Conclusions } from './conclusions';
import type { Decided } from './decision';
import type { Plan, RunRequest } from './plan';
import type { Verdict } from './verdict';

export interface ListedMod extends ModSummary {
  /** Why it does not load. */
  why?: string;
  condition?: string;
}

export const listedMods = ({ mods, policy }: Configuration): ListedMod[] =>
  mods.map(mod => ({ ...modSummary(mod), why: silencedBy(policy, mod.source), condition: mod.source.condition }));

/** `joining` are the files that were added to the run. Any file of a plugin brings its mod. */
function loadedMods({ mods, hooks, policy }: Configuration, joining: readonly string[] = []): Mod[] {
  const added = [...hooks, ...mods].filter(({ source }) => source.scope === 'plugin' && joining.includes(source.path));
  const isAdded = (root = '') =>
    joining.includes(pathFrom(root, '.claude-plugin/plugin.json')) ||
    added.some(({ source }) => source.plugin?.root === root);
  return mods.filter(
    ({ source }) => !silencedBy(policy, source) && (!source.condition || isAdded(source.plugin?.root)),
  );
}

/** The mods that can keep the hooks of these events from running, or overrule them, on some input. */
export function modsAround(events: string[], configuration: Configuration, joining?: readonly string[]): Mod[] {
  return loadedMods(configuration, joining).filter(mod => hooksAnyOf(mod, events.flatMap(modEventsAround)));
}

/** The mods that could change what the hooks made of this one input. */
export function modsThatMayChange(
  { event, payload, blocked, messages }: Conclusions,
  configuration: Configuration,
  request: RunRequest,
  { rules }: Plan,
): Mod[] {
  const events = [
    ...modEventsAround(event),
    ...(event === 'PreToolUse' && !blocked ? MOD_EVENTS_PAST_HOOKS : []),
    ...(event === 'UserPromptSubmit' && String(payload.prompt).startsWith('/') ? [MOD_EVENT_ON_COMMAND] : []),
    ...(messages.length > 0 && !blocked ? MOD_EVENTS_ON_CONTEXT : []),
  ];
  const tool = typeof payload.tool_name === 'string' ? payload.tool_name : undefined;
  const hooking = (some: string[]) =>
    loadedMods(configuration, request.with).filter(mod => hooksAnyOf(mod, some, tool));
  if (!rules?.refusedBy) return hooking(events);
  if (coversTool(rules.refusedBy, tool ?? '')) return [];
  // Only tool.call comes before a rule that refuses ahead of PreToolUse.
  return hooking(event === 'PreToolUse' ? ['tool.call'] : events);
}

export function modNames(mods: ModSummary[]): string {
  const names = [...new Set(mods.map(({ plugin }) => quote(plugin)))];
  return `the ${names.length === 1 ? 'mod' : 'mods'} ${all(names)}`;
}

/** For many results at once, such as a probe's or those of all cases. */
export const modNotes = (mods: ModSummary[]): string[] =>
  mods.length > 0
    ? [
        `This speaks of hooks alone. In a session, ${modNames(mods)} may overrule them, or keep them from running. To see what becomes of one input, run it and confirm it in Claude Code ("hookwright run --real").`,
      ]
    : [];

export const MOD_MAY_CHANGE = 'A mod may change this verdict.';

/** The report, with no claim left that one of its mods could undo. */
export function leftToMods(report: Decided & { verdict: Verdict }, { limitedTo }: RunRequest): typeof report {
  const { mods, verdict, proceeds, doubt } = report;
  if (mods.length === 0 || doubt === 'cancelled') return report;
  const unknown = { ...report, proceeds: proceeds && ('unknown' as const) };
  // A case speaks of the hooks, and a run of cases names the mods once.
  if (limitedTo) return unknown;
  const caveat = `A dry run cannot run a mod, so this leaves out ${modNames(mods)}.`;
  const reasons = mods.map(({ plugin, events, file }) => ({
    text: `The mod ${quote(plugin)} hooks ${all(events)}.`,
    file,
    line: 1,
  }));
  return {
    ...unknown,
    assumptions: [...report.assumptions, caveat],
    verdict: {
      kind: 'undecided',
      sentence: `${MOD_MAY_CHANGE} ${verdict.sentence}`,
      reasons: [...verdict.reasons, ...reasons],
      caveats: [...verdict.caveats, caveat],
    },
  };
}
