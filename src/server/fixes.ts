import { CodeActionKind, type CodeAction, type Connection } from 'vscode-languageserver/node';
import { applyChanges } from '../core/config/edit/apply-changes';
import { editBetween, EditRefused, type TextEdit } from '../core/config/edit/change';
import { syntaxOf } from '../core/config/source';
import { locator } from '../core/config/lines';
import { fixedFile, type Finding } from '../core/rules/check-file';
import type { FileRepair, Fix } from '../core/rules/rule';
import { repairFile } from '../node/files/repair-file';
import type { Analysis } from './analysis';
import { toDiagnostic } from './diagnostics';
import { pathOf, rangeOf, uriOf, type Workspace } from './workspace';

export const REPAIR_COMMAND = 'hookwright.repairFile';

function textEdits(fix: Exclude<Fix, { repair: FileRepair }>, path: string, text: string): TextEdit[] {
  return 'edits' in fix ? fix.edits : [editBetween(text, applyChanges(text, syntaxOf(path), fix.changes))];
}

export function serveFixes(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  function actionFor(finding: Finding): CodeAction | [] {
    const { fix } = finding;
    if (!fix) return [];
    const action = {
      title: fix.title,
      kind: CodeActionKind.QuickFix,
      isPreferred: true,
      diagnostics: [toDiagnostic(finding)],
    };
    if ('repair' in fix)
      return { ...action, command: { title: fix.title, command: REPAIR_COMMAND, arguments: [fix.repair] } };
    try {
      const file = fixedFile(finding);
      const textDocument = { uri: uriOf(file), version: workspace.documents.get(uriOf(file))?.version ?? null };
      const text = workspace.reader.content(file)?.text ?? '';
      const lines = { locate: locator(text) };
      const edits = textEdits(fix, file, text).map(edit => ({ range: rangeOf(lines, edit), newText: edit.text }));
      return { ...action, edit: { documentChanges: [{ textDocument, edits }] } };
    } catch (error) {
      if (error instanceof EditRefused) return [];
      throw error;
    }
  }

  connection.onCodeAction(({ textDocument: { uri }, range }) =>
    analysis.findings
      .filter(
        ({ file, start, end }) =>
          start.line - 1 <= range.end.line && range.start.line <= end.line - 1 && uriOf(file) === uriOf(pathOf(uri)),
      )
      .flatMap(actionFor),
  );

  connection.onExecuteCommand(({ arguments: [asked] = [] }) => {
    // Only a repair that a finding offers, so the command cannot be pointed at any other file.
    const offered = analysis.findings.flatMap(({ fix }) => (fix && 'repair' in fix ? fix.repair : []));
    const repair = offered.find(
      ({ action, path }) => action === (asked as FileRepair).action && path === (asked as FileRepair).path,
    );
    if (repair) repairFile(repair);
    workspace.changed();
  });
}
