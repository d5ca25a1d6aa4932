import type { Hook } from '../../configuration/hook';
import { pathVariables } from '../../configuration/commands/launch';
import type { KnownFolders } from '../../configuration/commands/invocations';
import type { CommandHandler } from '../../spec/handlers';
import { own } from '../../spec/shape';
import { exitsIn, TooLong } from './flow';
import { Launcher } from './launcher';
import { Loader, type CodeFacts } from './loader';
import { wholeOf } from './place';
import type { Reading } from './reading';
import { Trace } from './trace';
import { literal, UNKNOWN, type Value } from './value';

const LONGEST_COMMAND = 10_000;

/** The words of a hook in exec form, where only the braced path variables are filled in. */
function execWords({ command, args = [] }: CommandHandler, variables: Record<string, string>): Value[] {
  return [command, ...args].map((text, index) => {
    const filled = text.replace(/\$\{(\w+)\}/g, (whole, name: string) => own(variables, name) ?? whole);
    return literal(filled, wholeOf({ text, arg: index > 0 ? index - 1 : undefined }));
  });
}

/** Traces all the code that a command hook runs. */
export function readHook(hook: Hook, handler: CommandHandler, places: KnownFolders, facts: CodeFacts): Reading {
  const trace = new Trace();
  const launcher = new Launcher(trace, new Loader(trace, facts, places.project, hook.source.plugin?.root));
  const variables = pathVariables(hook.source, places.project);
  const env = new Map(Object.entries({ ...variables, HOME: places.home }).map(([name, path]) => [name, literal(path)]));
  const whole = wholeOf({ text: handler.command });

  function run(): Value {
    if (handler.args) return launcher.start({ words: execWords(handler, variables), open: false, env, at: whole });
    if (handler.shell === 'powershell') trace.couldNotRead(handler.command, 'it is written for PowerShell');
    else if (handler.command.length > LONGEST_COMMAND) trace.couldNotRead(hook.source.path, 'a command is too long');
    else
      return launcher.run(
        { text: handler.command, language: 'sh', start: 'inline', whole },
        { words: [UNKNOWN], open: false, env },
      );
    return UNKNOWN;
  }

  try {
    for (const exit of exitsIn(run())) exit.final = true;
  } catch (error) {
    if (!(error instanceof TooLong || error instanceof RangeError)) throw error;
    const script = trace.reading.units.find(unit => unit.whole.file.path)?.whole.file.path;
    trace.couldNotRead(script ?? handler.command, error instanceof TooLong ? error.message : 'it is nested too deeply');
    // Where they would have led is not known.
    for (const exit of trace.reading.exits) exit.handled = true;
  }
  return trace.reading;
}
