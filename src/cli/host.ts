import { thisMachine } from '../node/machine';
import type { RunHost } from '../node/run/gate';

/** The command line's side of the gate. Typing the command is the person's consent, and Ctrl+C ends the hooks. */
export function terminalHost(): Required<RunHost> {
  const interrupt = new AbortController();
  // The listeners stay: without one, a second Ctrl+C would end this process before it has ended the hooks.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP', 'exit']) process.on(name, () => interrupt.abort());
  return { machine: thisMachine(), trusted: true, consent: () => Promise.resolve(true), signal: interrupt.signal };
}

/** For `catch`: an error that comes of Ctrl+C is not worth a message. */
export const unlessInterrupted =
  ({ signal }: RunHost) =>
  (error: unknown): undefined => {
    if (!signal?.aborted) throw error;
  };
