import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { LANGUAGES, starterScript, type StarterLanguage } from '../../core/sidebar/starters';
import { eventNamed } from '../../core/spec/events';
import { isInside, pluginRootOf } from '../../node/files/locations';
import { scriptHome } from '../../node/files/project-scripts';
import type { Machine } from '../../node/machine';
import type { Draft } from '../../protocol/sidebar-view';
import { makeFolder } from '../make-folder';

const CHOICES: (vscode.QuickPickItem & { language: StarterLanguage })[] = [
  { label: 'Shell', description: 'reads the payload with jq', language: 'shell' },
  { label: 'Python', description: 'needs python3', language: 'python' },
  { label: 'Node', description: 'needs node', language: 'node' },
];

/** Asks for a language and a name, writes the starter, and returns the command that runs it. */
export async function newScript(draft: Draft, project: string, machine: Machine): Promise<string | undefined> {
  const event = eventNamed(draft.event);
  const { language } =
    (event && (await vscode.window.showQuickPick(CHOICES, { placeHolder: 'In which language?' }))) ?? {};
  if (!event || !language) return undefined;

  const pluginRoot = isInside(machine.configDir, draft.file) ? undefined : pluginRootOf(draft.file);
  const home = scriptHome(
    { path: draft.file, plugin: pluginRoot ? { root: pluginRoot } : undefined },
    project,
    machine,
  );
  const folder = join(home.root, home.hooks);
  const stem = event.failsClosed ? 'guard' : event.name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  const name = await vscode.window.showInputBox({
    prompt: `The name of the script in ${folder}`,
    value: `${stem}.${LANGUAGES[language]}`,
    valueSelection: [0, stem.length],
    validateInput: value => {
      if (!/^\w[\w.-]*$/.test(value)) return 'Use letters, digits, dots, hyphens and underscores.';
      if (language === 'node' && !value.endsWith('.mjs')) return 'The starter is an ES module: end its name in .mjs.';
      return existsSync(join(folder, value)) ? 'That file exists already.' : undefined;
    },
  });
  if (!name) return undefined;

  const path = join(folder, name);
  await makeFolder(folder);
  writeFileSync(path, starterScript(event, draft.matcher, language), { flag: 'wx', mode: 0o755 });
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    preserveFocus: true,
    viewColumn: vscode.ViewColumn.One,
  });
  return `"$${home.variable}"/${home.hooks}/${name}`;
}
