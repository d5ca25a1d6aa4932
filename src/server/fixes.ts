import { CodeActionKind, type CodeAction, type Connection } from 'vscode-languageserver/node';
import { fixedFile, type Finding } from '../core/checking/rules/check-file';
import { fixedText } from '../core/checking/rules/fix-batch';
import type { FileRepair } from '../core/checking/rules/rule';
import { asProblem, findingOf } from '../core/editing/sidebar/problem';
import { isInside } from '../core/paths';
import { isOwnSource, type Bounds } from '../node/files/bounds';
import { FIX_COMMAND, REPAIR_COMMAND, type FileWrite, type Planned } from '../protocol/requests';
import type { Analysis } from './analysis';
import { toDiagnostic } from './diagnostics';
import { planning, rewrite, serve } from './requests';
import { pathOf, uriOf, type Workspace } from './workspace';

const GONE = { refused: 'That problem is gone.' };

const hookFileOf = ({ hook, file }: Finding) => hook?.file ?? file;

export function serveFixes(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  const { reader } = workspace;

  /** For a fix that changes `target` on behalf of a hook in `hookFile`. */
  function boundsFor(hookFile: string, target: string): Bounds {
    const project = workspace.folders.find(folder => isInside(folder, hookFile)) ?? workspace.projectOf(hookFile);
    const source = workspace.find(uriOf(hookFile))?.file.source;
    if (source?.repository && !isInside(project, target)) return { project: source.repository, chosen: [] };
    return { project, chosen: isOwnSource(source ?? { path: hookFile }, project, reader.machine) ? [target] : [] };
  }

  function writesOf(finding: Finding): FileWrite[] {
    const { fix } = finding;
    if (!fix || 'repair' in fix) return [];
    const path = fixedFile(finding);
    // The offsets of edits hold only in the text that was checked.
    const checked = reader.content(path)?.text ?? '';
    return [rewrite(workspace, path, text => fixedText(fix, path, 'edits' in fix ? checked : text))];
  }

  function planFix(finding: Finding, fromEditor = false): Planned {
    const { fix, file } = finding;
    const target = fixedFile(finding);
    const bounds = boundsFor(hookFileOf(finding), target);
    if (fix && 'repair' in fix) return { writes: [], repair: fix.repair, bounds };
    if (!fromEditor || target !== file) return { writes: writesOf(finding), bounds };
    // To open a file that plainly lies elsewhere, and ask for a fix in it, is to choose it.
    const chosen = isInside(bounds.project, file) ? bounds.chosen : [file];
    return { writes: writesOf(finding), bounds: { ...bounds, chosen }, inEditor: file };
  }

  function actionFor(finding: Finding): CodeAction | [] {
    const { fix } = finding;
    if (!fix || 'refused' in planning(() => planFix(finding))) return [];
    const { title, safe } = fix;
    const command =
      'repair' in fix
        ? { title, command: REPAIR_COMMAND, arguments: [fix.repair] }
        : { title, command: FIX_COMMAND, arguments: [asProblem(finding)] };
    return { title, kind: CodeActionKind.QuickFix, isPreferred: safe, diagnostics: [toDiagnostic(finding)], command };
  }

  function offering({ action, path }: FileRepair): Finding | undefined {
    return analysis.findings.find(
      ({ fix }) => fix && 'repair' in fix && fix.repair.action === action && fix.repair.path === path,
    );
  }

  connection.onCodeAction(({ textDocument: { uri }, range }) =>
    analysis.findings
      .filter(
        ({ file, start, end }) =>
          start.line - 1 <= range.end.line && range.start.line <= end.line - 1 && uriOf(file) === uriOf(pathOf(uri)),
      )
      .flatMap(actionFor),
  );

  serve(connection, 'hookwright/planFix', ({ problem, fromEditor }) => {
    const finding = findingOf(problem, analysis.findings);
    return finding?.fix ? planning(() => planFix(finding, fromEditor)) : GONE;
  });

  serve(connection, 'hookwright/planRepair', ({ repair, draftFile }) => {
    if (draftFile) return { writes: [], repair, bounds: boundsFor(draftFile, repair.path) };
    // Only a repair that a finding offers, so the command cannot be pointed at any other file.
    const finding = offering(repair);
    return finding ? planFix(finding) : GONE;
  });
}
