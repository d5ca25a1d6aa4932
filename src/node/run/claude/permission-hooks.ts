// `PermissionRequest` hooks race the prompt that the host gets, and the first answer wins. So the host waits for them.
import { setTimeout as sleep } from 'node:timers/promises';
import type { StandIn } from './stand-in';

const POLL_MS = 25;
/** How long the hooks may take to begin, once a prompt is up. */
const START_MS = 3000;
/** For their answer to get from the mods' thread to the prompt. */
const SETTLE_MS = 100;

export async function permissionHooksDone(standIn: StandIn | undefined, isOver: () => boolean): Promise<void> {
  // Otherwise a call comes to a prompt only where there are no such hooks.
  if (!standIn?.report().hearsHooks) return;
  const startsBy = Date.now() + START_MS;
  const areDone = () => {
    const noted = standIn.report().permissionHooks;
    return noted ? noted === 'done' : Date.now() > startsBy;
  };
  do await sleep(POLL_MS);
  while (!isOver() && !areDone());
  await sleep(SETTLE_MS);
}
