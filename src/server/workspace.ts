import { TextDocuments, type Connection, type Range, type WorkspaceFolder } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { HookFile } from '../core/configuration/hook-file';
import type { Span } from '../core/configuration/tree';
import type { ProjectNames } from '../core/editing/language/matcher-help';
import { projectsFor, standsAlone } from '../node/files/locations';
import { pathOfUri } from '../node/files/paths';
import { mcpFileOf, projectNames } from '../node/files/project-names';
import { ProjectReader } from '../node/files/project-reader';
import type { Machine } from '../node/machine';
import { FILES_CHANGED, type Watchers } from '../protocol/requests';
import { ConsultedPaths } from './consulted-paths';
import { OpenText } from './open-text';

export const pathOf = (uri: string): string => pathOfUri(URI.parse(uri));
export const uriOf = (path: string): string => URI.file(path).toString();

export const mayHoldHooks = (pathOrUri: string): boolean => /\.(json|md)$/.test(pathOrUri);

export function rangeOf({ locate }: Pick<HookFile, 'locate'>, { start, end }: Span): Range {
  const position = (offset: number) => {
    const { line, column } = locate(offset);
    return { line: line - 1, character: column - 1 };
  };
  return { start: position(start), end: position(end) };
}

/** A hook file, with the project in which it is understood. */
export interface FileInProject {
  file: HookFile;
  project: string;
  files: HookFile[];
}

/** The open folders and documents, read as hook files. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  readonly reader: ProjectReader;
  readonly consulted = new ConsultedPaths(
    () => this.watchers && { ...this.watchers, folders: this.roots },
    paths => this.diskChanged(paths),
  );
  /** The open folders, and every project that was asked about. */
  readonly projects = new Set<string>();
  watchers?: Watchers;
  private roots: string[] = [];
  private readonly listeners: ((paths: string[]) => void)[] = [];

  constructor(connection: Connection, machine: Machine) {
    const openText = new OpenText();
    this.reader = new ProjectReader(
      machine,
      (path, onDisk) => openText.of(this.documents.get(uriOf(path)), onDisk),
      path => this.consulted.add(path),
    );
    this.documents.listen(connection);
    const edited = ({ document }: { document: TextDocument }) => {
      const path = pathOf(document.uri);
      if (mayHoldHooks(path) || this.consulted.has(path)) this.changed([path]);
    };
    this.documents.onDidChangeContent(edited);
    this.documents.onDidClose(edited);
    connection.onDidChangeWatchedFiles(() => this.diskChanged());
    connection.onNotification(FILES_CHANGED, ({ paths }: { paths: string[] }) => this.consulted.editorSaw(paths));
  }

  get folders(): readonly string[] {
    return this.roots;
  }

  setFolders(folders: WorkspaceFolder[] | null | undefined): void {
    this.roots = (folders ?? []).filter(({ uri }) => uri.startsWith('file:')).map(({ uri }) => pathOf(uri));
    for (const folder of this.roots) this.projects.add(folder);
    this.changed();
  }

  /** With no paths, anything may have changed. */
  onChange(listener: (paths: string[]) => void): void {
    this.listeners.push(listener);
  }

  projectOf(path: string): string {
    return projectsFor(path, this.roots, this.reader.machine)[0] ?? this.reader.machine.home;
  }

  /** The paths of a project's open documents. */
  openIn(project: string): string[] {
    return this.documents
      .keys()
      .map(pathOf)
      .filter(path => this.projectOf(path) === project);
  }

  names(project: string): ProjectNames {
    this.consulted.add(mcpFileOf(project));
    return projectNames(project, this.files(project));
  }

  files(project: string, also: readonly string[] = []): HookFile[] {
    this.projects.add(project);
    return this.reader.files(project, { everything: true, also: also.filter(standsAlone) });
  }

  /** Undefined for a document that only looks like a hook file. */
  find(uri: string): FileInProject | undefined {
    if (!mayHoldHooks(uri)) return undefined;
    const path = pathOf(uri);
    const project = this.projectOf(path);
    const files = this.files(project, [path]);
    const file = files.find(({ source }) => source.path === path);
    return file && { file, project, files };
  }

  private diskChanged(paths?: string[]): void {
    this.reader.forgetSearches(paths);
    this.changed(paths);
  }

  changed(paths: string[] = []): void {
    for (const listener of this.listeners) listener(paths);
  }
}
