import type { RunProblem } from '../../protocol/run-view';
import { whatChanged, type Snapshot } from './snapshot';

/** What the tracker needs of the editor, which it does not import. */
export interface RunContext {
  snapshot(): Snapshot;
  isTrusted(): boolean;
  problemOf(error: unknown): RunProblem;
  onChange(): void;
}

export type Activity = 'run' | 'confirm' | 'askModel';

/** The state of a view's runs: what is under way, the last result and whether it is stale, or why there is none. */
export class RunTracker<Result extends { snapshot: Snapshot }> {
  last?: Result;
  private current?: { activity: Activity; stop: AbortController };
  private failure?: { problem: RunProblem; snapshot: Snapshot };

  constructor(private readonly context: RunContext) {}

  /** Cancelled work counts until it has ended. */
  get activity(): Activity | undefined {
    return this.current?.activity;
  }

  /** Why the last result may not hold any more. */
  get stale(): string | undefined {
    return this.last && whatChanged(this.last.snapshot, this.context.snapshot());
  }

  /** A problem is shown for as long as its cause may still be there. */
  get problem(): RunProblem | undefined {
    if (!this.failure) return undefined;
    const { problem, snapshot } = this.failure;
    const isOver = problem.untrusted ? this.context.isTrusted() : whatChanged(snapshot, this.context.snapshot());
    return isOver ? undefined : problem;
  }

  fail(problem: RunProblem): void {
    this.failure = { problem, snapshot: this.context.snapshot() };
  }

  cancel(): void {
    this.current?.stop.abort();
  }

  /** Makes the work's result the last one. A failure drops the result before, unless `keepLast`. */
  run(work: (signal: AbortSignal) => Promise<Result>, { keepLast = false } = {}): Promise<void> {
    this.failure = undefined;
    return this.track('run', async (signal, isCurrent) => {
      try {
        const result = await work(signal);
        if (isCurrent()) this.last = result;
      } catch (error) {
        if (!isCurrent()) return;
        if (!keepLast) this.last = undefined;
        this.fail(this.context.problemOf(error));
      }
    });
  }

  /** Does the work in the place of any that is under way. `isCurrent` turns false when it is replaced in its turn. */
  async track(
    activity: Activity,
    work: (signal: AbortSignal, isCurrent: () => boolean) => Promise<void>,
  ): Promise<void> {
    this.cancel();
    const started = (this.current = { activity, stop: new AbortController() });
    const isCurrent = () => this.current === started;
    try {
      const working = work(started.stop.signal, isCurrent);
      this.context.onChange();
      await working;
    } finally {
      if (isCurrent()) this.current = undefined;
      this.context.onChange();
    }
  }
}
