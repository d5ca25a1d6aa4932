import { basename } from 'node:path';
import * as vscode from 'vscode';
import { below, pathFrom } from '../../../core/paths';
import type { Report } from '../../../core/running/dry-run/report';
import { realPathOf } from '../../../node/files/paths';
import { editorOf, ScriptMarks, type RunStart } from './script-marks';

const SCHEME = 'hookwright-trace';

export interface TracedRun {
  /** Masked. */
  report: Report;
  start: RunStart;
  project: string;
}

/** Hooks know a project by its real path. An editor on that path would lie outside a folder that was opened by a link. */
export function asOpened(project: string, file: string): string {
  const steps = below(realPathOf(project), file);
  return steps ? pathFrom(project, steps) : file;
}

/** What a traced run shows outside the run view: marks in scripts, and diffs. Both go with the run. */
export class TraceDisplay implements vscode.Disposable {
  private shown?: { run: TracedRun; marks: ScriptMarks; id: string };
  /** The texts of the diffs that were opened, by the query of their address. They are in memory only. */
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts.get(query),
  });

  /** `column` gives the place for a script that is not in sight, or nothing if none is to open. */
  async show(run: TracedRun | undefined, column: () => vscode.ViewColumn | undefined): Promise<void> {
    if (run?.start === this.shown?.run.start) return this.shown?.marks.refresh();
    const closing = this.clear();
    if (!run) return;
    const marks = new ScriptMarks(run.report, run.start);
    this.shown = { run, marks, id: crypto.randomUUID() };

    // A group closes with its last diff, and the script must not open in that group.
    await closing;
    const place = marks.placeToShow;
    if (!place || this.shown?.marks !== marks) return;
    let editor = editorOf(place.file);
    const viewColumn = column();
    if (!editor && viewColumn) {
      const uri = vscode.Uri.file(asOpened(run.project, place.file));
      editor = await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
    }
    const line = new vscode.Range(place.line - 1, 0, place.line - 1, 0);
    editor?.revealRange(line, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  async showDiff({ changes }: Report, index: number, viewColumn: vscode.ViewColumn): Promise<void> {
    const { path, before, after } = changes?.[index] ?? {};
    if (path === undefined || before === undefined || after === undefined) return;
    const sides = [before, after].map((text, side) => {
      const query = `${this.shown?.id ?? crypto.randomUUID()}-${index}-${side}`;
      this.texts.set(query, text);
      return vscode.Uri.from({ scheme: SCHEME, path: `/${basename(path)}`, query });
    });
    await vscode.commands.executeCommand('vscode.diff', ...sides, `${basename(path)} (before ↔ after the run)`, {
      viewColumn,
      // As a preview, it would take the script's place.
      preview: false,
    });
  }

  dispose(): void {
    void this.clear();
    this.provider.dispose();
  }

  private async clear(): Promise<void> {
    this.shown?.marks.dispose();
    this.shown = undefined;
    this.texts.clear();
    const diffs = vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME);
    if (diffs.length > 0) await vscode.window.tabGroups.close(diffs, true);
  }
}
