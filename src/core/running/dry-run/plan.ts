import { silencedBy, type Configuration } from '../../configuration/configuration';
import { sourceLabel, type Hook } from '../../configuration/hook';
import { supersededHooks } from '../../configuration/identity';
import type { RegexTester } from '../../configuration/matching/matcher';
import type { RulePlaces } from '../../configuration/matching/permission-rule';
import { canAddWatchPaths, isWatchedBy, watchesFiles } from '../../configuration/matching/watched-files';
import type { PermissionRule, Permissions } from '../../configuration/permissions';
import type { EventSpec } from '../../spec/event-spec';
import type { JsonObject } from '../../spec/shape';
import { explainMismatch, mismatchOf, workingFolder, type Mismatch } from './filters';
import type { Places } from './samples';

export interface RunRequest {
  event: string;
  payload: JsonObject;
  /** Run this hook alone, by id. */
  only?: string;
  /** Files whose hooks apply only under a condition, and are to join in. */
  with?: readonly string[];
  /** Of a case: nothing is to load but the files in `with`, or nothing but the configuration's hooks. */
  limitedTo?: 'files' | 'hooks';
  /** Hooks to run though Claude Code would not, by id. They do not count in the verdict. */
  anyway?: readonly string[];
  /** Run the hooks even where a permission rule refuses the call before them. */
  despiteRules?: boolean;
  /** What the model or the MCP tool answers, by hook id or for `*`, all of them. */
  answers?: Record<string, string>;
  /** Variables that outrank the machine's and the `env` setting. An undefined one is unset. */
  env?: Record<string, string | undefined>;
  /** Programs that the hooks are not to find on PATH. */
  without?: readonly string[];
  /** More files for the scratch folder. */
  files?: Record<string, string>;
  /** Record the lines that run, and the files of the project that change. `lines` leaves the files out. */
  trace?: boolean | 'lines';
}

export interface PlanStep {
  hook: Hook;
  /** Why Claude Code would not run it. */
  skipped?: string;
  /** Where that is one of its filters. */
  mismatch?: Mismatch;
  /** What it would run only under, where a dry run cannot tell. */
  assumes?: string;
}

/** What decides on a tool call, besides the event's hooks. */
export interface CallRules {
  permissions: Permissions;
  places: RulePlaces;
  /** With those of the plugins that were added to the run. */
  pluginFolders: string[];
  /** The deny rule that comes before any hook. */
  refusedBy?: PermissionRule;
  /** A hook that a permission prompt for the call would fire. */
  promptHook?: Hook;
}

export interface Plan {
  steps: PlanStep[];
  /** Hooks that would fire too, left out because one hook was asked for. */
  others: Hook[];
  /** Absent where the hooks alone are tested, as by a case or a probe. */
  rules?: CallRules;
}

/** Follows each hook of the event to the point where it would be started. */
export function planRun(
  event: EventSpec,
  { hooks, policy }: Configuration,
  request: RunRequest,
  places: Places,
  tryRegex: RegexTester,
): Plan {
  const joined = hooks.filter(({ source }) => request.with?.includes(source.path));
  const joins = ({ source }: Hook) =>
    !source.condition ||
    request.with?.includes(source.path) ||
    // A plugin's manifest and its hook files load together.
    (source.scope === 'plugin' &&
      joined.some(hook => hook.source.scope === 'plugin' && hook.source.plugin?.root === source.plugin?.root));

  const loaded = hooks.filter(hook => joins(hook) && !hook.dropped && !silencedBy(policy, hook.source));
  function stepFor(hook: Hook): PlanStep {
    const unloaded = hook.dropped ?? silencedBy(policy, hook.source);
    if (unloaded) return { hook, skipped: unloaded };
    const mismatch = mismatchOf(event, hook, request.payload, places, tryRegex);
    if (mismatch) return { hook, mismatch, skipped: explainMismatch(event, mismatch) };
    // Other types that an event does not take are started, and fail.
    if (hook.handler?.type === 'http' && !event.handlerTypes.includes('http'))
      return { hook, skipped: `Claude Code skips HTTP hooks on ${event.name}, without a word.` };
    return { hook, ...unwatched(hook, loaded, request.payload, places) };
  }
  const steps = hooks.filter(hook => hook.event === event.name && joins(hook)).map(stepFor);

  const superseded = supersededHooks(steps.filter(step => !step.skipped).map(step => step.hook));
  for (const step of steps) {
    const copy = superseded.get(step.hook);
    if (copy)
      step.skipped = `Identical hooks run once, and the copy on line ${copy.line} (${sourceLabel(copy.source)}) is the one that runs.`;
  }

  if (!request.only) return { steps, others: [] };
  const asked = steps.find(step => step.hook.id === request.only)?.hook;
  const wanted = ({ hook }: PlanStep) => hook === asked || (asked && hook === superseded.get(asked));
  return {
    steps: steps.filter(wanted),
    others: steps.filter(step => !wanted(step) && !step.skipped).map(step => step.hook),
  };
}

/** FileChanged fires only for a file that is watched. `loaded` are the hooks of all events that are in force. */
function unwatched(
  hook: Hook,
  loaded: readonly Hook[],
  payload: JsonObject,
  { project, scratch }: Places,
): { skipped?: string; assumes?: string } {
  const file = payload.file_path;
  if (!watchesFiles(hook) || typeof file !== 'string') return {};
  // A sample's file lies in the scratch folder, in place of the project's.
  const folders = [project, workingFolder(payload, project), scratch];
  if ([hook, ...loaded].some(other => isWatchedBy(other, file, folders))) return {};
  const cause = 'Claude Code watches the literal names in FileChanged matchers, and none names this file';
  return loaded.some(other => other !== hook && canAddWatchPaths(other))
    ? { assumes: `${cause}. This holds only if a hook adds it with "watchPaths".` }
    : { skipped: `${cause}. List the files by name, as in ".env|package.json".` };
}
