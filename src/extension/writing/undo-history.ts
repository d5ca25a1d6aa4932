import { EditRefused } from '../../core/configuration/edit/change';

/** What can still be taken back. A step that is refused stays, but stands in the way only once. */
export class UndoHistory<Step> {
  private entries: { id: number; step: Step; wasRefused?: boolean }[] = [];
  private lastId = 0;

  add(step: Step): number {
    this.entries.unshift({ id: ++this.lastId, step });
    return this.lastId;
  }

  /** Takes back the step with this id, or else the newest. Undefined when there is none. Throws EditRefused. */
  async undo<Result>(takeBack: (step: Step) => Promise<Result>, id?: number): Promise<Result | undefined> {
    const candidates = this.entries.filter(entry => id === undefined || entry.id === id);
    let newestRefusal: EditRefused | undefined;
    for (const entry of candidates) {
      try {
        const result = await takeBack(entry.step);
        this.entries = this.entries.filter(other => other !== entry);
        return result;
      } catch (error) {
        if (!(error instanceof EditRefused)) throw error;
        newestRefusal ??= error;
        if (entry.wasRefused) continue;
        entry.wasRefused = true;
        const advice = entry === candidates.at(-1) ? '' : ' Undo again for the edit before that one.';
        throw new EditRefused(error.message + advice);
      }
    }
    if (newestRefusal) throw newestRefusal;
    return undefined;
  }
}
