import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import * as vscode from 'vscode';
import { LANGUAGES, starterScript, type Language } from '../../core/editing/starters';
import { eventNamed } from '../../core/spec/events';
import { isInside, pluginRootOf } from '../../node/files/locations';
import type { Machine } from '../../node/machine';
import type { Draft } from '../../protocol/editor-view';

const CHOICES: (vscode.QuickPickItem & { language: Language })[] = [
  { label: 'Shell', description: 'reads the payload with jq', language: 'shell' },
  { label: 'Python', description: 'needs python3', language: 'python' },
  { label: 'Node', description: 'needs node', language: 'node' },
];

/** The folder for a hook file's scripts, and how a command names it so that `cd` and spaces do no harm. */
function scriptFolder(
  file: string,
  project: string,
  { configDir, home }: Machine,
): { folder: string; reference: string } {
  if (isInside(configDir, file)) {
    const isUsual = relative(home, configDir) === '.claude';
    return {
      folder: join(configDir, 'hooks'),
      reference: isUsual ? '"$HOME"/.claude/hooks' : '"$CLAUDE_CONFIG_DIR"/hooks',
    };
  }
  const plugin = pluginRootOf(file);
  if (plugin) return { folder: join(plugin, 'hooks'), reference: '"${CLAUDE_PLUGIN_ROOT}"/hooks' };
  return { folder: join(project, '.claude', 'hooks'), reference: '"$CLAUDE_PROJECT_DIR"/.claude/hooks' };
}

/** Asks for a language and a name, writes the starter, and returns the command that runs it. */
export async function newScript(draft: Draft, project: string, machine: Machine): Promise<string | undefined> {
  const event = eventNamed(draft.event);
  const { language } =
    (event && (await vscode.window.showQuickPick(CHOICES, { placeHolder: 'In which language?' }))) ?? {};
  if (!event || !language) return undefined;

  const { folder, reference } = scriptFolder(draft.file, project, machine);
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
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, starterScript(event, draft.matcher, language), { flag: 'wx', mode: 0o755 });
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    preserveFocus: true,
    viewColumn: vscode.ViewColumn.One,
  });
  return `${reference}/${name}`;
}
