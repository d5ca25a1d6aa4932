import { TextDocuments, type Connection, type Range, type WorkspaceFolder } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import type { HookFile } from '../core/config/hook-file';
import type { Span } from '../core/config/tree';
import { projectsFor, standsAlone } from '../node/files/locations';
import { ProjectReader } from '../node/files/project-reader';
import { thisMachine } from '../node/machine';

export const pathOf = (uri: string): string => URI.parse(uri).fsPath;
export const uriOf = (path: string): string => URI.file(path).toString();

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
  readonly reader = new ProjectReader(thisMachine(), path => this.documents.get(uriOf(path))?.getText());
  private roots: string[] = [];
  private readonly listeners: (() => void)[] = [];

  constructor(connection: Connection) {
    this.documents.listen(connection);
    this.documents.onDidChangeContent(() => this.changed());
    this.documents.onDidClose(() => this.changed());
    connection.onDidChangeWatchedFiles(() => {
      this.reader.forgetSearches();
      this.changed();
    });
  }

  get folders(): readonly string[] {
    return this.roots;
  }

  setFolders(folders: WorkspaceFolder[] | null | undefined): void {
    this.roots = (folders ?? []).filter(({ uri }) => uri.startsWith('file:')).map(({ uri }) => pathOf(uri));
    this.changed();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  files(project: string, also: readonly string[] = []): HookFile[] {
    return this.reader.files(project, { everything: true, also: also.filter(standsAlone) });
  }

  /** Undefined for a document that only looks like a hook file. */
  find(uri: string): FileInProject | undefined {
    const path = pathOf(uri);
    const [project = this.reader.machine.home] = projectsFor(path, this.roots, this.reader.machine);
    const files = this.files(project, [path]);
    const file = files.find(({ source }) => uriOf(source.path) === uriOf(path));
    return file && { file, project, files };
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
