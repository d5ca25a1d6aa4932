// Pauses in Node's own modules, at places that are found by how their lines start.
import { urls } from './scripts';
import { breakAt, guarded, session, sourceOf, type OnBreak } from './session';

/** Sets a breakpoint in one place. */
export type Breaker = (onBreak: OnBreak) => void;
/** In the function whose first line begins with `start`, at the next line that begins with `statement`. */
export type PlaceInModule = (start: string, statement?: string) => Breaker;

/** Waits for one of Node's modules, since to load it for every hook would slow every trace. */
export function onceLoaded(moduleUrl: string, watchModule: (lineOf: PlaceInModule) => void): void {
  function onLoad(scriptId: string): void {
    const lines = sourceOf(scriptId).split('\n');
    watchModule((start, statement = '') => {
      const from = lines.findIndex(line => line.trim().startsWith(start));
      const lineNumber = lines.findIndex((line, index) => index > from && line.trim().startsWith(statement));
      if (from < 0 || lineNumber < 0) throw new Error(`${moduleUrl} has changed in this version of Node.`);
      return onBreak => breakAt({ scriptId, lineNumber }, onBreak);
    });
  }
  for (const [scriptId, url] of urls) if (url === moduleUrl) onLoad(scriptId);
  session.on('Debugger.scriptParsed', ({ params: { scriptId, url } }) => {
    if (url === moduleUrl) guarded(() => onLoad(scriptId));
  });
}
