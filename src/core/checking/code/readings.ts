import { LONGEST_COMMAND, scriptsOf, type KnownFolders } from '../../configuration/commands/invocations';
import { shellParseWork } from '../../configuration/commands/parse-work';
import type { Hook } from '../../configuration/hook';
import type { HookFile } from '../../configuration/hook-file';
import { distinctBy } from '../../group-by';
import { maskSecrets } from '../../secrets';
import type { CommandHandler } from '../../spec/handlers';
import { isObject } from '../../spec/shape';
import type { CodeFacts } from './loader';
import { MOST_WORK_FOR_A_CHECK } from './meter';
import { passedOver, type MeteredReading } from './read-hook';
import type { Unread } from './reading';
import { readingOf } from './remembered';

/** The readings of a project's command hooks, as far as the limits on one check allow. */
export class Readings {
  /** The files that are not checked at all, each with the reason. */
  readonly passedOver: ReadonlyMap<HookFile, string>;
  private readonly byHook = new Map<Hook, MeteredReading>();
  private readonly parsed = new Set<string>();
  private work = 0;

  constructor(
    files: readonly HookFile[],
    readonly places: KnownFolders,
    private readonly facts: CodeFacts,
  ) {
    this.passedOver = filesPassedOver(files);
    const hooks = files.flatMap(file => (this.passedOver.has(file) ? [] : file.sites.map(({ hook }) => hook)));
    for (const hook of inReadingOrder(hooks, places)) if (hook.handler?.type === 'command') this.of(hook, hook.handler);
  }

  /** For a command hook in one of the project's files. */
  find(hook: Hook): MeteredReading | undefined {
    return this.byHook.get(hook);
  }

  /** Also for a hook that is in no file yet, such as a draft, or one as a fix would leave it. */
  of(hook: Hook, handler: CommandHandler): MeteredReading {
    const reading = this.byHook.get(hook) ?? this.read(hook, handler);
    this.byHook.set(hook, reading);
    return reading;
  }

  private read(hook: Hook, handler: CommandHandler): MeteredReading {
    if (this.work > MOST_WORK_FOR_A_CHECK) return passedOver(hook, this.places);
    // A reading from the cache counts in full, so the editor and the command line stop at the same hook.
    const reading = readingOf(hook, handler, this.places, this.facts);
    this.work += reading.meter.tracing;
    for (const [text, work] of reading.meter.parsing) {
      if (!this.parsed.has(text)) this.work += work;
      this.parsed.add(text);
    }
    return reading;
  }
}

/** Files that can be edited come first. Then each script has one turn before any has a second. */
function inReadingOrder(hooks: readonly Hook[], places: KnownFolders): Hook[] {
  const turns = new Map<string, number>();
  const queue = hooks.map(hook => {
    const script = scriptsOf(hook, places)[0]?.path ?? hook.id;
    const turn = turns.get(script) ?? 0;
    turns.set(script, turn + 1);
    return { hook, turn, readOnly: Number(!!hook.source.readOnly) };
  });
  return queue.sort((a, b) => a.readOnly - b.readOnly || a.turn - b.turn).map(({ hook }) => hook);
}

// In the units of `meter`, for the rules that look at a hook file itself.
const MOST_WORK = 8_000_000;
const WORK_FOR = { hook: 500, problem: 100, patternCharacter: 20, commandCharacter: 5 };
const LONGEST_PATTERN = 10_000;

/** The texts that rules take apart, with a finding for each part. */
function patternsOf({ matcher, written }: Hook): string[] {
  const headers = isObject(written.headers) ? Object.values(written.headers) : [];
  return [matcher, written.if, ...headers].filter(text => typeof text === 'string');
}

function commandWork({ written: { command, args } }: Hook): number {
  const words: unknown[] = Array.isArray(args) ? args : [];
  const texts = [command, ...words].filter(text => typeof text === 'string');
  const parsed = texts.filter(text => text.length <= LONGEST_COMMAND);
  return parsed.reduce((sum, text) => sum + shellParseWork(text).work + text.length * WORK_FOR.commandCharacter, 0);
}

/** The hook files that one check leaves out, each with the reason. Those that can be edited have the first claim. */
function filesPassedOver(files: readonly HookFile[]): Map<HookFile, string> {
  const passedOver = new Map<HookFile, string>();
  let left = MOST_WORK;
  for (const file of files.toSorted((a, b) => Number(!!a.source.readOnly) - Number(!!b.source.readOnly))) {
    const hooks = file.sites.map(({ hook }) => hook);
    const ofEmptyGroups = file.blocks.flatMap(({ groups }) =>
      groups.flatMap(({ handlers, matcher = '' }) => (handlers.length === 0 ? matcher : [])),
    );
    const patterns = [...hooks.flatMap(patternsOf), ...ofEmptyGroups];
    let work = (file.root ? file.root.end - file.root.start : 0) + file.problems.length * WORK_FOR.problem;
    for (const pattern of patterns) work += pattern.length * WORK_FOR.patternCharacter;
    for (const hook of hooks) if (work <= left) work += WORK_FOR.hook + commandWork(hook);

    if (patterns.some(pattern => pattern.length > LONGEST_PATTERN))
      passedOver.set(file, 'a matcher, an "if" or a header in it is over 10,000 characters long');
    else if (work > left) passedOver.set(file, 'the project has more hooks than one check reads');
    else left -= work;
  }
  return passedOver;
}

/** The code that the hooks of these files run, and that the rules could not look into. */
export function unreadScripts(files: readonly HookFile[], readings: Readings): Unread[] {
  const all = files.flatMap(file => {
    const why = readings.passedOver.get(file);
    return why
      ? { script: file.source.path, why }
      : file.sites.flatMap(({ hook }) => readings.find(hook)?.unread ?? []);
  });
  const distinct = (list: Unread[]) => distinctBy(list, ({ script }) => script);
  return distinct(distinct(all).map(unread => ({ ...unread, script: maskSecrets(unread.script) })));
}
