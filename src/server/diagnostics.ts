import {
  DiagnosticSeverity,
  type Connection,
  type Diagnostic,
  type DiagnosticRelatedInformation,
} from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { Position } from '../core/configuration/lines';
import { groupBy } from '../core/group-by';
import type { FindingAtHook } from '../core/editing/language/script-findings';
import type { Finding } from '../core/checking/rules/check-file';
import { absolutePath } from '../node/files/paths';
import { readContent } from '../node/files/read-content';
import type { Analysis } from './analysis';
import { uriOf, type Workspace } from './workspace';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};
const QUIET_MS = 60;
/** In the extension, beside dist/. */
const RULES_PAGE = `${__dirname}/../docs/rules.md`;

let headings: string[] | undefined;

function ruleLink(rule: string): string {
  headings ??= readContent(RULES_PAGE)?.text.split('\n') ?? [];
  return URI.file(absolutePath(RULES_PAGE))
    .with({ fragment: `L${headings.indexOf(`### ${rule}`) + 1 || 1}` })
    .toString();
}

const position = ({ line, column }: Position) => ({ line: line - 1, character: column - 1 });
const rangeOf = ({ start, end }: Pick<Finding, 'start' | 'end'>) => ({ start: position(start), end: position(end) });

function relatedHook({ file, line, event }: NonNullable<Finding['hook']>): DiagnosticRelatedInformation {
  const start = { line, column: 1 };
  const location = { uri: uriOf(file), range: rangeOf({ start, end: start }) };
  return { location, message: `The ${event} hook that runs this script` };
}

export function toDiagnostic(finding: Finding): Diagnostic {
  const { rule, severity, message, hook } = finding;
  return {
    range: rangeOf(finding),
    severity: SEVERITIES[severity],
    source: 'Hookwright',
    code: rule,
    codeDescription: { href: ruleLink(rule) },
    message,
    relatedInformation: hook && [relatedHook(hook)],
  };
}

function diagnosticAtHook(finding: FindingAtHook): Diagnostic {
  const location = { uri: uriOf(finding.original.file), range: rangeOf(finding.original) };
  return { ...toDiagnostic(finding), relatedInformation: [{ location, message: 'The place in the script' }] };
}

export function serveDiagnostics(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  const published = new Map<string, string>();

  function publish() {
    const byFile = groupBy<Finding | FindingAtHook>([...analysis.findings, ...analysis.atHooks], ({ file }) =>
      uriOf(file),
    );
    for (const uri of new Set([...published.keys(), ...byFile.keys()])) {
      const diagnostics = (byFile.get(uri) ?? []).map(found =>
        'original' in found ? diagnosticAtHook(found) : toDiagnostic(found),
      );
      // The editor moves squiggles with the text, also when it reloads a file whose findings it already has.
      const version = diagnostics.length > 0 ? workspace.documents.get(uri)?.version : undefined;
      const state = JSON.stringify({ diagnostics, version });
      if (published.get(uri) !== state) void connection.sendDiagnostics({ uri, diagnostics });
      published.set(uri, state);
    }
  }

  const timer = setTimeout(publish, QUIET_MS);
  workspace.onChange(() => timer.refresh());
}
