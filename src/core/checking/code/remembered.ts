import { scriptsOf, type KnownFolders } from '../../configuration/commands/invocations';
import type { Hook } from '../../configuration/hook';
import { isRooted } from '../../paths';
import type { CommandHandler } from '../../spec/handlers';
import type { CodeFacts } from './loader';
import { MOST_WORK_FOR_A_CHECK } from './meter';
import { readHook, type MeteredReading } from './read-hook';

interface Remembered {
  reading: MeteredReading;
  /** Each tells whether a fact on which the reading rests still holds. */
  checks: ((facts: CodeFacts) => boolean)[];
}

const remembered = new Map<string, Remembered>();
/** The work in them stands for the memory that they take. */
let rememberedWork = 0;

/** As `readHook`. A keystroke in a settings file checks all its hooks, so their scripts are traced only when they change. */
export function readingOf(hook: Hook, handler: CommandHandler, places: KnownFolders, facts: CodeFacts): MeteredReading {
  const key = [places.project, places.home, hook.source.plugin?.root, hook.id].join('\0');
  const known = remembered.get(key);
  if (known?.checks.every(holds => holds(facts))) return known.reading;

  const checks: Remembered['checks'] = [];
  const noting =
    <T>(ask: (facts: CodeFacts, path: string) => T) =>
    (path: string) => {
      const answer = ask(facts, path);
      checks.push(later => ask(later, path) === answer);
      return answer;
    };
  const reading = readHook(hook, handler, places, {
    kindOf: noting((facts, path) => facts.kindOf(path)),
    read: noting((facts, path) => facts.read(path)),
    parser: language => facts.parser(language),
    logError: error => facts.logError?.(error),
  });
  rememberedWork += reading.meter.tracing;
  if (rememberedWork > 2 * MOST_WORK_FOR_A_CHECK) {
    remembered.clear();
    rememberedWork = reading.meter.tracing;
  }
  remembered.set(key, { reading, checks });
  return reading;
}

/** The scripts that a hook runs and the files that those load, whether or not they exist or could be read. */
export function codeFilesOf(hook: Hook, places: KnownFolders, facts: CodeFacts): string[] {
  if (hook.handler?.type !== 'command') return [];
  const { units, missing, unread } = readingOf(hook, hook.handler, places, facts);
  const paths = [
    ...scriptsOf(hook, places).map(({ path }) => path),
    ...units.flatMap(({ whole }) => whole.file.path ?? []),
    ...missing.map(({ file }) => file),
    ...unread.map(({ script }) => script).filter(script => isRooted(script) && script !== hook.source.path),
  ];
  return [...new Set(paths)];
}
