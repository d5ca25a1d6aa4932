// One run of real Claude Code, from its start until nothing of it is left.
import { once } from 'node:events';
import { finished } from 'node:stream/promises';
import type { Launch } from '../../../core/configuration/commands/launch';
import { ClaudeFailed, lastWords } from '../../../core/running/confirm/claude-failed';
import type { Recording } from '../../../core/running/confirm/recording';
import { capture } from '../limits';
import { killTree, startProcess } from '../spawn';
import { Channel } from './channel';
import { Driver, type Script } from './driver';
import { serveModel, type ModelTurn } from './scripted-model';

export interface Staging extends Script {
  cwd: string;
  /** How to start Claude Code against a model on this port. */
  start(port: number): Launch & { env: NodeJS.ProcessEnv };
  /** The longest that one of its hooks may take. */
  hookSeconds: number;
  signal?: AbortSignal;
}

/** How long Claude Code may be silent while no hook runs. */
export const PATIENCE_SECONDS = 20;
export const NO_REPLY = new Promise<ModelTurn>(() => undefined);

/** Throws `ClaudeFailed`. */
export async function playScene(staging: Staging): Promise<Recording> {
  const session: { stepFor?: Driver['stepFor'] } = {};
  const model = await serveModel(async request => (await session.stepFor?.(request)) ?? NO_REPLY);
  try {
    if (staging.signal?.aborted) throw new ClaudeFailed('Cancelled.');
    return await converse(staging, model.port, stepFor => (session.stepFor = stepFor));
  } finally {
    model.close();
  }
}

async function converse(
  staging: Staging,
  port: number,
  playModel: (stepFor: Driver['stepFor']) => void,
): Promise<Recording> {
  const { cwd, hookSeconds, signal } = staging;
  const { file, args, env } = staging.start(port);
  const child = startProcess({ file, args }, cwd, env);
  const stderr = capture(child.stderr);
  const channel = new Channel(child);
  const driver = new Driver(channel, staging);

  let failure: Error | undefined;
  const fail = (error: unknown) => {
    failure ??= error as Error;
    if (child.pid && child.exitCode === null && child.signalCode === null) killTree(child.pid);
    return undefined;
  };
  const cancel = () => fail(new ClaudeFailed('Cancelled.'));
  signal?.addEventListener('abort', cancel);

  let hooksRunning = 0;
  let watchdog: NodeJS.Timeout | undefined;
  function watch() {
    const seconds = PATIENCE_SECONDS + (hooksRunning > 0 ? hookSeconds : 0);
    const hangs = `Claude Code gave no answer in ${seconds} seconds, and was ended. See whether it starts in a terminal in this folder.`;
    clearTimeout(watchdog);
    watchdog = setTimeout(() => fail(new ClaudeFailed(hangs)), seconds * 1000);
  }
  async function listen() {
    for await (const message of channel.messages()) {
      if (message.subtype === 'hook_started') hooksRunning++;
      if (message.subtype === 'hook_response') hooksRunning--;
      if (!child.stdout.destroyed) watch();
      driver.hear(message);
    }
  }

  watch();
  playModel(request => driver.stepFor(request).catch(fail));
  listen().catch(fail);
  driver.begin().catch(fail);
  await once(child, 'exit').catch((error: unknown) => fail(new ClaudeFailed((error as Error).message)));
  driver.ended = true;
  // Its last words may still be on their way, unless something that it started holds the pipe.
  if (!driver.finished && !failure)
    await finished(child.stderr, { signal: AbortSignal.timeout(250) }).catch(() => undefined);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  clearTimeout(watchdog);
  signal?.removeEventListener('abort', cancel);

  // A Claude Code that hangs only as it leaves does not cost the result.
  if (driver.finished && !signal?.aborted) return driver.recording;
  throw failure ?? new ClaudeFailed(`Claude Code ended early. ${lastWords(stderr.text())}`.trim());
}
