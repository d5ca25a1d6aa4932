import type { Hook } from '../../configuration/hook';
import type { HookFile } from '../../configuration/hook-file';
import type { KnownFolders } from '../../configuration/commands/invocations';
import { scriptsOf } from '../../configuration/commands/scripts';
import type { CommandHandler } from '../../spec/handlers';
import { filesPassedOver } from './file-limits';
import type { CodeFacts } from './loader';
import { MOST_WORK_FOR_A_CHECK } from './meter';
import { passedOver, type MeteredReading } from './read-hook';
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
