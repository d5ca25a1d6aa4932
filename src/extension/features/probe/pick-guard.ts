import * as vscode from 'vscode';
import { isProbeable, whyNotProbed } from '../../../core/running/probe/probeable';
import { PROBED_EVENTS } from '../../../core/spec/events';
import { either } from '../../../core/wording';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import { hookItem } from '../../workbench/hook-item';
import { chooseProject } from '../../project/projects';
import type { Services } from '../../services';

/** Completes a target, by asking for the project and the hook where it names none. */
export async function pickGuard(
  { machine, server }: Services,
  given?: RunTarget,
): Promise<(RunTarget & { project: string }) | undefined> {
  const project = given?.project ?? (await chooseProject(machine, given?.file));
  if (!project) return undefined;
  if (given?.event) return { ...given, project };

  const { hooks } = await server.request('hookwright/configuration', { project });
  const onToolCalls = hooks.filter(({ event }) => PROBED_EVENTS.includes(event));
  const items = onToolCalls.filter(isProbeable).map(hook => ({ ...hookItem(hook), hook }));
  if (items.length === 0) {
    const none = `This project has no hook on ${either(PROBED_EVENTS)} to probe. "Add a Recipe" offers some.`;
    return void vscode.window.showInformationMessage((onToolCalls[0] && whyNotProbed(onToolCalls[0])) ?? none);
  }
  const options = { placeHolder: 'Which guard?', matchOnDescription: true, matchOnDetail: true };
  const { hook } = (await vscode.window.showQuickPick(items, options)) ?? {};
  return hook && { ...hookTarget(hook), project };
}
