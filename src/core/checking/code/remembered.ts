import type { Hook } from '../../configuration/hook';
import { memoStore } from '../../memo';
import type { KnownFolders } from '../../configuration/commands/invocations';
import type { CommandHandler } from '../../spec/handlers';
import type { CodeFacts } from './loader';
import { readHook } from './read-hook';
import type { Reading } from './reading';

interface Remembered {
  reading?: Reading;
  /** Each tells whether a fact on which the reading rests still holds. */
  checks: ((facts: CodeFacts) => boolean)[];
}

const remembered = memoStore<Remembered>();

/** As `readHook`. A keystroke in a settings file checks all its hooks, so their scripts are traced only when they change. */
export function readingOf(hook: Hook, handler: CommandHandler, places: KnownFolders, facts: CodeFacts): Reading {
  const key = [places.project, places.home, hook.source.plugin?.root, hook.id].join('\0');
  const known = remembered(key, () => ({ checks: [] }));
  if (known.reading && known.checks.every(holds => holds(facts))) return known.reading;

  known.checks = [];
  const noting =
    <T>(ask: (facts: CodeFacts, path: string) => T) =>
    (path: string) => {
      const answer = ask(facts, path);
      known.checks.push(later => ask(later, path) === answer);
      return answer;
    };
  return (known.reading = readHook(hook, handler, places, {
    kindOf: noting((facts, path) => facts.kindOf(path)),
    read: noting((facts, path) => facts.read(path)),
    parser: language => facts.parser(language),
  }));
}
