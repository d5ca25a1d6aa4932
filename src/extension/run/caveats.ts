import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Report } from '../../core/dry-run/report';
import { SUPPLIED_ANSWER } from '../../core/dry-run/verdict';

const MODEL_ANSWER = 'This rests on an answer from your own Claude Code, which only approximates the real call.';

/** A dry run reads hooks from the editor and scripts from the disk, and Claude Code reads both from the disk. */
function unsavedCaveats(report: Report): string[] {
  const unsaved = vscode.workspace.textDocuments
    .filter(document => document.isDirty)
    .map(document => document.uri.fsPath);
  return unsaved.flatMap(path => {
    if (report.handlers.some(({ file }) => file === path))
      return `This uses your unsaved changes to ${basename(path)}. Claude Code reads the saved file.`;
    return report.handlers.some(({ name }) => name === basename(path))
      ? `${basename(path)} has unsaved changes. The saved script ran.`
      : [];
  });
}

/** Adds what only the editor knows about a run. */
export function withEditorCaveats(report: Report, modelAnswered: boolean): Report {
  const caveats = report.verdict.caveats.map(text => (modelAnswered && text === SUPPLIED_ANSWER ? MODEL_ANSWER : text));
  return { ...report, verdict: { ...report.verdict, caveats: [...caveats, ...unsavedCaveats(report)] } };
}
