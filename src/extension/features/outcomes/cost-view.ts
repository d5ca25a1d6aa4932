import * as vscode from 'vscode';
import type { Configuration } from '../../../core/configuration/configuration';
import { hookName, inBackground } from '../../../core/configuration/hook';
import { isMeasurable } from '../../../core/history/cost/measurement';
import { waitFinder } from '../../../core/history/cost/wait';
import { safeText } from '../../../core/history/outcomes/outcome';
import { placesOn } from '../../../node/machine';
import { tryRegex } from '../../../node/regex';
import type { CostRequest, ProjectCost, SampleTimes, ToCostView } from '../../../protocol/cost-view';
import { openFolders, projectTag } from '../../project/projects';
import { changedScript, scriptStates, type ScriptStates } from '../../running/snapshot';
import type { Services } from '../../services';
import type { Feed } from './feed';
import { measureHooks } from './measure';

interface Project {
  configuration: Configuration;
  findWaits: ReturnType<typeof waitFinder>;
  /** By hook id, which an edit of the hook changes. */
  measured: Map<string, SampleTimes & { scripts: ScriptStates }>;
}

/** What By hook adds to the recorded figures: today's hooks, their measurements and the waits. Kept in memory only. */
export class CostView {
  private readonly projects = new Map<string, Project>();
  /** Absent while the page shows something else. */
  private view?: vscode.WebviewView;
  private measuring = false;

  constructor(
    private readonly services: Services,
    private readonly feed: Feed,
  ) {
    services.context.subscriptions.push(
      feed.onDidChange(() => this.post()),
      services.projects.onDidChange(() => this.refresh()),
    );
  }

  async receive(request: CostRequest, view?: vscode.WebviewView): Promise<void> {
    if (request.kind === 'measure') return this.measure(request.project, request.hookIds);
    this.view = request.kind === 'show' ? view : undefined;
    await this.refresh();
  }

  async refresh(): Promise<void> {
    if (!this.view?.visible) return;
    const { projects, machine } = this.services;
    for (const project of openFolders()) {
      const configuration = await projects.configuration(project);
      const findWaits = waitFinder(configuration, placesOn(machine, project, ''), tryRegex);
      const measured = this.projects.get(project)?.measured ?? (new Map() as Project['measured']);
      for (const [id, { scripts }] of measured) if (changedScript(scripts)) measured.delete(id);
      this.projects.set(project, { configuration, findWaits, measured });
    }
    this.post();
  }

  private async measure(folder: string, hookIds: string[]): Promise<void> {
    const project = this.projects.get(folder);
    const hooks = project?.configuration.hooks.filter(hook => hookIds.includes(hook.id) && isMeasurable(hook));
    if (!project || !hooks?.length || this.measuring) return;
    this.measuring = true;
    this.post();
    try {
      const states = await Promise.all(hooks.map(hook => scriptStates(this.services.server, folder, [hook])));
      for (const times of await measureHooks(this.services, project.configuration, hooks)) {
        const scripts = states[hooks.findIndex(({ id }) => id === times.id)];
        if (scripts) project.measured.set(times.id, { ...times, scripts });
      }
    } finally {
      this.measuring = false;
      await this.refresh();
    }
  }

  private costOf(project: string, { configuration, findWaits, measured }: Project): ProjectCost {
    const { waits, shares } = findWaits({
      calls: this.feed.callsOf(project),
      runs: this.feed.outcomesOf(project),
      measured,
    });
    return {
      project,
      tag: projectTag(project),
      waits,
      hooks: configuration.hooks
        .filter(({ dropped }) => !dropped)
        .map(hook => ({
          id: hook.id,
          name: safeText(hookName(hook)),
          event: hook.event,
          measurable: isMeasurable(hook),
          background: inBackground(hook),
          measured: measured.get(hook.id),
          share: shares.get(hook.id),
        })),
    };
  }

  private post(): void {
    if (!this.view?.visible) return;
    const projects = openFolders().flatMap(folder => {
      const project = this.projects.get(folder);
      return project ? this.costOf(folder, project) : [];
    });
    void this.view.webview.postMessage({ type: 'cost', projects, measuring: this.measuring } satisfies ToCostView);
  }
}
