import { join } from 'node:path';
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../core/config/hook';
import { shorten } from '../core/wording';
import type { RunHost } from '../node/run/gate';
import type { Services } from './services';

const CONSENT = 'mayRunHooks';
const SHOWN_COMMANDS = 8;

/** A folder of ours that stays the same between sessions, since remembered inputs point into it. */
export const storageFolder = ({ storageUri, globalStorageUri }: vscode.ExtensionContext, name: string): string =>
  join((storageUri ?? globalStorageUri).fsPath, name);

/** The editor's side of the gate through which hooks run. */
export function runHost({ context, machine }: Services, signal?: AbortSignal): RunHost {
  return {
    machine,
    scratch: storageFolder(context, 'scratch'),
    trusted: vscode.workspace.isTrusted,
    consent: hooks => consent(context.workspaceState, hooks),
    signal,
  };
}

async function consent(state: vscode.Memento, hooks: Hook[]): Promise<boolean> {
  if (state.get(CONSENT)) return true;
  const commands = hooks.slice(0, SHOWN_COMMANDS).map(hook => shorten(handlerText(hook.written), 400));
  const detail = [
    'The tool call in the sample is never performed, but a hook really runs, with your permissions:',
    [...commands, ...(hooks.length > SHOWN_COMMANDS ? [`and ${hooks.length - SHOWN_COMMANDS} more`] : [])].join('\n'),
    'You are asked once in this workspace.',
  ].join('\n\n');
  const agreed = await vscode.window.showWarningMessage('Run hooks in this workspace?', { modal: true, detail }, 'Run');
  if (agreed) await state.update(CONSENT, true);
  return agreed !== undefined;
}
