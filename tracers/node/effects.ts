// What the hook does to the outside: its prints, programs, addresses and workers.
import type { ChildProcess, SpawnSyncReturns } from 'node:child_process';
import fs from 'node:fs';
import { Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { NODE_PERMISSIONS, type CodeLine } from '../../src/core/running/trace/records';
import { onceLoaded, type Breaker, type PlaceInModule } from './internals';
import { latest } from './lines';
import { write } from './log';
import { isOwn, librariesIn, ownLine } from './scripts';
import { breakOnCall, evaluate, removeBreakpoint, untilNewLine, type Frames, type OnBreak } from './session';
import { cut, property } from './values';

const MOST_IN_A_ROW = 50;
const TRACED_OPTIONS = process.env.NODE_OPTIONS ?? '';
/** Ours is first, and a space parts it from the person's own. */
const [, PRELOAD, OWN_OPTIONS] = /^(--require "(?:[^"\\]|\\.)*")(?: (.*))?$/s.exec(TRACED_OPTIONS) ?? [];

/** Node's own form of a call to any function of child_process. */
interface Spawn {
  args: string[];
  envPairs?: string[];
  shell?: unknown;
}

/** The hook's line behind a call. What tsx does while it loads a module has none. */
function callerOf(frames: Frames): CodeLine | undefined {
  if (librariesIn(frames).some(url => url.startsWith('node:internal/modules/'))) return undefined;
  return ownLine(frames) ?? latest.line;
}

function callOf(target: unknown, condition = ''): Breaker {
  return onBreak => breakOnCall(target, condition, onBreak);
}

function watch(breaker: Breaker, onCall: (frames: Frames, place: CodeLine) => void): void {
  let count = 0;
  breaker((frames, breakpoint) => {
    const place = callerOf(frames);
    if (place) onCall(frames, place);
    if (++count < MOST_IN_A_ROW) return;
    removeBreakpoint(breakpoint);
    untilNewLine(() => watch(breaker, onCall));
  });
}

function watchPrints(): void {
  const print = (_frames: Frames, place: CodeLine) => write({ kind: 'print', ...place });
  watch(callOf(property(Writable.prototype, 'write'), 'this._isStdio && this.fd === 1'), print);
  for (const writer of [fs.writeSync, fs.writeFileSync, fs.write])
    watch(callOf(writer, 'arguments[0] === 1 || arguments[0] === "/dev/stdout"'), print);
}

function urlOf(target: unknown): unknown {
  if (typeof target === 'string') return target;
  if (target instanceof URL) return Reflect.get(URL.prototype, 'href', target);
  return target instanceof Request ? Reflect.get(Request.prototype, 'url', target) : undefined;
}

function watchFetch(): void {
  watch(callOf(globalThis.fetch), ([frame], place) => {
    const address = urlOf(evaluate(frame, 'arguments[0]'));
    if (typeof address === 'string') write({ kind: 'address', ...place, address: cut(address) });
  });
}

function watchSockets(lineOf: PlaceInModule): void {
  watch(lineOf('Socket.prototype.connect ='), (frames, place) => {
    if (librariesIn(frames).some(url => /undici|\/node_modules\/tsx\//.test(url))) return;
    const [first, second] = (evaluate(frames[0], '[...arguments]') as unknown[]).flat();
    const given = typeof first === 'object' ? first : { port: first, host: second };
    const [path, host, port] = ['path', 'host', 'port'].map(key => property(given, key));
    const remote = `${typeof host === 'string' ? host : 'localhost'}:${String(port)}`;
    write({ kind: 'address', ...place, address: typeof path === 'string' && path ? path : remote });
  });
}

/** The hook sees the person's own NODE_OPTIONS, so ours is put back for the programs that it starts. */
function passOnPreload({ args, envPairs = [] }: Spawn): void {
  if (!PRELOAD || !envPairs.some(pair => pair.startsWith('HOOKWRIGHT_NODE_LOG='))) return;
  const index = envPairs.findIndex(pair => pair.startsWith('NODE_OPTIONS='));
  if (NODE_PERMISSIONS.test([...args, envPairs[index]].join(' ')))
    write({ kind: 'untraced', what: 'Node with --permission', why: 'isolated' });
  else if (index < 0) envPairs.push(`NODE_OPTIONS=${PRELOAD}`);
  else envPairs[index] = `NODE_OPTIONS=${PRELOAD} ${envPairs[index]?.slice('NODE_OPTIONS='.length)}`;
}

function hidePreload(): void {
  if (!PRELOAD) return;
  if (OWN_OPTIONS === undefined) delete process.env.NODE_OPTIONS;
  else process.env.NODE_OPTIONS = OWN_OPTIONS;
}

function onSpawn(frames: Frames): { spawn: Spawn; place?: CodeLine } {
  const spawn = evaluate(frames[0], 'arguments[0]') as Spawn;
  const place = callerOf(frames);
  passOnPreload(spawn);
  if (place) write({ kind: 'program', ...place, argv: spawn.args.map(cut) });
  return { spawn, place };
}

const ANSWERS_NO =
  /^(\S*[\\/])?([ef]?grep|rg|pgrep|test|\[|which|where|command|diff|cmp) |--quiet|--exit-code|check-ignore/;

function reportFailure({ args, shell }: Spawn, place: CodeLine, code: number | null, stderr = ''): void {
  const command = (shell ? args.slice(-1) : args).join(' ');
  if (!code || (code === 1 && !stderr && ANSWERS_NO.test(command))) return;
  const outcome = code < 0 ? 'could not be started' : `exited with ${code}`;
  write({ kind: 'error', ...place, message: cut(`${command} ${outcome}${stderr && `: ${stderr}`}`), hidden: true });
}

function watchPrograms(lineOf: PlaceInModule): void {
  const running = new WeakMap<ChildProcess, ReturnType<typeof onSpawn>>();
  const breakIn = (start: string, statement: string, onBreak: OnBreak) => lineOf(start, statement)(onBreak);
  breakIn('ChildProcess.prototype.spawn =', '', frames =>
    running.set(evaluate(frames[0], 'this') as ChildProcess, onSpawn(frames)),
  );
  // A listener of ours would show in the stack traces of the hook's own.
  breakIn('this._handle.onexit =', '', ([frame]) => {
    const [child, code] = evaluate(frame, '[this, exitCode]') as [ChildProcess, number];
    const { spawn, place } = running.get(child) ?? {};
    if (spawn && place) reportFailure(spawn, place, code);
  });
  breakIn('function spawnSync(', '', onSpawn);
  breakIn('function spawnSync(', 'return result', frames => {
    const place = callerOf(frames);
    const throws = frames.some(({ functionName }) => /^exec(File)?Sync$/.test(functionName));
    const [spawn, result] = evaluate(frames[0], '[arguments[0], result]') as [Spawn, SpawnSyncReturns<Buffer | null>];
    const code = result.error && !result.pid ? -1 : result.status;
    if (place && !throws) reportFailure(spawn, place, code, result.stderr?.toString().trim());
  });
}

export function watchEffects(): void {
  watchPrints();
  watchFetch();
  watch(callOf(Worker), ([, caller]) => {
    if (caller && isOwn(caller)) write({ kind: 'untraced', what: 'A worker thread', why: 'isolated' });
  });
  onceLoaded('node:net', watchSockets);
  onceLoaded('node:internal/child_process', watchPrograms);
  hidePreload();
}
