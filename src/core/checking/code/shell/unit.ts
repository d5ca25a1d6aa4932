import { parse } from 'unbash';
import { memoByText } from '../../../memo';
import { shellParseWork } from '../../../configuration/commands/parse-work';
import { OverLimit, TOO_COMPLEX } from '../meter';
import type { Unit } from '../place';
import { UNKNOWN, type Value } from '../value';
import type { Frame, Shell } from './shell';

/** A shell reads no further than an `exit` at the top level, so data may follow that. */
function parseAsRun(text: string): ReturnType<typeof parse> {
  const whole = parse(text);
  const exit = whole.errors?.length ? /^exit\b.*/m.exec(text) : null;
  const start = exit && parse(text.slice(0, exit.index + exit[0].length));
  return start && !start.errors?.length ? start : whole;
}

const isForZsh = ({ text, whole }: Unit) => /^#!.*\bzsh/.test(text) || !!whole.file.path?.endsWith('.zsh');

const parsed = memoByText(text => ({ script: parseAsRun(text), live: text.replace(/^[ \t]*#.*/gm, '') }));

/** Runs a script, or a file that one sources. */
export function runUnit(shell: Shell, frame: Frame): Value {
  shell.flow.meter.parsed(frame.unit, shellParseWork(frame.unit.text));
  const { script, live } = parsed(frame.unit.text);
  // The parser reports its own limit on nesting among the errors.
  if (script.errors?.some(({ message }) => message.endsWith('nesting depth exceeded')))
    throw new OverLimit(TOO_COMPLEX, frame.unit.whole.file.path);
  shell.process.enter(frame.unit, live);
  return shell.inFrame(frame, () => {
    const [error] = script.errors ?? [];
    if (!error) return shell.run(script);
    if (isForZsh(frame.unit)) {
      shell.trace.couldNotRead(frame.unit.whole.file.path ?? frame.unit.text, 'it has syntax that only zsh knows');
      return UNKNOWN;
    }
    // The last word before the place where the parser gave up, or the word there.
    const words = [...frame.unit.text.matchAll(/\S+/g)];
    const { 0: word = '', index: pos = 0 } = words.findLast(({ index }) => index <= error.pos) ?? {};
    const at = shell.place({ pos, end: pos + word.length });
    shell.trace.doesNotParse(at, error.message);
    return UNKNOWN;
  });
}
