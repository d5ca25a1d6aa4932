import * as vscode from 'vscode';
import { shareOf, type Coverage, type LineCoverage } from '../../../core/running/cases/coverage';

const details = new WeakMap<vscode.FileCoverage, vscode.StatementCoverage[]>();

export const detailsOf = (file: vscode.FileCoverage): vscode.StatementCoverage[] => details.get(file) ?? [];

function statementOf({ line, hits, test }: LineCoverage): vscode.StatementCoverage {
  const start = new vscode.Position(line - 1, 0);
  const branches = test && [
    new vscode.BranchCoverage(test.held, undefined, 'true'),
    new vscode.BranchCoverage(test.failed, undefined, 'false'),
  ];
  return new vscode.StatementCoverage(hits, start, branches);
}

export function showCoverage(testRun: vscode.TestRun, { scripts, unmeasured }: Coverage): string[] {
  for (const { file, lines } of scripts) {
    const statements = lines.map(statementOf);
    const coverage = vscode.FileCoverage.fromDetails(vscode.Uri.file(file), statements);
    details.set(coverage, statements);
    testRun.addCoverage(coverage);
  }
  const all = scripts.flatMap(({ lines }) => lines);
  // Otherwise nothing at all would happen on the screen.
  if (all.length === 0)
    void vscode.window.showInformationMessage(['There is no script to measure.', ...unmeasured].join(' '));
  return [...unmeasured, ...(all.length > 0 ? [`The cases reach ${shareOf(all)}.`] : [])];
}
