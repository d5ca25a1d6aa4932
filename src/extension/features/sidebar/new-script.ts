import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { versionOf } from '../../../core/editing/sidebar/intent';
import {
  LANGUAGES,
  starterCommand,
  starterScript,
  type StarterCommand,
  type StarterLanguage,
} from '../../../core/editing/sidebar/starters';
import { isInside } from '../../../core/paths';
import { eventNamed } from '../../../core/spec/events';
import { isOwnSource } from '../../../node/files/bounds';
import { pluginRootOf } from '../../../node/files/locations';
import { projectPlatforms } from '../../../node/files/project-facts';
import { scriptHome } from '../../../node/files/search';
import type { Draft, Notice } from '../../../protocol/sidebar-view';
import type { Services } from '../../services';
import { inputBox, pickOne } from '../../workbench/questions';

const CHOICES: (vscode.QuickPickItem & { language: StarterLanguage })[] = [
  { label: 'Shell', description: 'needs jq, and Git Bash on Windows', language: 'shell' },
  { label: 'Python', description: 'needs Python 3', language: 'python' },
  { label: 'Node', description: 'needs node', language: 'node' },
  { label: 'PowerShell', description: 'comes with Windows, and needs pwsh elsewhere', language: 'powershell' },
];

/** Asks for a language and a name, writes the starter, and returns the command that runs it, or why not. */
export async function newScript(
  { machine, writer }: Services,
  draft: Draft,
  project: string,
): Promise<StarterCommand | Notice | undefined> {
  const event = eventNamed(draft.event);
  const { language } = (event && (await pickOne(CHOICES, { placeHolder: 'In which language?' }))) ?? {};
  if (!event || !language) return undefined;

  const pluginRoot = isInside(machine.configDir, draft.file) ? undefined : pluginRootOf(draft.file);
  const source = { path: draft.file, plugin: pluginRoot ? { root: pluginRoot } : undefined };
  const home = scriptHome(source, project, machine);
  const folder = join(home.root, home.hooks);
  const stem = event.failsClosed ? 'guard' : event.name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
  const name = await inputBox({
    prompt: `The name of the script in ${folder}${draft.handler.command ? '. It takes the place of the command in the form.' : ''}`,
    value: `${stem}.${LANGUAGES[language]}`,
    valueSelection: [0, stem.length],
    validateInput: value => {
      if (!/^\w[\w.-]*$/.test(value)) return 'Use letters, digits, dots, hyphens and underscores.';
      if (language === 'node' && !value.endsWith('.mjs')) return 'The starter is an ES module: end its name in .mjs.';
      if (language === 'powershell' && !value.endsWith('.ps1')) return 'PowerShell runs only a name that ends in .ps1.';
      return existsSync(join(folder, value)) ? 'That file exists already.' : undefined;
    },
  });
  if (!name) return undefined;

  const path = join(folder, name);
  const text = starterScript(event, draft.matcher, language);
  const writes = [{ path, version: versionOf(''), text, executable: true }];
  const bounds = { project, chosen: isOwnSource(source, project, machine) ? [path] : [] };
  const notice = await (await writer()).apply(() => ({ writes, bounds }), `${name} is written.`);
  if (notice.failed) return notice;
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    preserveFocus: true,
    viewColumn: vscode.ViewColumn.One,
  });
  const script = { variable: home.variable, path: `${home.hooks}/${name}` };
  return starterCommand(language, script, projectPlatforms(project, machine));
}
