import { thisMachine } from '../node/machine';
import type { RunHost } from '../node/run/gate';

/** The command line's side of the gate. Typing the command is the person's consent, and Ctrl+C ends the hooks. */
export function terminalHost(): Omit<Required<RunHost>, 'scratch'> {
  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => interrupt.abort());
  return { machine: thisMachine(), trusted: true, consent: () => Promise.resolve(true), signal: interrupt.signal };
}
