// An exception is held until it is clear who caught it: the hook, a library, or no one.
import type { Runtime } from 'node:inspector';
import type { CodeLine } from '../../src/core/running/trace/records';
import { onceLoaded } from './internals';
import { write } from './log';
import { isOwn, librariesIn, ownLine, urls } from './scripts';
import { post, sourceOf, untilNewLine, valueOf, type Frames } from './session';
import { ancestors, textOf, type Step } from './steps';
import { contains, statementsIn, type SyntaxNode } from './syntax';
import { cut, headline, property } from './values';

const MOST_IN_A_ROW = 50;
const NODE = parseInt(process.versions.node);
const VM = /^node:(internal\/)?vm$/;

interface Thrown {
  value: unknown;
  place?: CodeLine;
  /** It came to the hook's code, or from it. Otherwise a library may have dealt with it. */
  reached: boolean;
  /** No handler was in sight, though a promise can get one later. */
  uncaught: boolean;
  /** It arose in Node itself, with no package in between. */
  fromNode: boolean;
}

let held: Thrown[] = [];
/** A library's exception, while one step shows where it lands. */
let falling: { thrown: Thrown; ownDepth: number } | undefined;
let count = 0;
let state: 'all' | 'caught' = 'all';
const reported = new Set<string>();

function report({ value, place }: Pick<Thrown, 'value' | 'place'>, hidden: boolean): void {
  const message = cut(headline(value));
  const key = `${place?.file}:${place?.line}:${message}`;
  // An error with `cmd` is from `exec`, which was reported when its program ended.
  if (!place || (hidden && (reported.has(key) || property(value, 'cmd')))) return;
  reported.add(key);
  write({ kind: 'error', ...place, message, hidden });
}

export function watchExceptions(): void {
  count = 0;
  post('Debugger.setPauseOnExceptions', { state });
}

/**
 * Node 20 forgets an uncaught error, and exits with 0, after a pause at the moment that its native code throws it on.
 * That follows an error under `vm`, which runs `node -e`, and an error in preparing an ES module.
 */
function avoidRethrow(frames: Frames): void {
  if (NODE >= 24) return;
  const [top = '', ...callers] = frames.map(({ location }) => urls.get(location.scriptId) ?? '');
  const isPreparing = VM.test(top) || /^node:.*esm\/(utils|module_job)$/.test(top);
  if (!isPreparing && !callers.some(url => VM.test(url))) return;
  state = 'caught';
  if (isPreparing) ignoreExceptions();
  else post('Debugger.setPauseOnExceptions', { state });
}

/** When `require` prepares an ES module, Node 22 and 23 pause first at that very moment, so they must not pause at all. */
export function avoidRethrowInRequire(): void {
  if (NODE !== 22 && NODE !== 23) return;
  onceLoaded('node:internal/modules/cjs/loader', lineOf => lineOf('function loadESMFromCJS(')(ignoreExceptions));
}

function ignoreExceptions(): void {
  post('Debugger.setPauseOnExceptions', { state: 'none' });
  untilNewLine(watchExceptions);
}

export function onException(
  frames: Frames,
  data: Runtime.RemoteObject & { uncaught?: boolean },
  isRejection: boolean,
): void {
  const value = valueOf(data);
  const earlier = held.find(thrown => thrown.value === value);
  const thrown = {
    value,
    place: earlier?.place ?? ownLine(frames),
    reached: !!earlier?.reached || isOwn(frames[0]),
    uncaught: !!data.uncaught,
    fromNode: librariesIn(frames).every(url => url.startsWith('node:')),
  };
  held = [...held.filter(other => other.reached && other !== earlier), thrown];
  falling = undefined;
  if (!thrown.reached && thrown.place && !isRejection) {
    falling = { thrown, ownDepth: frames.length - frames.findIndex(isOwn) };
    post('Debugger.stepInto');
  }
  avoidRethrow(frames);
  if (++count >= MOST_IN_A_ROW) ignoreExceptions();
}

function isInFinally({ location }: Frames[0]): boolean {
  const lines = sourceOf(location.scriptId).split('\n', location.lineNumber + 1);
  const last = lines.pop()?.slice(0, location.columnNumber) ?? '';
  const before = lines.slice(-20).join('\n') + last;
  return before.lastIndexOf('finally') > before.lastIndexOf('catch');
}

/** Any pause after a step from an exception is in the code that handles it. */
export function onLanding(frames: Frames): void {
  if (!falling) return;
  const { thrown, ownDepth } = falling;
  falling = undefined;
  thrown.reached = frames.length <= ownDepth || (thrown.fromNode && isInFinally(frames[0]));
  // Caught by Node, which hands it on to no one, or throws again.
  if (!thrown.reached && !thrown.uncaught) thrown.fromNode = false;
}

function isHandler({ script, statement, body }: Step): boolean {
  const clause = ancestors(statement).find(({ name, from }) => name === 'CatchClause' && from >= body.from);
  if (clause) return statementsIn(clause.children.at(-1))[0]?.from === statement?.from;
  const callee = body.parent?.name === 'ArgList' ? body.parent.prevSibling : null;
  return !!callee && textOf(script, callee).endsWith('.catch');
}

/** An empty `catch` has no step, so all that shows is that an `await` in its `try` was the last thing to run. */
function leftTry({ script, offset }: Step, before?: SyntaxNode): boolean {
  const block = ancestors(before).find(node => node.name === 'Block' && node.prevSibling?.name === 'try');
  return !!before && !!block && !contains(block, offset) && /\bawait\b/.test(textOf(script, before));
}

/** At each step of the hook. `before` last started in the same function. True if that ended in an exception. */
export function settleErrors(step: Step, before?: SyntaxNode, beforeAt?: CodeLine): boolean {
  if (held.length === 0) return false;
  if (ancestors(step.statement).some(({ name }) => name === 'FinallyClause')) return true;
  const handles = isHandler(step);
  const last = held.at(-1);
  if (last && !last.reached && (handles || (last.fromNode && leftTry(step, before)))) {
    last.reached = true;
    last.uncaught = false;
    last.place ??= beforeAt ?? ownLine([{ location: step.location } as Frames[0]]);
  }
  const caught = held.filter(thrown => thrown.reached && (!thrown.uncaught || (handles && thrown === last)));
  for (const thrown of caught) report(thrown, true);
  held = held.filter(thrown => thrown.uncaught && !caught.includes(thrown));
  const isInTry = ancestors(before).some(({ name, from }) => name === 'TryStatement' && from >= step.body.from);
  return caught.length > 0 && isInTry && (handles || caught.some(({ place }) => place?.line === beforeAt?.line));
}

/** Gives the line that the error came from. */
export function onUncaught(value: unknown, lastLine?: CodeLine): CodeLine | undefined {
  const isWrapped = property(value, 'code') === 'ERR_UNHANDLED_REJECTION';
  const thrown = held.findLast(other => other.value === value || isWrapped);
  held = held.filter(other => other !== thrown);
  const place = thrown?.place ?? lastLine;
  report({ value: thrown?.value ?? value, place }, process.listenerCount('uncaughtException') > 0);
  return place;
}

export function reportHeldErrors(): void {
  for (const thrown of held.splice(0)) if (thrown.reached) report(thrown, true);
}
