import { setMaxListeners } from 'node:events';
import { statSync } from 'node:fs';
import type { Configuration } from '../../core/config/configuration';
import type { Hook } from '../../core/config/hook';
import { workingFolder } from '../../core/dry-run/filters';
import { BadInput, preparePayload } from '../../core/dry-run/payload';
import { planRun, type RunRequest } from '../../core/dry-run/plan';
import { answered, reportOn, type Attempt, type Report } from '../../core/dry-run/report';
import { eventNamed } from '../../core/spec/events';
import { quote } from '../../core/wording';
import type { Machine } from '../machine';
import { tryRegex } from '../regex';
import { restoreScratch } from '../scratch';
import { askModel, type ModelCall } from './ask-model';
import { attempt, inheritedEnv } from './attempt';

export interface RunHost {
  machine: Machine;
  /** The folder for the files that samples point at. */
  scratch: string;
  /** False in an editor's Restricted Mode. */
  trusted: boolean;
  /** Asked before the first of these hooks is started or called. */
  consent(hooks: Hook[]): Promise<boolean>;
  signal?: AbortSignal;
}

export interface DryRun {
  report: Report;
  /** The report on the same run, had the models and MCP tools answered so. */
  withAnswers(answers: RunRequest['answers']): Report;
}

/** Nothing was run, because the folder is not trusted or the person said no. */
export class RunRefused extends Error {}

function requireTrust({ trusted }: RunHost): void {
  if (!trusted) throw new RunRefused('Hooks do not run in Restricted Mode. Trust this folder to run them.');
}

/** Has the person's own Claude Code answer a prompt or an agent hook. This spends their tokens. */
export async function consultModel(call: ModelCall, host: RunHost): Promise<string> {
  requireTrust(host);
  return askModel(call, inheritedEnv(host.machine), host.signal);
}

/** The one way to run hooks. */
export async function dryRun(configuration: Configuration, asked: RunRequest, host: RunHost): Promise<DryRun> {
  requireTrust(host);
  const event = eventNamed(asked.event);
  if (!event)
    throw new BadInput(`${quote(asked.event)} is not an event that Hookwright knows, so it has no input to offer.`);

  const { machine, scratch, signal } = host;
  const places = { project: configuration.project, home: machine.home, scratch };
  const request = { ...asked, payload: preparePayload(event, asked.payload, places) };
  const plan = planRun(event, configuration, request, places, tryRegex);
  const hooks = plan.steps
    .filter(({ hook, skipped }) => !skipped || request.anyway?.includes(hook.id))
    .map(step => step.hook);

  const real = hooks.filter(({ handler }) => handler?.type === 'command' || handler?.type === 'http');
  if (real.length > 0) {
    restoreScratch(scratch, request.files);
    const cwd = workingFolder(request.payload, places.project);
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new BadInput(`The input's "cwd" is not a folder: ${cwd}`);
    if (!(await host.consent(real))) throw new RunRefused('Nothing was run.');
  }
  if (signal?.aborted) throw new RunRefused('Cancelled.');
  if (signal) setMaxListeners(0, signal);

  const finished: Attempt[] = [];
  const setting = { event, configuration, request, machine, scratch, signal };
  await Promise.all(
    hooks.map(async hook => hook.handler && finished.push({ hook, ...(await attempt(hook, hook.handler, setting)) })),
  );
  const withAnswers = (answers: RunRequest['answers']) =>
    reportOn(
      event,
      configuration,
      request,
      plan,
      finished.map(done => answered(done, answers)),
    );
  return { report: withAnswers(request.answers), withAnswers };
}
