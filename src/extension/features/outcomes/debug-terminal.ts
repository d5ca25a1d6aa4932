import * as vscode from 'vscode';
import { chooseProject } from '../../project/projects';
import type { Services } from '../../services';

/** Types the command and leaves Enter to the person. */
export async function openDebugTerminal({ machine }: Services): Promise<void> {
  const cwd = await chooseProject(machine, undefined);
  if (!cwd) return;
  const terminal = vscode.window.createTerminal({ cwd });
  terminal.sendText('claude --debug=hooks', false);
  terminal.show();
}
