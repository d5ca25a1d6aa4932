// A session in the hook's own thread opens no port, answers at once, and resumes by itself after each pause.
import { Session, type Debugger, type Runtime } from 'node:inspector';
import { addOverhead, now, write } from './log';

export type Frame = Debugger.CallFrame;
export type Frames = [Frame, ...Frame[]];
export type OnBreak = (frames: Frames, breakpoint: string) => void;

/** Values pass between the inspector and the tracer through this global, which is there only for that moment. */
const BRIDGE = '__hookwright';

export const session = new Session();
const breakpoints = new Map<string, OnBreak>();

/** Undefined where V8 refuses, as for a place that has a breakpoint already. */
export function post(method: string, params: object = {}): unknown {
  let answer: unknown;
  session.post(method, params, (_error, result) => (answer = result));
  return answer;
}

/** True from before V8 tells of a pause, which shows only in the way that it refuses this request. */
export function isPaused(): boolean {
  let refusal = '';
  session.post(
    'Debugger.evaluateOnCallFrame',
    { callFrameId: '', expression: '' },
    error => (refusal = error?.message ?? ''),
  );
  return refusal.includes('call frame');
}

function bridged<Result>(value: unknown, use: () => Result): Result {
  Reflect.set(globalThis, BRIDGE, value);
  try {
    return use();
  } finally {
    Reflect.deleteProperty(globalThis, BRIDGE);
  }
}

function received(send: () => void): unknown {
  let value: unknown;
  bridged((sent: unknown) => (value = sent), send);
  return value;
}

export const evaluate = ({ callFrameId }: Frame, code: string) =>
  received(() => post('Debugger.evaluateOnCallFrame', { callFrameId, expression: `void ${BRIDGE}(${code})` }));

export function valueOf({ objectId, value }: Runtime.RemoteObject): unknown {
  if (objectId === undefined) return value;
  const functionDeclaration = `function () { ${BRIDGE}(this) }`;
  return received(() => post('Runtime.callFunctionOn', { objectId, functionDeclaration }));
}

function register(answer: unknown, onBreak: OnBreak): void {
  const id = (answer as { breakpointId: string } | undefined)?.breakpointId;
  if (id !== undefined) breakpoints.set(id, onBreak);
}

/** It takes no condition, since V8 hides the exceptions of a statement whose condition was false. */
export function breakAt(location: Debugger.Location, onBreak: OnBreak): void {
  register(post('Debugger.setBreakpoint', { location }), onBreak);
}

/** Unlike a wrapper around the function, this adds no frame to a stack trace. */
export function breakOnCall(target: unknown, condition: string, onBreak: OnBreak): void {
  const found = bridged(target, () => post('Runtime.evaluate', { expression: BRIDGE }));
  const { objectId } = (found as Runtime.EvaluateReturnType).result;
  register(post('Debugger.setBreakpointOnFunctionCall', { objectId, condition }), onBreak);
}

export function removeBreakpoint(breakpointId: string): void {
  breakpoints.delete(breakpointId);
  post('Debugger.removeBreakpoint', { breakpointId });
}

export function runBreakpoints(ids: readonly string[], frames: Frames): void {
  for (const id of ids) breakpoints.get(id)?.(frames, id);
}

export const sourceOf = (scriptId: string) =>
  (post('Debugger.getScriptSource', { scriptId }) as Debugger.GetScriptSourceReturnType).scriptSource;

let depth = 0;

/** Counts the time as overhead, and keeps a fault of the tracer from the hook. */
export function guarded(work: () => void, unmeasuredMs = 0): void {
  const start = now();
  depth += 1;
  try {
    work();
  } catch {
    write({ kind: 'untraced', what: 'Part of the Node script', why: 'failed' });
  }
  depth -= 1;
  if (depth === 0) addOverhead(start, unmeasuredMs);
}

const suspended: (() => void)[] = [];

/** What a loop does too often is not watched until the hook reaches a new line. */
export const untilNewLine = (resume: () => void) => void suspended.push(resume);

export function reachedNewLine(): void {
  for (const resume of suspended.splice(0)) resume();
}
