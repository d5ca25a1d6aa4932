import { randomUUID } from 'node:crypto';
import { mergedSetting, valuesAsText } from '../../../core/configuration/configuration';
import { hookName, type Hook } from '../../../core/configuration/hook';
import { decidesToolCalls, mayHaveMods, modLabel } from '../../../core/configuration/mod';
import { memoize } from '../../../core/memo';
import { whyManagedCouldLeak } from '../../../core/running/confirm/addresses';
import { outranking } from '../../../core/running/confirm/barrier';
import type { ConfirmResult } from '../../../core/running/confirm/confirmation';
import { UNKNOWN_FATE, unknownFate } from '../../../core/running/confirm/fate';
import { observe, unknown } from '../../../core/running/confirm/observe';
import { isHookResponse, pastHooks, type Recording } from '../../../core/running/confirm/recording';
import {
  AFTER_A_CALL,
  fieldsNotSent,
  sceneFor,
  whyNotConfirmable,
  type Scene,
} from '../../../core/running/confirm/scene';
import { payloadFor } from '../../../core/running/dry-run/samples';
import { SCRATCH_TRANSCRIPT } from '../../../core/running/dry-run/tool-samples';
import { defaultTimeout } from '../../../core/spec/events';
import { isAsync } from '../../../core/spec/handlers';
import { all, quote } from '../../../core/wording';
import { sessionIdIn } from '../../cases/case-places';
import { savedReading } from '../../check/disk-facts';
import { ProjectReader } from '../../files/project-reader';
import { readContent } from '../../files/read-content';
import { inTemporaryFolder, restoreScratch } from '../../scratch';
import type { Executor, PlannedRun } from '../run-one';
import { launchOf } from './launch';
import { allowsSideloading, loadingFor, managedAmong, startedBy, type Loading, type Started } from './loading';
import { answerTo, lacksAnswer } from './scripted-model';
import { playScene } from './session';
import { writeStandIn } from './stand-in';
import { goesWithout, whyDeprived, withholdingFor, type Withholding } from './withholding';

const DAY_SECONDS = 24 * 60 * 60;

interface Prepared {
  run: PlannedRun;
  firing: Hook[];
  loading: Loading;
  withholding: Withholding;
  started: Started;
}

function prepare(run: PlannedRun, version: string): Prepared {
  const firing = run.plan.steps.filter(step => !step.skipped).map(step => step.hook);
  const loading = loadingFor(run);
  const started = startedBy(run.configuration.project, loading.files, run.request);
  if (!mayHaveMods(version)) started.mods = [];
  return { run, firing, loading, withholding: withholdingFor(run, loading), started };
}

/** What can be told from the files. The session is asked again before it gets the sample. */
function whyRefused({ run, firing, loading, withholding, started }: Prepared): string | undefined {
  const { request, configuration } = run;
  const above = started.mods.find(mod => mod.source.plugin?.managed && decidesToolCalls(mod));
  return (
    whyNotConfirmable(request, firing, configuration.project) ??
    (above && 'tool_name' in request.payload ? outranking(above) : undefined) ??
    whyManagedCouldLeak(valuesAsText(mergedSetting(managedAmong(loading.files), 'env'))) ??
    whyDeprived(firing, run, withholding)
  );
}

/** Has the person's own Claude Code fire the event, against a scripted model. */
export function confirmRunner(program: string, version: string): Executor<ConfirmResult> {
  const refusal = (why: string): ConfirmResult => ({ version, ...unknown(why), refused: true, caveats: [] });
  // The gate asks what a run starts before it has it carried out.
  const prepared = memoize((run: PlannedRun) => prepare(run, version), new WeakMap());

  return {
    starts(run) {
      const { firing, started } = prepared(run);
      // A case's plan knows only the files that the case names.
      const unplanned = started.hooks.filter(({ id }) => !run.configuration.hooks.some(hook => hook.id === id));
      return whyRefused(prepared(run)) ? [] : [...firing, ...unplanned, ...started.onTheWay];
    },

    mods: run => (whyRefused(prepared(run)) ? [] : prepared(run).started.mods),

    play: async (job, scratch, _executor, host) =>
      (await import('./confirm-steps')).confirmSteps({ program, version }, job, scratch, host),

    async execute(run) {
      const ready = prepared(run);
      const why = whyRefused(ready);
      if (why) return refusal(why);

      // Even with no hook to run, a tool looks at the sample's file.
      restoreScratch(run.scratch, run.request.files);
      const scene = sceneFor(run.request, run.plan, readContent);
      const recording = await inTemporaryFolder(folder => record(ready, scene, { program, version, folder }));
      if (recording.refusal) return refusal(recording.refusal);

      const seen = observe(scene, recording);
      const unanswered = ready.firing.find(hook => lacksAnswer(hook, run.request.answers));
      const lack = seen.blocked === false && unanswered && `supply an answer for ${hookName(unanswered)}.`;
      if (ready.loading.lacksRules && seen.call && !seen.blocked)
        seen.call = unknownFate('Claude Code got copies of the hooks, without the permission rules of their files.');
      const withheld = ready.firing.some(hook => goesWithout(hook, run)) ? ready.withholding.names : [];
      const caveats = caveatsOn(ready, scene, recording);
      const hookIds = ready.firing.map(({ id }) => id);
      const observed = lack ? { ...unknown(lack), call: seen.call && UNKNOWN_FATE } : seen;
      return { version, ...observed, caveats, withheld, notSent: notSentTo(ready), hookIds };
    },
  };
}

function record(
  { run, firing, loading, withholding, started }: Prepared,
  scene: Scene,
  { program, version, folder }: { program: string; version: string; folder: string },
): Promise<Recording> {
  const { request, configuration, event, machine, signal } = run;
  const mark = `Held back by Hookwright ${randomUUID()}`;
  const { call } = scene;
  const silenced = AFTER_A_CALL.filter(other => other !== scene.event);
  const standIn =
    call && allowsSideloading(loading.files)
      ? writeStandIn(folder, { refusal: pastHooks(mark), answers: { [call.id]: call.answer }, silenced })
      : undefined;
  const timeouts = configuration.hooks.map(({ handler }) => handler?.timeout ?? 0);
  return playScene({
    scene,
    mark,
    version,
    standIn,
    hasPermissionHooks: [...firing, ...loading.copies, ...started.hooks].some(
      hook => hook.event === 'PermissionRequest',
    ),
    modsAt: root => new ProjectReader(machine).modsAt(root),
    cwd: configuration.project,
    start: port =>
      launchOf({ program, run, call, sessionId: caseSessionId(run), loading, withholding, standIn, folder }, port),
    answerTo: question => answerTo(question, configuration.hooks, request),
    hookSeconds: Math.min(Math.max(defaultTimeout(event, 'command'), ...timeouts), DAY_SECONDS),
    signal,
  });
}

/** The id that a case's run was given. No other session has it, so Claude Code can take it. */
const caseSessionId = ({ request, scratch }: PlannedRun) =>
  [sessionIdIn(scratch)].find(id => id === request.payload.session_id);

/** The fields that may bear on the dry run's verdict, and that Claude Code did not get. It keeps no transcript either. */
function notSentTo({ run, firing }: Prepared): string[] {
  const { event, request, configuration, machine, scratch } = run;
  const { project } = configuration;
  const sample = payloadFor(event, {}, { project, home: machine.home, scratch });
  const chosen = fieldsNotSent(request.payload, { ...sample, session_id: caseSessionId(run) ?? sample.session_id });
  const needsTranscript =
    Object.keys(request.files ?? {}).some(name => name in SCRATCH_TRANSCRIPT) ||
    firing.some(hook => savedReading(hook, project, machine)?.live.includes('transcript_path'));
  return [...new Set([...chosen, ...(needsTranscript ? ['transcript_path'] : [])])];
}

function caveatsOn({ firing, loading: { copies } }: Prepared, { call }: Scene, recording: Recording): string[] {
  const handlers = firing.flatMap(({ handler }) => handler ?? []);
  const beforeCall = recording.messages.slice(0, recording.callSentAt ?? 0);
  return [
    call?.caveat,
    ...recording.mods.map(mod => `A mod ran too: ${modLabel(mod)}.`),
    ...recording.mods
      .filter(({ events }) => recording.call?.input && events.includes('tool.run'))
      .map(
        ({ plugin }) =>
          `The mod ${quote(plugin)} may yet refuse or answer the call at tool.run, where the stand-in came first.`,
      ),
    beforeCall.some(message => isHookResponse(message, 'PreToolUse')) &&
      "Hooks were first asked about a harmless Read, which tests Hookwright's stand-in for the tool.",
    copies.length > 0 && `Claude Code got ${all(copies.map(hookName))} as a copy, and did not read the file.`,
    handlers.some(({ type }) => type === 'prompt' || type === 'agent') && 'This rests on a supplied answer.',
    handlers.some(isAsync) && 'Hooks that run in the background were not waited for.',
  ].filter(text => typeof text === 'string');
}
