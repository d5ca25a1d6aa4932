import { existsSync } from 'node:fs';
import {
  CompletionItemKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  type Connection,
} from 'vscode-languageserver/node';
import { completionsAt } from '../core/editing/language/completion';
import { hoverAt } from '../core/editing/language/hover';
import { lensesFor, scriptLinks } from '../core/editing/language/lenses';
import { absolutePath } from '../node/files/paths';
import { projectScripts } from '../node/files/search';
import { tryRegex } from '../node/regex';
import type { RunTarget } from '../protocol/requests';
import type { Analysis } from './analysis';
import { scriptCompletions, scriptLenses } from './scripts';
import { mayHoldHooks, rangeOf, uriOf, type Workspace } from './workspace';

const KINDS = { key: CompletionItemKind.Property, value: CompletionItemKind.Value, file: CompletionItemKind.File };

export function serveLanguage(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  const { machine } = workspace.reader;

  connection.onCompletion(({ textDocument: { uri }, position, context }) => {
    if (!mayHoldHooks(uri)) return scriptCompletions(workspace, uri, position);
    // These start a field in a script, and nothing in a hook file.
    if (/[.']/.test(context?.triggerCharacter ?? '')) return [];
    const [found, document] = [workspace.find(uri), workspace.documents.get(uri)];
    if (!found || !document) return [];
    const { file, project } = found;
    const around = {
      project,
      names: workspace.names(project),
      scripts: () => projectScripts(file.source, project, machine),
    };
    return completionsAt(file, document.offsetAt(position), around).map(
      ({ label, kind, documentation, text, isSnippet, span, filter, alsoEdits }, index) => ({
        label,
        kind: KINDS[kind],
        documentation: documentation && { kind: MarkupKind.Markdown, value: documentation },
        filterText: filter,
        sortText: String(index).padStart(4, '0'),
        insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
        // An editor that adjusts indentation may turn YAML's spaces into tabs.
        insertTextMode: file.source.format === 'frontmatter' ? InsertTextMode.asIs : InsertTextMode.adjustIndentation,
        textEdit: { range: rangeOf(file, span), newText: text },
        additionalTextEdits: alsoEdits.map(edit => ({ range: rangeOf(file, edit), newText: edit.text })),
      }),
    );
  });

  connection.onHover(({ textDocument: { uri }, position }) => {
    const [found, document] = [workspace.find(uri), workspace.documents.get(uri)];
    if (!found || !document) return null;
    const path = absolutePath(found.file.source.path);
    const flagged = analysis.findings.filter(({ file }) => file === path).map(({ span }) => span);
    const hover = hoverAt(found.file, document.offsetAt(position), workspace.names(found.project), tryRegex, flagged);
    if (!hover) return null;
    const kind = hover.markdown ? MarkupKind.Markdown : MarkupKind.PlainText;
    return { range: rangeOf(found.file, hover.span), contents: { kind, value: hover.text } };
  });

  connection.onDocumentLinks(({ textDocument: { uri } }) => {
    const found = workspace.find(uri);
    if (!found) return [];
    return scriptLinks(found.file, { project: found.project, home: machine.home })
      .filter(({ path }) => existsSync(path))
      .map(({ span, path }) => ({ range: rangeOf(found.file, span), target: uriOf(path), tooltip: 'Open the script' }));
  });
}

const RUN_HOOK = { title: '$(play)\u00a0Run with sample input', command: 'hookwright.runHook' };
const RUN_EVENT = { title: '$(run-all)\u00a0Run event', command: 'hookwright.runEvent' };
const probeOf = (what: string) => ({ title: `Probe this ${what}`, command: 'hookwright.probe' });

export function serveLenses(connection: Connection, workspace: Workspace): void {
  connection.onCodeLens(({ textDocument }) => {
    const { file } = workspace.find(textDocument.uri) ?? {};
    if (!file) return mayHoldHooks(textDocument.uri) ? [] : scriptLenses(workspace, textDocument.uri);
    return lensesFor(file).flatMap(({ span, event, hookId, probedAs }) => {
      const target: RunTarget = { event, hookId, file: file.source.path };
      const actions = hookId ? [RUN_HOOK, ...(probedAs ? [probeOf(probedAs)] : [])] : [RUN_EVENT];
      return actions.map(action => ({ range: rangeOf(file, span), command: { ...action, arguments: [target] } }));
    });
  });
}
