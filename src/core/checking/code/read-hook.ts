import { LONGEST_COMMAND, scriptsOf, type KnownFolders } from '../../configuration/commands/invocations';
import { pathVariables } from '../../configuration/commands/launch';
import type { Hook } from '../../configuration/hook';
import type { CommandHandler } from '../../spec/handlers';
import { own } from '../../spec/shape';
import { exitsIn, TooLong } from './flow';
import { Launcher } from './launcher';
import { Loader, type CodeFacts } from './loader';
import { OverLimit, type Meter } from './meter';
import { wholeOf } from './place';
import type { Reading } from './reading';
import { Trace } from './trace';
import { literal, UNKNOWN, type Value } from './value';

export interface MeteredReading extends Reading {
  meter: Meter;
  /** Why it ends early, where that is a limit which no ordinary code reaches. */
  overLimit?: string;
}

/** Stands for the reading of a hook for which the check has no work left. */
export function passedOver(hook: Hook, places: KnownFolders): MeteredReading {
  const trace = new Trace();
  const overLimit = 'the project has more hook code than one check reads';
  const scripts = scriptsOf(hook, places).map(({ path }) => path);
  for (const script of scripts.length > 0 ? scripts : [hook.source.path]) trace.couldNotRead(script, overLimit);
  return { ...trace.reading, meter: trace.flow.meter, overLimit };
}

/** The words of a hook in exec form, where only the braced path variables are filled in. */
function execWords({ command, args = [] }: CommandHandler, variables: Record<string, string>): Value[] {
  return [command, ...args].map((text, index) => {
    const filled = text.replace(/\$\{(\w+)\}/g, (whole, name: string) => own(variables, name) ?? whole);
    return literal(filled, wholeOf({ text, arg: index > 0 ? index - 1 : undefined }));
  });
}

/** Some rules hold each of these against each other one. */
function pairingWork({ prints, exits, possibleExits, reads, earlyEnds, outsideValues }: Reading): number {
  const lists = [prints, exits, possibleExits, reads, earlyEnds, outsideValues];
  return lists.reduce((sum, { length }) => sum + length, 0) ** 2 / 100;
}

/** The limit that ended a trace. Undefined for an error that nothing expected. */
function limitBehind(error: unknown): string | undefined {
  if (error instanceof TooLong || error instanceof OverLimit) return error.message;
  return error instanceof RangeError ? 'it is nested too deeply' : undefined;
}

/** Traces all the code that a command hook runs. */
export function readHook(hook: Hook, handler: CommandHandler, places: KnownFolders, facts: CodeFacts): MeteredReading {
  const trace = new Trace();
  const { meter } = trace.flow;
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

  let overLimit: string | undefined;
  try {
    for (const exit of exitsIn(run())) exit.final = true;
  } catch (error) {
    const limit = limitBehind(error);
    if (!limit) {
      trace.reading.failed = true;
      facts.logError?.(error);
    }
    const first = trace.reading.units.find(unit => unit.whole.file.path)?.whole.file.path;
    const script = error instanceof OverLimit ? error.script : undefined;
    trace.couldNotRead(script ?? first ?? handler.command, limit ?? 'Hookwright could not analyse it');
    // Where they would have led is not known.
    for (const exit of trace.reading.exits) exit.handled = true;
    if (!(error instanceof TooLong)) overLimit = limit;
  }
  meter.tracing += pairingWork(trace.reading);
  return { ...trace.reading, meter, overLimit };
}
