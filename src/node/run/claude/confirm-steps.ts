// Takes a case with steps through the gate, and to real Claude Code in the case's throw-away home.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { mergedSetting, silencedBy, valuesAsText } from '../../../core/configuration/configuration';
import { isInside } from '../../../core/paths';
import { whyManagedCouldLeak } from '../../../core/running/confirm/addresses';
import type { ConfirmResult } from '../../../core/running/confirm/confirmation';
import { unknown } from '../../../core/running/confirm/observe';
import { whyNotPlayable } from '../../../core/running/confirm/steps';
import { eventNamed, isToolEvent } from '../../../core/spec/events';
import { absolutePath } from '../../files/paths';
import { ProjectReader } from '../../files/project-reader';
import { detach, inTemporaryFolder } from '../../scratch';
import { refuseToPerform, runOne, type PlannedRun, type RunHost, type StepsJob } from '../run-one';
import { StepRefused } from './conversation';
import { allowsSideloading, managedAmong, type Loading } from './loading';
import { playInClaude, STEP_EVENTS } from './play-steps';
import { whyDeprived, withholdingFor } from './withholding';

const CAVEATS = ['Hookwright stood in for the tools, and said yes to any question.'];

export function confirmSteps(
  { program, version }: { program: string; version: string },
  job: StepsJob,
  scratch: string,
  asking: RunHost,
): Promise<ConfirmResult> {
  const { configuration, play } = job;
  const { steps, places } = play;
  const configDir = join(places.home, '.claude');
  const host = { ...asking, machine: { ...asking.machine, home: places.home, configDir } };
  // A case's own "env" cannot lead Claude Code to another folder.
  const request = { ...job.request, env: { ...job.request.env, CLAUDE_CONFIG_DIR: configDir } };

  const hooks = configuration.hooks.filter(
    ({ event, dropped, source }) =>
      STEP_EVENTS.includes(event) && !dropped && !silencedBy(configuration.policy, source),
  );
  const plugins = new Set(hooks.flatMap(({ source }) => source.plugin?.root ?? []));
  const loading: Loading = {
    args: [...[...plugins].map(root => `--plugin-dir=${root}`), '--setting-sources='],
    copies: hooks.filter(({ source }) => !source.plugin && source.scope !== 'managed'),
    onlyCopies: true,
    files: new ProjectReader(host.machine).files(configuration.project, { settings: [] }),
  };
  const folders = steps.map(({ cwd }) => absolutePath(places.project, cwd ?? play.cwd));
  const refusal = (why: string): ConfirmResult => ({ version, ...unknown(why), refused: true, caveats: [] });
  const whyRefused = (run: PlannedRun) =>
    whyNotPlayable(steps, folders, hooks, request) ??
    (allowsSideloading(loading.files) ? undefined : "Managed settings keep Hookwright's stand-in from loading.") ??
    whyManagedCouldLeak(valuesAsText(mergedSetting(managedAmong(loading.files), 'env'))) ??
    whyDeprived(hooks, run, withholdingFor(run, loading));

  async function execute(run: PlannedRun): Promise<ConfirmResult> {
    const why = whyRefused(run);
    if (why) return refusal(why);
    const onCalls = hooks.filter(({ event }) => event === 'PostToolBatch' || hasCall(event));
    for (const { tool } of steps)
      refuseToPerform({ ...run, request: { ...request, payload: { tool_name: tool } } }, onCalls);
    for (const cwd of folders.filter(folder => isInside(scratch, folder))) {
      detach(scratch, cwd);
      mkdirSync(cwd, { recursive: true });
    }
    const withholding = withholdingFor(run, loading);
    try {
      const seen = await inTemporaryFolder(folder =>
        playInClaude({ program, version, folder, run, loading, withholding, play, folders }),
      );
      return { version, ...unknown(''), steps: seen, caveats: CAVEATS };
    } catch (error) {
      if (error instanceof StepRefused) return refusal(error.message);
      throw error;
    }
  }

  const starts = (run: PlannedRun) => (whyRefused(run) ? [] : hooks);
  const mods = (run: PlannedRun) => (whyRefused(run) ? [] : configuration.mods);
  return runOne({ ...job, request }, scratch, { starts, mods, execute }, host);
}

function hasCall(name: string): boolean {
  const event = eventNamed(name);
  return !!event && isToolEvent(event);
}
