import { CompletionItemKind, type CodeLens, type CompletionItem, type Position } from 'vscode-languageserver/node';
import { Readings } from '../core/checking/code/readings';
import type { Hook } from '../core/configuration/hook';
import { payloadFieldsAt } from '../core/editing/language/payload-completion';
import { usersOfScripts } from '../core/checking/rules/hook-code';
import { distinctBy } from '../core/group-by';
import { diskFacts } from '../node/check/disk-facts';
import { hookTarget, type RunTarget } from '../protocol/requests';
import { pathOf, type Workspace } from './workspace';

const MOST_HOOKS = 4;

/** What the hooks of a script's project make of it. `hooks` has one for each event and matcher that lead to it. */
function scriptAt(workspace: Workspace, uri: string) {
  const path = pathOf(uri);
  const project = workspace.projectOf(path);
  const facts = diskFacts(workspace.reader);
  const files = workspace.files(project);
  const users = usersOfScripts(files, new Readings(files, { project, home: facts.home }, facts)).get(path) ?? [];
  const hooks = distinctBy(users, occasionOf).slice(0, MOST_HOOKS);
  return { path, project, facts, hooks };
}

const occasionOf = ({ event, matcher }: Hook) => (matcher ? `${event} ${matcher}` : event);

export function scriptLenses(workspace: Workspace, uri: string): CodeLens[] {
  const { hooks, project } = scriptAt(workspace, uri);
  const top = { line: 0, character: 0 };
  return hooks.map(hook => {
    const target: RunTarget = { ...hookTarget(hook), project };
    // A matcher is the person's text, and `$(` would start an icon.
    const title = `$(play)\u00a0Run on ${occasionOf(hook).replaceAll('$(', '\\$(')}`;
    return { range: { start: top, end: top }, command: { title, command: 'hookwright.runHook', arguments: [target] } };
  });
}

export function scriptCompletions(workspace: Workspace, uri: string, position: Position): CompletionItem[] {
  const document = workspace.documents.get(uri);
  if (!document) return [];
  const { path, project, facts, hooks } = scriptAt(workspace, uri);
  const script = { path, text: document.getText(), offset: document.offsetAt(position) };
  return payloadFieldsAt(script, hooks, { project, home: facts.home }, facts).map(({ name, description, span }) => ({
    label: name,
    kind: CompletionItemKind.Field,
    detail: 'Field of the payload',
    documentation: description,
    sortText: `!${name}`,
    textEdit: { range: { start: document.positionAt(span.start), end: document.positionAt(span.end) }, newText: name },
  }));
}
