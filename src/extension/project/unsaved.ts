import { basename } from 'node:path';
import * as vscode from 'vscode';
import { hookName, type Hook } from '../../core/configuration/hook';
import { readCases } from '../../core/running/cases/case-file';
import type { Report } from '../../core/running/dry-run/report';
import { findCases } from '../../node/cases/find-cases';
import { pathOfUri } from '../../node/files/paths';
import type { ScriptStates } from '../running/snapshot';

const unsavedDocuments = () =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');

export const unsavedText = (path: string): string | undefined =>
  unsavedDocuments()
    .find(({ uri }) => pathOfUri(uri) === path)
    ?.getText();

/** As the editor holds them, saved or not. */
export function caseFilesOf(project: string) {
  return findCases(project).map(file => {
    const text = unsavedText(file.path);
    if (text === undefined) return { ...file, project, unsavedIn: undefined };
    return { ...file, project, unsavedIn: file.path, cases: readCases(file.name, text) };
  });
}

interface AlsoRead {
  /** Hook files that count even if none of their hooks is in the report. */
  sources?: readonly string[];
  /** Scripts that count even if no hook is named after them. */
  scripts?: ScriptStates;
}

/** A run reads hooks from the editor and scripts from the disk, and Claude Code reads both from the disk. */
export const unsavedCaveats = (report: Report, also: AlsoRead = {}): string[] => caveatsOn(report.handlers, also);

export const unsavedNotes = (hooks: Hook[], also: AlsoRead): string[] =>
  caveatsOn(
    hooks.map(hook => ({ file: hook.source.path, name: hookName(hook) })),
    also,
  );

/** Of the files of these hooks, and the scripts that they name. */
export const unseenByClaude = (hooks: Hook[]): string[] =>
  unsavedDocuments()
    .map(({ uri }) => pathOfUri(uri))
    .filter(path => hooks.some(hook => hook.source.path === path || hookName(hook) === basename(path)))
    .map(path => `Claude Code does not see your unsaved changes to ${basename(path)}.`);

function caveatsOn(handlers: { file: string; name: string }[], { sources = [], scripts }: AlsoRead): string[] {
  return unsavedDocuments().flatMap(({ uri }) => {
    const path = pathOfUri(uri);
    if (sources.includes(path) || handlers.some(({ file }) => file === path))
      return `This uses your unsaved changes to ${basename(path)}. Claude Code reads the saved file.`;
    return scripts?.has(path) || handlers.some(({ name }) => name === basename(path))
      ? `${basename(path)} has unsaved changes. The saved script ran.`
      : [];
  });
}
