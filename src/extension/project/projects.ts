import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Configuration } from '../../core/configuration/configuration';
import { distinctName, type NamedFolder } from '../../core/paths';
import { projectsFor } from '../../node/files/locations';
import { pathOfUri } from '../../node/files/paths';
import type { Machine } from '../../node/machine';
import type { Planned, ProjectChange } from '../../protocol/requests';
import type { Intent } from '../../protocol/sidebar-view';
import { logFailures } from '../workbench/commands';
import { pickOne } from '../workbench/questions';
import type { Server } from './server';

function namedFolders(): NamedFolder[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri, name }) => ({ path: pathOfUri(uri), name }));
}

export const openFolders = (): string[] => namedFolders().map(({ path }) => path);

/** Says `why` when no folder is open. */
export function requireFolder(why: string): boolean {
  if (openFolders().length === 0) void vscode.window.showInformationMessage(why);
  return openFolders().length > 0;
}

/** What the workspace calls the project. No two open folders get the same name. */
export function projectName(project: string): string {
  const folders = namedFolders();
  const folder = folders.find(({ path }) => path === project) ?? { path: project, name: basename(project) };
  return distinctName(folder, folders);
}

/** The project's name, where it takes one to tell it from other open folders. */
export const projectTag = (project: string): string | undefined =>
  openFolders().length > 1 ? projectName(project) : undefined;

/** The project that a file belongs to. The person chooses when it could be any of several. */
export async function chooseProject(machine: Machine, file = machine.configDir): Promise<string | undefined> {
  const projects = projectsFor(file, openFolders(), machine);
  if (projects.length === 1) return projects[0];
  const items = projects.map(project => ({ label: projectName(project), description: project }));
  const options = { placeHolder: 'In which project?' };
  return (await pickOne(items, options))?.description;
}

/** Lets typing in a hook file settle. */
const DEBOUNCE_MS = 100;

/** The one model of the projects: each one's configuration, and an event when it may have changed. */
export class Projects {
  /** By project, then by the extra file that was asked for. */
  private readonly cache = new Map<string, Map<string | undefined, Promise<Configuration>>>();
  private readonly changed = new vscode.EventEmitter<ProjectChange>();
  private readonly pending = new Map<string, string[]>();
  private readonly debounce = setTimeout(() => this.announce(), DEBOUNCE_MS);

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly machine: Machine,
  ) {
    context.subscriptions.push(
      this.changed,
      { dispose: () => clearTimeout(this.debounce) },
      server.onDidChange(change => (change ? this.invalidate(change) : this.invalidateAll([]))),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.invalidateAll([])),
      // Saving changes no text, but it changes what Claude Code sees, and which script runs.
      vscode.workspace.onDidSaveTextDocument(
        ({ uri }) => uri.scheme === 'file' && this.invalidateAll([pathOfUri(uri)]),
      ),
    );
  }

  /** Calls the listener once for each project that has changed. */
  onDidChange(listener: (change: ProjectChange) => unknown): vscode.Disposable {
    return this.changed.event(logFailures(listener));
  }

  /** For what is on screen, which a change will correct. `file` is one that a search might miss. */
  configuration(project: string, file?: string): Promise<Configuration> {
    return this.cache.get(project)?.get(file) ?? this.reload(project, file);
  }

  /** For a run or an edit, which must not rest on a file whose change is still being reported. */
  reload(project: string, file?: string): Promise<Configuration> {
    const cached = this.cache.get(project) ?? new Map<string | undefined, Promise<Configuration>>();
    const loading = this.server.request('hookwright/configuration', { project, also: file ? [file] : [] });
    this.cache.set(project, cached.set(file, loading));
    loading.catch(() => cached.delete(file));
    return loading;
  }

  /** Plans an edit of the files as they are now. An intent names a hook by its content, and is refused if that is gone. */
  async planEdit(project: string, intent: Intent): Promise<Planned> {
    const { versions } = await this.server.request('hookwright/overview', { project });
    return this.server.request('hookwright/planEdit', { project, intent, seen: versions });
  }

  private invalidateAll(paths: string[]): void {
    const shown = projectsFor(this.machine.configDir, openFolders(), this.machine);
    for (const project of new Set([...shown, ...this.cache.keys()])) this.invalidate({ project, paths });
  }

  private invalidate({ project, paths }: ProjectChange): void {
    this.cache.get(project)?.clear();
    const earlier = this.pending.get(project);
    const isEverything = paths.length === 0 || earlier?.length === 0;
    this.pending.set(project, isEverything ? [] : [...new Set([...(earlier ?? []), ...paths])]);
    this.debounce.refresh();
  }

  private announce(): void {
    const changes = [...this.pending];
    this.pending.clear();
    for (const [project, paths] of changes) this.changed.fire({ project, paths });
  }
}
