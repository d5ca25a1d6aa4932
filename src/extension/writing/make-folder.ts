import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const WATCHER_MS = 150;

/** Makes a folder a level at a time. On Linux, VS Code never watches one that appears together with its parent. */
export async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  mkdirSync(path, { recursive: true });
  await sleep(WATCHER_MS);
}
