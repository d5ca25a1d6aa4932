import { basename } from 'node:path';
import { EditRefused } from '../../core/configuration/edit/change';
import { isInside } from '../../core/paths';
import { all } from '../../core/wording';
import type { Bounds } from '../../node/files/bounds';
import { repairWrite } from '../../node/files/write';
import { withWriteLock } from '../../node/files/write-lock';
import type { Machine } from '../../node/machine';
import type { Planned, WritePlan } from '../../protocol/requests';
import type { Notice } from '../../protocol/sidebar-view';
import { projectTag } from '../project/projects';
import type { Server } from '../project/server';
import { reportError } from '../workbench/errors';
import { UndoHistory } from './undo-history';
import { MustSaveFirst, offerToSave, writeFiles, type AnyWrite } from './write-files';

type AnyPlan = Planned | (Omit<WritePlan, 'writes'> & { writes: AnyWrite[] });
export type Planner = (afterSaving: boolean) => AnyPlan | Promise<AnyPlan>;

/** Every feature changes files through this: one edit at a time, with one history. A refusal is a failed notice. */
export class Writer {
  private readonly history = new UndoHistory<{ writes: AnyWrite[]; bounds: Bounds }>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly machine: Machine,
  ) {}

  /**
   * `plan` is asked once earlier edits have ended, those of other processes too, and again if files had to be saved
   * first. `done` is what to say afterwards.
   */
  apply(plan: Planner, done: string): Promise<Notice> {
    const attempt = (afterSaving: boolean) =>
      withWriteLock(this.machine, async () => {
        const planned = await plan(afterSaving);
        if ('refused' in planned) throw new EditRefused(planned.refused);
        const { writes, repair, bounds, inEditor, outcome = done } = planned;
        const { undo, unsaved } = await writeFiles(repair ? [repairWrite(repair)] : writes, bounds, inEditor);
        const undoId = undo.length > 0 ? this.history.add({ writes: undo, bounds }) : undefined;
        return { text: withUnsaved(outcome, unsaved), undoId };
      });
    // No other process waits while the question is open.
    return this.inTurn(() =>
      attempt(false).catch(async (error: unknown) => {
        if (error instanceof MustSaveFirst && (await offerToSave(error))) return attempt(true);
        throw error;
      }),
    );
  }

  /** Takes back the edit with this id, or else the last one. */
  undo(id?: number): Promise<Notice> {
    return this.inTurn(async () => {
      const text = await this.history.undo(async ({ writes, bounds }) => {
        const { unsaved } = await withWriteLock(this.machine, () => writeFiles(writes, bounds));
        const names = writes.map(({ path }) => this.nameOf(path, bounds));
        return withUnsaved(`Undone: the change to ${all(names)}.`, unsaved);
      }, id);
      return { text: text ?? 'There is nothing to undo.' };
    });
  }

  /** The user and every project have a settings.json, and the last edit need not be in the one that is on screen. */
  private nameOf(path: string, { project }: Bounds): string {
    const owner = isInside(this.machine.configDir, path) ? 'User' : projectTag(project);
    return owner ? `${basename(path)} (${owner})` : basename(path);
  }

  private inTurn(work: () => Promise<Notice>): Promise<Notice> {
    const result = this.queue
      .then(work)
      .catch((error: unknown) => ({ text: reportError(error), failed: true }))
      .finally(() => this.tellServer());
    this.queue = result;
    return result;
  }

  /** Sooner than the file watcher would. A server that is down reads everything when it starts. */
  private async tellServer(): Promise<void> {
    if (this.server.isStarted) await this.server.request('hookwright/reread', {}).catch(() => undefined);
  }
}

const withUnsaved = (text: string, unsaved: string[]) =>
  unsaved.length > 0 ? `${text} The edit is in the editor: save ${all(unsaved)} for Claude Code to see it.` : text;
