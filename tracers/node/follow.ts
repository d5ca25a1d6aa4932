import type { Debugger, Runtime } from 'node:inspector';
import type { CodeLine } from '../../src/core/running/trace/records';
import { watchEffects } from './effects';
import { avoidRethrowInRequire, onException, onLanding, onUncaught, reportHeldErrors, watchExceptions } from './errors';
import { followLines, latest } from './lines';
import { addOverhead, now, reportOverhead, write } from './log';
import { ownLine, ownScript, urls } from './scripts';
import { breakOnCall, guarded, post, runBreakpoints, session, isPaused, type Frames } from './session';
import { property } from './values';

/** What V8 spends on a pause before it tells us, as measured on Node 20. */
const PAUSE_MS = 1;
/** And on telling us of each text that JSON.parse refuses. */
const BAD_JSON_MS = 0.05;

function onPause({ callFrames, reason, data, hitBreakpoints = [] }: Debugger.PausedEventDataType): void {
  if (callFrames.length === 0) return;
  const frames = callFrames as Frames;
  if (reason === 'exception' || reason === 'promiseRejection') {
    onException(frames, data as Runtime.RemoteObject, reason === 'promiseRejection');
    return;
  }
  onLanding(frames);
  runBreakpoints(hitBreakpoints, frames);
}

function watchEnd(): void {
  let endedAt: CodeLine | undefined;
  breakOnCall(property(process, 'exit'), '', frames => (endedAt = ownLine(frames) ?? latest.line));
  process.on('uncaughtExceptionMonitor', error =>
    guarded(() => {
      const place = onUncaught(error, latest.line);
      if (process.listenerCount('uncaughtException') === 0) endedAt = place;
    }),
  );
  process.on('exit', code =>
    guarded(() => {
      reportHeldErrors();
      const place = endedAt ?? latest.exitCodeSetAt;
      if (place) write({ kind: 'exit', ...place, code: Number(code) });
      reportOverhead();
    }),
  );
}

/**
 * V8 reads the stack of each error that it meets in a pause. That would fix the stack's first line before the hook can
 * reword it, and lose the source line that Node prints above a rejection. A read that throws leaves no mark.
 */
function keepStacksUnread(): void {
  const format = property(Error, 'prepareStackTrace') as typeof Error.prepareStackTrace | undefined;
  if (!format) return;
  Error.prepareStackTrace = (error, callSites): unknown => {
    if (isPaused()) throw new Error('Not during a pause.');
    return format(error, callSites);
  };
}

export function follow(loadingSince: bigint): void {
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => void urls.set(params.scriptId, params.url));
  post('Debugger.enable');
  session.on('Debugger.paused', ({ params }) => guarded(() => onPause(params), PAUSE_MS));
  session.on('Debugger.scriptParsed', ({ params }) =>
    guarded(() => {
      const script = ownScript(params);
      if (script) followLines(script, !!params.isModule);
    }),
  );
  session.on('Debugger.scriptFailedToParse', () => addOverhead(now(), BAD_JSON_MS));
  keepStacksUnread();
  addOverhead(loadingSince);
  guarded(watchEnd);
  guarded(watchEffects);
  guarded(avoidRethrowInRequire);
  watchExceptions();
}
