import { parse } from 'unbash';
import { memoByText } from '../../memo';
import { UNKNOWN, type Value } from '../value';
import type { Frame, Shell } from './shell';

const parsed = memoByText(text => ({ script: parse(text), live: text.replace(/^[ \t]*#.*/gm, '') }));

/** Runs a script, or a file that one sources. */
export function runUnit(shell: Shell, frame: Frame): Value {
  const { script, live } = parsed(frame.unit.text);
  shell.process.enter(frame.unit, live);
  return shell.inFrame(frame, () => {
    const [error] = script.errors ?? [];
    if (!error) return shell.run(script);
    // The last word before the place where the parser gave up, or the word there.
    const words = [...frame.unit.text.matchAll(/\S+/g)];
    const { 0: word = '', index: pos = 0 } = words.findLast(({ index }) => index <= error.pos) ?? {};
    const at = shell.place({ pos, end: pos + word.length });
    shell.trace.doesNotParse(at, error.message);
    return UNKNOWN;
  });
}
