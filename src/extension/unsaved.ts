import { basename } from 'node:path';
import * as vscode from 'vscode';
import { hookName, type Hook } from '../core/config/hook';
import type { Report } from '../core/dry-run/report';
import { pathOfUri } from '../node/files/paths';

const unsavedDocuments = () =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');

export const unsavedText = (path: string): string | undefined =>
  unsavedDocuments()
    .find(({ uri }) => pathOfUri(uri) === path)
    ?.getText();

/**
 * A run reads hooks from the editor and scripts from the disk, and Claude Code reads both from the disk.
 * `sources` are hook files that count even if none of their hooks is in the report.
 */
export const unsavedCaveats = (report: Report, sources: readonly string[] = []): string[] =>
  caveatsOn(report.handlers, sources);

export const unsavedNotes = (hooks: Hook[]): string[] =>
  caveatsOn(
    hooks.map(hook => ({ file: hook.source.path, name: hookName(hook) })),
    [],
  );

/** Of the files of these hooks, and the scripts that they name. */
export const unseenByClaude = (hooks: Hook[]): string[] =>
  unsavedDocuments()
    .map(({ uri }) => pathOfUri(uri))
    .filter(path => hooks.some(hook => hook.source.path === path || hookName(hook) === basename(path)))
    .map(path => `Claude Code does not see your unsaved changes to ${basename(path)}.`);

function caveatsOn(handlers: { file: string; name: string }[], sources: readonly string[]): string[] {
  return unsavedDocuments().flatMap(({ uri }) => {
    const path = pathOfUri(uri);
    if (sources.includes(path) || handlers.some(({ file }) => file === path))
      return `This uses your unsaved changes to ${basename(path)}. Claude Code reads the saved file.`;
    return handlers.some(({ name }) => name === basename(path))
      ? `${basename(path)} has unsaved changes. The saved script ran.`
      : [];
  });
}
