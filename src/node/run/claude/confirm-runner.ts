import { randomUUID } from 'node:crypto';
import { mergedSetting, scalarsAsText } from '../../../core/configuration/configuration';
import { hookName, type Hook } from '../../../core/configuration/hook';
import { decidesToolCalls, mayHaveMods, modLabel } from '../../../core/configuration/mod';
import { memoize } from '../../../core/memo';
import { whyManagedCouldLeak } from '../../../core/running/confirm/addresses';
import { outranking } from '../../../core/running/confirm/barrier';
import type { ConfirmResult } from '../../../core/running/confirm/confirmation';
import { observe, unknown } from '../../../core/running/confirm/observe';
import { isHookResponse, pastHooks, type Recording } from '../../../core/running/confirm/recording';
import { fieldsNotSent, sceneFor, whyNotConfirmable, type Scene } from '../../../core/running/confirm/scene';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import { payloadFor } from '../../../core/running/dry-run/samples';
import { SCRATCH_TRANSCRIPT } from '../../../core/running/dry-run/tool-samples';
import { defaultTimeout } from '../../../core/spec/events';
import { isAsync } from '../../../core/spec/handlers';
import { all } from '../../../core/wording';
import { savedReading } from '../../check/disk-facts';
import { ProjectReader } from '../../files/project-reader';
import { readContent } from '../../files/read-content';
import { inTemporaryFolder, restoreScratch } from '../../scratch';
import type { Executor, PlannedRun } from '../run-one';
import { launchOf } from './launch';
import { allowsSideloading, loadingFor, managedAmong, startedBy, type Loading, type Started } from './loading';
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
    (above && request.event === 'PreToolUse' ? outranking(above) : undefined) ??
    whyManagedCouldLeak(scalarsAsText(mergedSetting(managedAmong(loading.files), 'env'))) ??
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
      const open = seen.blocked === false && unanswered && unknown(`supply an answer for ${hookName(unanswered)}.`);
      const withheld = ready.firing.some(hook => goesWithout(hook, run)) ? ready.withholding.names : [];
      const caveats = caveatsOn(ready, scene, recording);
      const hookIds = ready.firing.map(({ id }) => id);
      return { version, ...(open || seen), caveats, withheld, notSent: notSentTo(ready), hookIds };
    },
  };
}

function record(
  { run, loading, withholding }: Prepared,
  scene: Scene,
  { program, version, folder }: { program: string; version: string; folder: string },
): Promise<Recording> {
  const { request, configuration, event, machine, signal } = run;
  const mark = `Held back by Hookwright ${randomUUID()}`;
  const standIn = scene.call && allowsSideloading(loading.files) ? writeStandIn(folder, pastHooks(mark)) : undefined;
  const timeouts = configuration.hooks.map(({ handler }) => handler?.timeout ?? 0);
  return playScene({
    scene,
    mark,
    version,
    standIn,
    modsAt: root => new ProjectReader(machine).modsAt(root),
    cwd: configuration.project,
    start: port => launchOf({ program, run, scene, loading, withholding, standIn, folder }, port),
    answerTo: question => answerTo(question, configuration.hooks, request),
    hookSeconds: Math.min(Math.max(defaultTimeout(event, 'command'), ...timeouts), DAY_SECONDS),
    signal,
  });
}

/** The fields that may bear on the dry run's verdict, and that Claude Code did not get. It keeps no transcript either. */
function notSentTo({ run, firing }: Prepared): string[] {
  const { event, request, configuration, machine, scratch } = run;
  const { project } = configuration;
  const chosen = fieldsNotSent(request.payload, payloadFor(event, {}, { project, home: machine.home, scratch }));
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
    beforeCall.some(message => isHookResponse(message, 'PreToolUse')) &&
      "Hooks were first asked about a harmless Read, which tests Hookwright's stand-in for the tool.",
    copies.length > 0 && `Claude Code got ${all(copies.map(hookName))} as a copy, and did not read the file.`,
    handlers.some(({ type }) => type === 'prompt' || type === 'agent') && 'This rests on a supplied answer.',
    handlers.some(isAsync) && 'Hooks that run in the background were not waited for.',
  ].filter(text => typeof text === 'string');
}

/** Lets the session go on, past hooks that are not the ones in question. */
const YES = '{"ok": true, "reason": "No answer was supplied."}';

const promptOf = ({ handler }: Hook) =>
  handler?.type === 'prompt' || handler?.type === 'agent' ? handler.prompt : undefined;

const lacksAnswer = (hook: Hook, answers: RunRequest['answers']): boolean =>
  promptOf(hook) !== undefined && (answers?.[hook.id] ?? answers?.['*']) === undefined;

/** The answer for whichever prompt or agent hook put this question. A request to the model does not name its hook. */
export function answerTo(question: string, hooks: Hook[], { event, answers }: RunRequest): string {
  if (!question.includes(`"hook_event_name":"${event}"`)) return YES;
  const [asking] = hooks
    .filter(hook => hook.event === event)
    .map(hook => ({ id: hook.id, pieces: promptOf(hook)?.split(/\\?\$(?:ARGUMENTS|\d)/) }))
    .filter(({ pieces }) => pieces?.every(piece => question.includes(piece.trim())))
    .sort((a, b) => String(b.pieces).length - String(a.pieces).length);
  return (asking && answers?.[asking.id]) ?? answers?.['*'] ?? YES;
}
