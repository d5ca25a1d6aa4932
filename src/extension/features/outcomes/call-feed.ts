import * as vscode from 'vscode';
import type { Hook } from '../../../core/configuration/hook';
import { follow, trailOf, type HookTrail } from '../../../core/configuration/identity';
import { diagnose, modsOverCalls, type Diagnosis } from '../../../core/history/calls/diagnosis';
import { callExplainer, type ExplainedCall } from '../../../core/history/calls/explain';
import type { Today } from '../../../core/history/calls/select';
import { modNotes } from '../../../core/running/dry-run/mods';
import { otherStartFolders, readOtherStarts, todayOf } from '../../../node/transcripts/today';
import { openFolders } from '../../project/projects';
import { unsavedText } from '../../project/unsaved';
import type { Services } from '../../services';
import type { Feed } from './feed';

/** The calls of the open folders, held against their settings, and the one hook that is being followed. */
export class CallFeed {
  private readonly settings = new Map<string, { today: Today; explain: ReturnType<typeof callExplainer> }>();
  private followed?: { project: string; trail: HookTrail };

  constructor(
    private readonly services: Services,
    private readonly feed: Feed,
  ) {}

  /** False again when a session starts in a folder whose settings have not been read. */
  get hasSettings(): boolean {
    return openFolders().every(project => {
      const read = this.settings.get(project)?.today.otherStarts;
      return read && this.otherStartFolders(project).every(folder => read.has(folder));
    });
  }

  get modNotes(): string[] {
    const read = openFolders().flatMap(project => this.settings.get(project) ?? []);
    return modNotes(read.flatMap(({ today }) => modsOverCalls(today)));
  }

  async readSettings(): Promise<void> {
    const { projects, machine } = this.services;
    for (const project of openFolders()) {
      const configuration = await projects.configuration(project);
      const files = new Set(configuration.hooks.map(({ source }) => source.path));
      const unsaved = [...files].filter(path => unsavedText(path) !== undefined);
      const starts = await readOtherStarts(this.otherStartFolders(project), folder => projects.configuration(folder));
      const today = todayOf(configuration, machine.home, starts, unsaved);
      this.settings.set(project, { today, explain: callExplainer(today) });
    }
  }

  /** Newest first. A call of which nothing has changed is the same object. */
  callsOf(project: string): ExplainedCall[] {
    const calls = this.feed.callsOf(project);
    return (
      this.settings.get(project)?.explain(calls, this.feed.outcomesOf(project)) ??
      calls.map(call => ({ call, hooks: [] }))
    );
  }

  follow(project: string, hookId: string | undefined): void {
    const hooks = this.settings.get(project)?.today.configuration.hooks ?? [];
    const hook = hooks.find(({ id }) => id === hookId);
    this.followed = hook && { project, trail: trailOf(hook, hooks) };
    if (!hook) void vscode.window.showInformationMessage('This hook was changed or removed in its file.');
  }

  unfollow(): void {
    this.followed = undefined;
  }

  /** The followed hook as it stands in its file, which may have been edited. */
  diagnosis(): (Diagnosis & { project: string; hook: Hook }) | undefined {
    const { followed } = this;
    const today = followed && this.settings.get(followed.project)?.today;
    const hook = today && follow(followed.trail, today.configuration.hooks);
    if (!hook || !openFolders().includes(followed.project)) return undefined;
    const { project } = followed;
    followed.trail = trailOf(hook, today.configuration.hooks);
    const runs = this.feed.outcomesOf(project).filter(({ hookId }) => hookId === hook.id).length;
    return { ...diagnose(hook, this.callsOf(project), today, runs), project, hook };
  }

  private otherStartFolders(project: string): string[] {
    return otherStartFolders(project, this.feed.callsOf(project));
  }
}
