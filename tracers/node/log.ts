import fs from 'node:fs';
import { RECORD_END, type TraceEvent } from '../../src/core/running/trace/records';

const MOST_BYTES = 1_000_000;
/** What may be written past the limit: how the hook ended matters most. */
const LAST_WORDS = new Set(['exit', 'untraced', 'overhead']);

// Taken now, since the hook may replace them.
const { writeSync } = fs;
const { stringify } = JSON;
export const now = process.hrtime.bigint.bind(process.hrtime);

export const LOG_FILE = process.env.HOOKWRIGHT_NODE_LOG ?? '';

let log: number | undefined;
let written = 0;

export const isLibrary = (file: string) => /[\\/](node_modules|\.yarn|\.?corepack|share[\\/]nodejs)[\\/]/.test(file);

/** False when the run is over and its log is gone, as for a process that the hook left behind. */
export function openLog(): boolean {
  try {
    log = fs.openSync(LOG_FILE, fs.constants.O_WRONLY | fs.constants.O_APPEND);
    // Shows that the tracer was loaded, even if no line runs.
    fs.writeFileSync(`${LOG_FILE}.node`, '');
  } catch {
    return false;
  }
  return true;
}

export const isFull = () => written > MOST_BYTES;

export function write(event: TraceEvent): void {
  if (log === undefined || (isFull() && !LAST_WORDS.has(event.kind))) return;
  const wasFull = isFull();
  try {
    written += writeSync(log, stringify({ ...event, pid: process.pid }) + RECORD_END);
  } catch {
    log = undefined;
  }
  if (isFull() && !wasFull) write({ kind: 'untraced', what: 'The rest of the Node script', why: 'limit', ends: true });
}

let overhead = 0;
let reported = 0;

export function reportOverhead(): void {
  reported = overhead;
  write({ kind: 'overhead', ms: Math.round(overhead) });
}

export function addOverhead(since: bigint, unmeasuredMs = 0): void {
  overhead += Number(now() - since) / 1e6 + unmeasuredMs;
  if (overhead - reported > 10) reportOverhead();
}
