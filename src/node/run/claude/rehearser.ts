import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { silencedBy } from '../../../core/config/configuration';
import { hookName, type Hook } from '../../../core/config/hook';
import type { Rehearsal } from '../../../core/rehearsal/confirmation';
import { observe, unknown } from '../../../core/rehearsal/observe';
import { ALONG_THE_WAY, sceneFor, whyNotRehearsed, type Scene } from '../../../core/rehearsal/scene';
import { answerTo, lacksAnswer } from '../../../core/rehearsal/supplied-answer';
import { defaultTimeout } from '../../../core/spec/events';
import { all } from '../../../core/wording';
import { readContent } from '../../files/read-content';
import { inTemporaryFolder, restoreScratch } from '../../scratch';
import { inheritedEnv } from '../attempt';
import type { Executor, PlannedRun } from '../run-one';
import { STREAMING } from './channel';
import { isolatingEnv, NO_CREDENTIAL_HELPERS, withoutProviders } from './environment';
import { loadingFor, type Loading } from './loading';
import { claudeLaunch } from './program';
import { playScene } from './session';

const FLAGS = [
  ...STREAMING,
  ...['--include-hook-events', '--no-session-persistence', '--strict-mcp-config', '--no-chrome'],
  ...['--permission-prompt-tool', 'stdio'],
];
const DAY_SECONDS = 24 * 60 * 60;

const firing = ({ plan }: PlannedRun): Hook[] => plan.steps.filter(step => !step.skipped).map(step => step.hook);

function hooksAlongTheWay(run: PlannedRun): Hook[] {
  const { hooks, policy } = run.configuration;
  if (loadingFor(run).onlyCopies) return [];
  const loads = ({ source, dropped }: Hook) =>
    !dropped && !silencedBy(policy, source) && (!source.condition || run.request.with?.includes(source.path));
  return hooks.filter(hook => ALONG_THE_WAY.includes(hook.event) && loads(hook));
}

/** Has the person's own Claude Code fire the event, against a scripted model. */
export function rehearser(program: string, version: string): Executor<Rehearsal> {
  return {
    starts(run) {
      if (whyNotRehearsed(run.request, run.plan, run.configuration)) return [];
      return [...new Set([...firing(run), ...hooksAlongTheWay(run)])];
    },

    async execute(run) {
      const { request, configuration, event, signal } = run;
      const refusal = whyNotRehearsed(request, run.plan, configuration);
      if (refusal) return { version, ...unknown(refusal), refused: true, caveats: [] };

      // Even with no hook to run, a tool looks at the sample's file.
      restoreScratch(run.scratch, request.files);
      const scene = sceneFor(request, run.plan, readContent);
      const loading = loadingFor(run);
      const timeouts = configuration.hooks.map(({ handler }) => handler?.timeout ?? 0);
      const recording = await inTemporaryFolder(folder =>
        playScene({
          scene,
          cwd: configuration.project,
          start: port => launchOf(program, run, scene, loading, { port, folder }),
          answerTo: question => answerTo(question, configuration.hooks, request),
          hookSeconds: Math.min(Math.max(defaultTimeout(event, 'command'), ...timeouts), DAY_SECONDS),
          signal,
        }),
      );
      const seen = observe(scene, recording);
      const unanswered = firing(run).find(hook => lacksAnswer(hook, request.answers));
      const open = seen.blocked === false && unanswered && unknown(`supply an answer for ${hookName(unanswered)}.`);
      return { version, ...(open || seen), caveats: caveatsOn(run, scene, loading) };
    },
  };
}

function launchOf(
  program: string,
  { machine, configuration, request }: PlannedRun,
  { call }: Scene,
  { args: loadingArgs, copies, onlyCopies }: Loading,
  { port, folder }: { port: number; folder: string },
) {
  const inherited = inheritedEnv(machine);
  const isolating = isolatingEnv(port, { ...inherited, ...configuration.policy.env, ...request.env });
  // In --settings, these outrank the env setting of the person's own files.
  const copiedEnv = onlyCopies ? configuration.policy.env : {};
  const outranking = { ...withoutProviders({ ...copiedEnv, ...request.env }), ...call?.env, ...isolating };
  // A file counts as read only where Claude may read it.
  const permissions = call?.changes && { additionalDirectories: [dirname(call.changes)] };
  const hooks = { [request.event]: copies.map(({ matcher, written }) => ({ matcher, hooks: [written] })) };
  const settings = join(folder, 'settings.json');
  writeFileSync(settings, JSON.stringify({ ...NO_CREDENTIAL_HELPERS, permissions, hooks, env: outranking }));

  const mode = request.payload.permission_mode;
  const args = [
    ...FLAGS,
    ...['--settings', settings, `--permission-mode=${typeof mode === 'string' ? mode : 'default'}`],
    ...loadingArgs,
    ...(call?.args ?? []),
  ];
  const env = { ...withoutProviders({ ...inherited, ...request.env }), ...call?.env, ...isolating };
  return { ...claudeLaunch(program, args, inherited), env };
}

function caveatsOn(run: PlannedRun, { call }: Scene, { copies }: Loading): string[] {
  const handlers = firing(run).flatMap(({ handler }) => handler ?? []);
  return [
    call?.caveat,
    copies.length > 0 && `Claude Code got ${all(copies.map(hookName))} as a copy, and did not read the file.`,
    handlers.some(({ type }) => type === 'prompt' || type === 'agent') && 'This rests on a supplied answer.',
    handlers.some(handler => handler.type === 'command' && (handler.async ?? handler.asyncRewake)) &&
      'Hooks that run in the background were not waited for.',
  ].filter(text => typeof text === 'string');
}
