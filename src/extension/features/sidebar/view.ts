import * as vscode from 'vscode';
import { isInside } from '../../../core/paths';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import type {
  Draft,
  FormRequest,
  FromSidebarView,
  GuardrailIntent,
  GuardrailRequest,
  HookRow,
  Intent,
  KeptForm,
  Notice,
  Overview,
  ToSidebarView,
} from '../../../protocol/sidebar-view';
import { openFolders, projectName, requireFolder } from '../../project/projects';
import type { Services } from '../../services';
import { execute, logFailures } from '../../workbench/commands';
import { pickOne } from '../../workbench/questions';
import { reveal } from '../../workbench/reveal';
import { loadPage } from '../../workbench/webview-page';
import { showNotice } from '../../writing/show-notice';
import type { Planner } from '../../writing/writer';
import { describeDone, settled } from './edit-messages';
import { newScript } from './new-script';

const CHOSEN_PROJECT = 'sidebar.project';

/** The argument of Add a Guardrail. */
export type NewGuardrail = Pick<GuardrailRequest, 'draft'> & { project?: string };

/** The Hooks sidebar: it shows the server's analysis, and carries the person's intents back. */
export class HooksView implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private overview?: Overview;
  private chosen?: string;
  /** Waits for the page to be ready. */
  private pendingForm?: FormRequest;
  private ready = false;
  private readonly underWay = new Set<string>();

  constructor(private readonly services: Services) {
    this.chosen = services.context.workspaceState.get(CHOSEN_PROJECT);
  }

  resolveWebviewView(view: vscode.WebviewView, { state }: vscode.WebviewViewResolveContext): void {
    const { context, projects, results } = this.services;
    this.view = view;
    this.chosen = (state as KeptForm | undefined)?.project ?? this.chosen;
    const refresh = logFailures(() => view.visible && this.refresh());
    const listeners = vscode.Disposable.from(
      projects.onDidChange(({ project }) => project === this.project && refresh()),
      results.onDidChange(() => this.overview && this.show(this.overview)),
      view.onDidChangeVisibility(refresh),
      loadPage(view.webview, context.extensionUri, 'sidebar', (message: FromSidebarView) => this.receive(message)),
    );
    view.onDidDispose(() => {
      listeners.dispose();
      [this.view, this.ready] = [undefined, false];
    });
  }

  row(id: string | undefined): HookRow | undefined {
    return this.overview?.rows.find(row => row.id === id);
  }

  async openForm(request: FormRequest): Promise<void> {
    await vscode.commands.executeCommand('hookwright.hooks.focus');
    if (this.ready) this.post({ type: 'openForm', request });
    else this.pendingForm = request;
  }

  async addGuardrail({ project, draft }: NewGuardrail = {}): Promise<void> {
    if (requireFolder('Open a folder first: a guardrail belongs to a project.'))
      await this.openForm({ project, guardrail: { draft } });
  }

  /** A second press before the first has shown would only be refused as stale, so it is dropped. */
  async edit(intent: Intent, seen = this.overview?.versions ?? {}): Promise<void> {
    const request = JSON.stringify([intent, seen]);
    if (this.underWay.has(request)) return;
    this.underWay.add(request);
    await this.carryOut(intent, seen).finally(() => this.underWay.delete(request));
  }

  private async carryOut(asked: Intent, seen: Overview['versions']): Promise<void> {
    const { project, services } = this;
    const row = 'id' in asked ? this.row(asked.id) : undefined;
    const isPersonal = !!row && (row.scope === 'local' || isInside(services.machine.configDir, row.file));
    const intent = row ? await settled(asked, row, isPersonal) : asked;
    if (!intent) return;
    // Saving may format a file, which is no change that the person has missed.
    const plan: Planner = afterSaving =>
      afterSaving
        ? services.projects.planEdit(project, intent)
        : services.server.request('hookwright/planEdit', { project, intent, seen });
    await this.apply(plan, describeDone(intent, row, this.overview?.destinations), intent);
  }

  /** Runs one of the commands that take a hook. */
  runCommand(command: string, id: string): unknown {
    const row = this.row(id);
    return row && this.run(command, { event: row.event, file: row.file, hookId: row.id });
  }

  async toggleAll(): Promise<void> {
    const { disabledBy, destinations } = await this.refresh();
    if (disabledBy) return this.edit({ kind: 'disableAll', file: disabledBy.file, on: false });
    const reach = {
      local: 'For you, in this project',
      user: 'For you, in every project',
      project: 'For everyone, once committed',
    };
    const items = Object.entries(reach).flatMap(([scope, label]) =>
      destinations
        .filter(destination => destination.scope === scope)
        .map(({ file, repository }) => ({
          label: repository ? 'For you, in the whole repository' : label,
          description: file,
        })),
    );
    const picked = await pickOne(items, {
      placeHolder: 'Switch off all hooks, guards included',
    });
    if (picked) await this.edit({ kind: 'disableAll', file: picked.description, on: true });
  }

  async receive(message: FromSidebarView): Promise<unknown> {
    const { server, writer } = this.services;
    switch (message.type) {
      case 'ready':
        await this.refresh();
        this.ready = true;
        if (this.pendingForm) this.post({ type: 'openForm', request: this.pendingForm });
        return (this.pendingForm = undefined);
      case 'pickProject':
        this.chosen = message.path;
        await this.services.context.workspaceState.update(CHOSEN_PROJECT, message.path);
        return this.refresh();
      case 'edit':
        return this.edit(message.intent, message.seen);
      case 'undo':
        return this.finish(await (await writer()).undo(message.id));
      case 'addRecipe':
        return vscode.commands.executeCommand('hookwright.addRecipe', this.project);
      case 'addGuardrail':
        return this.addGuardrail();
      case 'editGuardrail': {
        const [{ project, services }, { intent }] = [this, message];
        return this.apply(async () => (await import('./guardrails')).planEdit(services, project, intent), '', intent);
      }
      case 'previewGuardrail': {
        const { preview } = await import('./guardrails');
        const overview = this.overview ?? (await this.refresh());
        return this.post({ type: 'rulePreview', preview: await preview(this.services, overview, message) });
      }
      case 'fix':
        return this.apply(() => server.request('hookwright/planFix', message), 'Fixed.');
      case 'repair':
        return this.apply(() => server.request('hookwright/planRepair', message), 'Fixed.');
      case 'preview':
        return this.post({ type: 'preview', draft: message.draft, preview: await this.preview(message.draft) });
      case 'run':
        return this.runCommand('runHook', message.id);
      case 'runEvent':
        return this.run('runEvent', { event: message.event });
      case 'runDraft': {
        const { hook } = await this.preview(message.draft);
        return hook && this.run('runHook', { ...hookTarget(hook), draft: { hook, replaces: message.replaces } });
      }
      case 'newScript': {
        const made = await newScript(this.services, message.draft, this.project);
        this.view?.show();
        return made && ('command' in made ? this.post({ type: 'script', start: made }) : this.finish(made));
      }
      case 'open':
        return reveal(message.file, message.line);
    }
  }

  private get project(): string {
    const folders = openFolders();
    return folders.find(folder => folder === this.chosen) ?? folders[0] ?? this.services.machine.home;
  }

  private preview(draft: Draft) {
    return this.services.server.request('hookwright/preview', { project: this.project, draft });
  }

  private run(command: string, target: RunTarget): unknown {
    return execute(command, { ...target, project: this.project });
  }

  private async apply(plan: Planner, done: string, intent?: Intent | GuardrailIntent): Promise<void> {
    await this.finish(await (await this.services.writer()).apply(plan, done), intent);
  }

  private async finish(notice: Notice, intent?: Intent | GuardrailIntent): Promise<void> {
    if (!this.view?.visible) void showNotice(this.services, notice);
    // A form that is saving waits for this, even if the server is down, and closes on a list that has the hook.
    await this.refresh().finally(() => this.post({ type: 'done', intent, notice }));
  }

  private async refresh(): Promise<Overview> {
    return this.show(await this.services.server.request('hookwright/overview', { project: this.project }));
  }

  private show(overview: Overview): Overview {
    this.overview = overview;
    const results = this.services.results.of(
      overview.rows.map(({ id, event, file }) => ({ id, event, source: { path: file } })),
    );
    this.post({
      type: 'overview',
      overview,
      results,
      projects: openFolders().map(path => ({ path, name: projectName(path) })),
    });
    return overview;
  }

  private post(message: ToSidebarView): void {
    void this.view?.webview.postMessage(message);
  }
}
