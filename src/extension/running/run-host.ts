import { join } from 'node:path';
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../../core/configuration/hook';
import type { Places } from '../../core/running/dry-run/samples';
import { shortenForConsent } from '../../core/wording';
import { pathOfUri } from '../../node/files/paths';
import type { ScratchHost } from '../../node/run/gate';
import { placesOn } from '../../node/machine';
import type { Services } from '../services';

const CONSENT = 'mayRunHooks';
const SHOWN_COMMANDS = 8;

/** A folder of ours that stays the same between sessions, since remembered inputs point into it. */
export const storageFolder = ({ storageUri, globalStorageUri }: vscode.ExtensionContext, name: string): string =>
  join(pathOfUri(storageUri ?? globalStorageUri), name);

export const commandsOf = (hooks: readonly Hook[]): string[] => hooks.map(hook => handlerText(hook.written));

/** The editor's side of the gate through which hooks run. */
export function runHost(services: Services, signal?: AbortSignal): ScratchHost {
  return {
    machine: services.machine,
    scratch: storageFolder(services.context, 'scratch'),
    trusted: vscode.workspace.isTrusted,
    consent: hooks => consentTo(services, commandsOf(hooks)),
    signal,
  };
}

/** The folders that a sample's paths are made from. */
export function placesIn({ machine, context }: Services, project: string): Places {
  return placesOn(machine, project, storageFolder(context, 'scratch'));
}

export function commandList(commands: string[]): string {
  const shown = commands.slice(0, SHOWN_COMMANDS).map(command => shortenForConsent(command, 400));
  if (commands.length > shown.length) shown.push(`and ${commands.length - shown.length} more`);
  return shown.join('\n');
}

let question: Promise<boolean> | undefined;

/** Asks once in a workspace, showing what is about to run. A run that starts meanwhile waits for the same answer. */
export async function consentTo({ context: { workspaceState } }: Services, commands: string[]): Promise<boolean> {
  if (workspaceState.get(CONSENT)) return true;
  return (question ??= ask(workspaceState, commands).finally(() => (question = undefined)));
}

async function ask(state: vscode.Memento, commands: string[]): Promise<boolean> {
  const detail = [
    'The tool call in the sample is never performed, but a hook really runs, with your permissions:',
    commandList(commands),
    'You are asked once in this workspace.',
  ].join('\n\n');
  const agreed = await vscode.window.showWarningMessage('Run hooks in this workspace?', { modal: true, detail }, 'Run');
  if (agreed) await state.update(CONSENT, true);
  return agreed !== undefined;
}
