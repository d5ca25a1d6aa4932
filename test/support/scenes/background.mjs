// Claude Code does not wait for the hooks of some events. Its debug log tells a scene when they have ended.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOOLS_ALLOWED } from './steps.mjs';

const PATIENCE_MS = 30_000;
const logFile = place => path.join(place.root, 'debug.log');

export const debugLog = place => (place.has(logFile(place)) ? place.read(logFile(place)) : '');

/** The options that turn the log on. */
export const logging = (place, { args = TOOLS_ALLOWED, env } = {}) => ({
  args: [...args, '--debug-file', logFile(place)],
  env: { ...env, CLAUDE_CODE_DEBUG_LOG_LEVEL: 'verbose' },
});

/** Whether the condition comes true within the time. */
export async function within(ms, condition) {
  const end = Date.now() + ms;
  while (!condition() && Date.now() < end) await sleep(20);
  return !!condition();
}

export async function until(what, condition) {
  if (!(await within(PATIENCE_MS, condition))) throw new Error(`Claude Code did not get as far as this: ${what}.`);
}

export const hasFired = (place, event) => debugLog(place).includes(`matching hook commands for ${event} `);

/** Waits until the event has fired, and as many of its hooks have ended as were matched. */
export function hooksEnded(place, event) {
  const matched = new RegExp(`matching hook commands for ${event} [^]*?Matched (\\d+) unique`, 'g');
  const ended = new RegExp(`\\[DEBUG\\] ${event}\\S* \\[.*\\] (completed with status|cancelled)`, 'g');
  return until(`the end of the ${event} hooks`, () => {
    const log = debugLog(place);
    const counts = [...log.matchAll(matched)].map(([, count]) => Number(count));
    return counts.length > 0 && [...log.matchAll(ended)].length >= counts.reduce((sum, count) => sum + count);
  });
}

/** Two turns, with `pause(send)` between them. The second shows what the hooks told Claude. */
export function betweenTurns(place, pause, scene = {}) {
  let paused;
  return {
    prompts: ['go', 'go'],
    ...scene,
    ...logging(place, scene),
    async host(message, send) {
      scene.host?.(message, send);
      if (message.type === 'result') await (paused ??= pause(send));
    },
  };
}

/** The scene's first turn fires the event. */
export const inBackground = (place, event, scene) => betweenTurns(place, () => hooksEnded(place, event), scene);
