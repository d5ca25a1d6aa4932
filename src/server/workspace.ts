import { TextDocument } from 'vscode-languageserver-textdocument';
import { TextDocuments, type Connection, type Range, type WorkspaceFolder } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { HookFile } from '../core/configuration/hook-file';
import type { Span } from '../core/configuration/tree';
import type { ProjectNames } from '../core/editing/language/matcher-help';
import { versionOf } from '../core/editing/sidebar/intent';
import { projectsFor, standsAlone } from '../node/files/locations';
import { pathOfUri } from '../node/files/paths';
import { mcpFileOf, projectNames } from '../node/files/project-facts';
import { ProjectReader } from '../node/files/project-reader';
import type { Machine } from '../node/machine';
import { FILES_CHANGED, type Watchers } from '../protocol/requests';
import { ConsultedPaths } from './consulted-paths';

interface OpenDocument {
  readonly version: number;
  getText(): string;
}

/**
 * Chooses between an open document and its file. The editor does not always reload a document that is out of sight,
 * so one that has not been edited since it agreed with the disk is only an old copy.
 */
export class OpenText {
  private readonly agreedAt = new WeakMap<OpenDocument, number>();

  /** Undefined where the disk is to be believed. */
  of(document: OpenDocument | undefined, onDisk: string | undefined): string | undefined {
    if (!document) return undefined;
    const text = document.getText();
    if (onDisk === undefined) return text;
    if (text === onDisk || versionOf(text) === versionOf(onDisk)) {
      this.agreedAt.set(document, document.version);
      return text;
    }
    return this.agreedAt.get(document) === document.version ? undefined : text;
  }
}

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

  /** A hook file, and the project in which it is understood. Undefined for a document that only looks like one. */
  find(uri: string): { file: HookFile; project: string } | undefined {
    if (!mayHoldHooks(uri)) return undefined;
    const path = pathOf(uri);
    const project = this.projectOf(path);
    const file = this.files(project, [path]).find(({ source }) => source.path === path);
    return file && { file, project };
  }

  private diskChanged(paths?: string[]): void {
    this.reader.forgetSearches(paths);
    this.changed(paths);
  }

  changed(paths: string[] = []): void {
    for (const listener of this.listeners) listener(paths);
  }
}
