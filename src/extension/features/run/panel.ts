import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { jsonObjectIn } from '../../../core/running/dry-run/read-output';
import { eventNamed } from '../../../core/spec/events';
import { pathOfUri, statsOf } from '../../../node/files/paths';
import type { RunTarget } from '../../../protocol/requests';
import type { FromRunView } from '../../../protocol/run-view';
import { chooseProject } from '../../project/projects';
import { configurationFor, HookSelection } from '../../running/hook-selection';
import { SessionPanel } from '../../running/session-panel';
import type { Services } from '../../services';
import { execute, logFailures } from '../../workbench/commands';
import { reveal } from '../../workbench/reveal';
import { InputTabs } from './input-tabs';
import { pickHook } from './pickers';
import { RunSession } from './session';
import { asOpened, TraceDisplay } from './trace-display';

/** The run view beside the editor. There is one, and it shows the latest hook or event that was asked for. */
export class RunPanel extends SessionPanel<RunSession, FromRunView> {
  private readonly tabs: InputTabs;
  private readonly display = new TraceDisplay();
  /** By event, the session whose input its JSON tab shows. It may have left the view. */
  private readonly owners = new Map<string, RunSession>();

  constructor(services: Services) {
    super(services, { name: 'run', column: vscode.ViewColumn.Beside });
    const inputOf = (event: string) => this.owners.get(event)?.input;
    this.tabs = new InputTabs(services.context, {
      onEdit: (event, text) => inputOf(event)?.setJson(text),
      onClose: event => inputOf(event)?.dropBadJson(),
    });
    services.context.subscriptions.push(
      this.display,
      // An event without changes tells that a document has become unsaved, or has stopped being so.
      vscode.workspace.onDidChangeTextDocument(({ contentChanges }) => contentChanges.length === 0 && this.post()),
    );
  }

  /** `json` is the text to start with. Without it, what was typed for this same hook and never run is kept. */
  async open(target: RunTarget & { project: string }, json?: string): Promise<void> {
    const { project, hookId } = target;
    const { configuration, draft } = await configurationFor(this.services.projects, project, target);
    const hook = configuration.hooks.find(({ id }) => id === hookId);
    const event = eventNamed(target.event);
    if (!event || (hookId && !hook)) {
      const why = event
        ? 'That hook has changed. Run it again from its new place.'
        : `"${target.event}" is not an event.`;
      void vscode.window.showWarningMessage(hook?.dropped ?? why);
      return;
    }

    // The session before remembers its input first, which the new one may recall.
    const owner = this.owners.get(event.name);
    if (json === undefined) void owner?.remember();
    const selection = new HookSelection(this.services, { ...target, draft }, configuration, hook);
    const session = new RunSession(this.services, event, selection, () => this.post());
    const isOurs = !target.input && owner?.selection.isSameAs(selection);
    const typed = json ?? (isOurs ? this.tabs.unusedText(event.name) : undefined);
    if (typed === undefined && !(await this.mayReplaceJson(session))) return;
    this.replaceSession(session);
    this.owners.set(event.name, session);
    if (typed === undefined) void this.mirror(session);
    else session.input.setJson(typed);
    if (!session.input.badJson) this.tabs.markUsed(event.name);
    this.show(`Run ${event.name}`);
    await session.start();
  }

  async runAgain(): Promise<void> {
    const { session, tabs } = this;
    const tab = tabs.active;
    if (tab && tab.event !== session?.event.name) return this.openOn(tab.event, tab.text);
    if (!session) return vscode.commands.executeCommand('hookwright.runHook');
    if (tab && tabs.unusedText(tab.event) !== undefined) session.input.setJson(tab.text);
    this.panel?.reveal(undefined, true);
    await this.receive({ type: 'run' }, session);
  }

  /** Valid JSON is remembered for the hook that it was typed for. Any other text would be lost. */
  private async mayReplaceJson({ event, shownInput }: RunSession): Promise<boolean> {
    const [owner, unused] = [this.owners.get(event.name), this.tabs.unusedText(event.name)];
    if (!unused?.trim() || (owner && !owner.input.badJson)) return true;
    if (isDeepStrictEqual(jsonObjectIn(unused), shownInput)) return true;
    const detail = `What you typed in its tab${owner ? ` for ${owner.selection.label}` : ''} has not been run.`;
    return !!(await vscode.window.showWarningMessage(
      `Replace the ${event.name} input?`,
      { modal: true, detail },
      'Replace',
    ));
  }

  /** For a JSON tab that has outlived its run. */
  private async openOn(event: string, json: string): Promise<void> {
    const project = await chooseProject(this.services.machine);
    if (!project) return;
    const configuration = await this.services.projects.reload(project);
    const target = await pickHook(configuration, event);
    if (target) await this.open({ ...target, project }, json);
  }

  private mirror(session: RunSession): Promise<void> {
    return this.tabs.update(session.event.name, session.shownInput);
  }

  /** A column in which a file does not cover the run view. */
  private get otherColumn(): vscode.ViewColumn {
    return this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }

  /** The same for what a trace opens, which does not cover the probe or the input either. */
  private get traceColumn(): vscode.ViewColumn {
    const { otherColumn } = this;
    const tab = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === otherColumn)?.activeTab;
    const isFile = tab?.input instanceof vscode.TabInputText || tab?.input instanceof vscode.TabInputTextDiff;
    return !tab || (isFile && !this.tabs.isInput(tab))
      ? otherColumn
      : Math.max(otherColumn, this.panel?.viewColumn ?? 0) + 1;
  }

  private readonly showTrace = logFailures(() =>
    this.display.show(this.session?.traced, () => {
      const { traceColumn } = this;
      // What the person is typing must not land in the script.
      const isInUse = vscode.window.tabGroups.activeTabGroup.viewColumn === traceColumn;
      return this.panel?.visible && !isInUse ? traceColumn : undefined;
    }),
  );

  protected override post(): void {
    super.post();
    // A new panel does not know its column yet, and the script could cover it. Its page posts again once it has loaded.
    if (!this.panel || this.panel.viewColumn) void this.showTrace();
  }

  protected override replaceSession(session: RunSession | undefined): void {
    void this.session?.remember();
    super.replaceSession(session);
    void this.showTrace();
  }

  protected async receive(message: FromRunView, session: RunSession): Promise<unknown> {
    const { tabs } = this;
    switch (message.type) {
      case 'run':
        if (!session.input.badJson) tabs.markUsed(session.event.name);
        return session.run();
      case 'runAll':
        session.selection.widen();
        return session.run();
      case 'trace':
        return session.trace();
      case 'setTracing':
        return session.setTracing(message.on);
      case 'diff':
        return session.shownReport && this.display.showDiff(session.shownReport, message.index, this.traceColumn);
      case 'runAnyway':
        return session.run({ anyway: [message.id] });
      case 'verify':
        return session.run({ verifying: true });
      case 'confirm':
        return session.confirm();
      case 'askModel':
        return session.askModel(message.id);
      case 'saveCase':
        return execute('saveCase', session.caseSeed);
      case 'probe': {
        const { target, hook } = session.selection;
        return execute('probe', {
          ...target,
          hookId: hook?.id,
          without: undefined,
          trace: undefined,
          input: session.caseSeed?.payload,
        });
      }
      case 'runFrom':
        session.inSubfolder = message.subfolder;
        return session.run();
      case 'answer':
        return session.answer(message.id, message.text);
      case 'pickSample':
        session.input.pickSample(message.label);
        return this.mirror(session);
      case 'setField':
        session.input.setField(message.path, message.value, true);
        return this.mirror(session);
      case 'pickFile': {
        const [file] =
          (await vscode.window.showOpenDialog({
            defaultUri: vscode.Uri.file(session.project),
            openLabel: 'Use in the input',
          })) ?? [];
        if (file) session.input.setField(message.path, pathOfUri(file), false);
        return this.mirror(session);
      }
      case 'editJson':
        return tabs.show(session.event.name, session.shownInput, this.otherColumn);
      case 'open':
        if (statsOf(message.file))
          return reveal(asOpened(session.project, message.file), message.line, this.otherColumn);
        return vscode.window.showInformationMessage(`${basename(message.file)} is no longer there.`);
    }
  }
}
