import { handlerText, hookName, type Hook } from '../../configuration/hook';
import { distinctBy, groupBy } from '../../group-by';
import { lifecyclePosition } from '../../spec/events';
import { PROMPT_PATH, TOOL_CALL_PATH, type Call } from '../call';
import { attributor, corrected, outcomeName } from '../outcomes/attribute';
import { MOST_OUTCOMES, safeText, type Outcome } from '../outcomes/outcome';
import { doubtAboutStart, loadedAs } from './elsewhere';
import { selectHooks, type Selection, type Today } from './select';

/** `ran` has a record. `matched` is worked out from today's settings, and says nothing of what happened. */
export type Status = 'ran' | 'matched' | 'skipped';

/** One hook on one call. */
export interface HookOnCall {
  event: string;
  status: Status;
  name: string;
  /** Absent for a run that the record does not tie to one of today's hooks. */
  hook?: Hook;
  selection?: Selection;
  outcome?: Outcome;
  /** Why it was skipped, what "matched" leaves open, or what the run said. */
  why: string;
  /** Today's settings select it, and the debug log shows that it did not run. */
  absentFromLog?: boolean;
  /** Its file changed after the call, so the status rests on newer settings. */
  changedSince: boolean;
}

export interface ExplainedCall {
  call: Call;
  hooks: HookOnCall[];
}

const NOT_IN_LOG = "It did not run: the session's debug log has no run of it, though today's settings select it.";

/** What became of the hook on a call, or else of a copy that took the call in its place. */
export function lineOf(hookId: string, lines: readonly HookOnCall[]): HookOnCall | undefined {
  const own = lines.find(({ hook }) => hook?.id === hookId);
  if (!own?.hook || !own.selection?.skipped) return own;
  const text = handlerText(own.hook.written);
  const isCopy = ({ hook, event }: HookOnCall) => hook && event === own.event && handlerText(hook.written) === text;
  return lines.find(line => isCopy(line) && !line.selection?.skipped) ?? own;
}

/** The log has only command hooks, and not a run that an answer or an interruption of the person's cut short. */
const wouldBeLogged = ({ event, written }: Hook, { logged, ending }: Call) =>
  !!logged &&
  written.type === 'command' &&
  event !== 'PermissionRequest' &&
  !(ending?.kind === 'denied' && ending.asked !== false);

function whyOnlyMatched({ event, source, written }: Hook, call: Call, more: (string | false | undefined)[]): string {
  const doubts = [
    ...more,
    source.scope === 'skill' && call.partial && `It applies only ${source.condition}, which is not known here.`,
    source.scope === 'skill' && 'If the session was resumed since the skill was invoked, it did not run.',
    source.scope === 'skill' && written.once === true && 'It runs only once in a session.',
    event === 'PermissionRequest' && !call.ending?.asked && 'It runs only if the call comes to a permission prompt.',
  ];
  return ["Today's settings select it, and there is no record of a run.", ...doubts].filter(Boolean).join(' ');
}

const areSame = (a: Outcome[], b: Outcome[]) =>
  a.length === b.length &&
  a.every((one, index) => one === b[index] || JSON.stringify(one) === JSON.stringify(b[index]));

/** Says what became of each hook on each call, remembering the answers for one state of the settings. */
export function callExplainer(today: Today): (calls: readonly Call[], outcomes: readonly Outcome[]) => ExplainedCall[] {
  const attribute = attributor(today.configuration.hooks, today.places, today.tryRegex);
  const known = new WeakMap<Call, { selections: Selection[]; records: Outcome[]; explained: ExplainedCall }>();

  function ran(outcome: Outcome, selections: Selection[]): HookOnCall {
    const { hook: certain, candidates } = attribute(outcome);
    // The same command may stand in several places, of which this call selects one.
    const selected = selections.filter(({ hook, skipped }) => !skipped && candidates.includes(hook));
    const hook = certain ?? (outcome.command && selected.length === 1 ? selected[0]?.hook : undefined);
    const name = outcomeName(outcome, hook) ?? 'not named';
    const { event, message } = outcome;
    return { event, status: 'ran', name, hook, outcome: corrected(outcome, hook), why: message, changedSince: false };
  }

  /** A run that fits none of today's hooks may be this one's, from before an edit. */
  function mayBeOf(hook: Hook, run: Outcome): boolean {
    const { candidates } = attribute(run);
    return run.event === hook.event && (candidates.length === 0 || candidates.includes(hook));
  }

  function explain(call: Call, selections: Selection[], outcomes: Outcome[], nearby: Outcome[]): ExplainedCall {
    const runs = outcomes.map(outcome => ran(outcome, selections));
    const start = today.otherStarts.get(call.startedIn);
    const rest = selections
      .filter(({ hook }) => !runs.some(run => run.hook === hook))
      .map((selection): HookOnCall => {
        const { hook, skipped } = selection;
        const hasUnnamedRun = runs.some(({ event, outcome }) => event === hook.event && !outcome?.command);
        const hasNearbyRun = nearby.some(run => mayBeOf(hook, run));
        const absentFromLog =
          !skipped &&
          wouldBeLogged(hook, call) &&
          !hasNearbyRun &&
          !outcomes.some(run => run.command && mayBeOf(hook, run));
        const doubts = [
          hasUnnamedRun && 'The run that is not named may be this hook.',
          hasNearbyRun && 'The debug log has a run at that time which may be this one. It does not name the call.',
          doubtAboutStart(hook, start, today.places.project),
        ];
        const reason = absentFromLog ? NOT_IN_LOG : skipped;
        const file = (loadedAs(hook, start) ?? hook).source.path;
        return {
          event: hook.event,
          status: reason ? 'skipped' : 'matched',
          name: safeText(hookName(hook)),
          hook,
          selection,
          absentFromLog,
          why: safeText(reason ?? whyOnlyMatched(hook, call, doubts)),
          changedSince: (today.files.get(file)?.modified ?? 0) > Date.parse(call.time),
        };
      });
    return { call, hooks: [...runs, ...rest].sort((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event)) };
  }

  return (calls, allOutcomes) => {
    const byCall = outcomesByCall(calls, allOutcomes);
    const untied = groupBy(allOutcomes.filter(lacksCall), ({ session }) => session);
    // A call whose outcomes are no longer kept would seem to have none.
    const horizon = allOutcomes.at(-MOST_OUTCOMES)?.time ?? '';
    return calls
      .filter(({ time }) => time >= horizon)
      .map(call => {
        const [outcomes, last] = [byCall.get(call.id) ?? [], known.get(call)];
        const nearby = call.logged ? runsAround(call, untied.get(call.session) ?? []) : [];
        const records = [...outcomes, ...nearby];
        if (last && areSame(last.records, records)) return last.explained;
        const selections = last?.selections ?? selectHooks(call, today);
        const explained = explain(call, selections, outcomes, nearby);
        known.set(call, { selections, records, explained });
        return explained;
      });
  };
}

/** A logged run that only its time could tie to a call. */
const lacksCall = ({ loggedAs, event, toolUseId }: Outcome) =>
  !!loggedAs && (PROMPT_PATH.includes(event) || (TOOL_CALL_PATH.includes(event) && !toolUseId));

const NEARBY_MS = 5000;

/** The newest run of each command that may be the call's. A prompt that was typed during a turn meets its hooks later. */
function runsAround({ time, endedAt }: Call, runs: readonly Outcome[]): Outcome[] {
  const from = new Date(Date.parse(time) - NEARBY_MS).toISOString();
  const to = endedAt && new Date(Date.parse(endedAt) + NEARBY_MS).toISOString();
  const around = runs.filter(run => run.time >= from && (!to || run.time <= to));
  return distinctBy(around, ({ event, command }) => `${event} ${command}`);
}

/** A record that only its time ties to a prompt must be this close to it. */
const PROMPT_REACH_MS = 60_000;

function nearest(calls: readonly Call[], { time }: Outcome, reach = Infinity): Call | undefined {
  const distance = (call: Call) => Math.abs(Date.parse(call.time) - Date.parse(time));
  return calls.filter(call => distance(call) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

/** In a transcript, a prompt's outcomes follow its line. Their times may come before its own. */
function promptOf(outcome: Outcome, prompts: readonly Call[]): Call | undefined {
  const { origin, background, session } = outcome;
  if (background || !origin) return undefined;
  const ofSession = prompts.filter(prompt => prompt.session === session);
  const ofFile = ofSession.filter(prompt => prompt.origin.file === origin.file);
  // A session that was resumed as a copy has the same lines in two files.
  if (ofFile.length === 0) return nearest(ofSession, outcome, PROMPT_REACH_MS);
  const before = ofFile.filter(prompt => prompt.origin.offset <= origin.offset);
  return before.sort((a, b) => b.origin.offset - a.origin.offset)[0];
}

/** The outcomes of each call, by its id. */
function outcomesByCall(calls: readonly Call[], outcomes: readonly Outcome[]): Map<string | undefined, Outcome[]> {
  const byToolUse = groupBy(calls, ({ toolUseId }) => toolUseId);
  const oldest = Date.parse(calls.at(-1)?.time ?? '') - PROMPT_REACH_MS;
  const callOf = (outcome: Outcome) => {
    if (PROMPT_PATH.includes(outcome.event)) return promptOf(outcome, byToolUse.get(undefined) ?? []);
    return outcome.toolUseId ? nearest(byToolUse.get(outcome.toolUseId) ?? [], outcome) : undefined;
  };
  const recent = outcomes.filter(({ time }) => Date.parse(time) >= oldest);
  return groupBy(recent, outcome => callOf(outcome)?.id);
}
