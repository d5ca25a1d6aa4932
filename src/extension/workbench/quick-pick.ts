import type * as vscode from 'vscode';
import { hookName, shownText, sourceLabel, type Hook } from '../../core/configuration/hook';
import { shorten } from '../../core/wording';
import { pickOne } from './questions';

/** A user's `$(name)` would be drawn as an icon. Before any other `$(`, VS Code would show the backslash. */
export const plain = (text: string): string => text.replace(/\$\([a-z\d-]+(~[a-z]+)?\)/gi, '\\$&');

export function hookItem(hook: Hook): vscode.QuickPickItem {
  return {
    label: plain(hookName(hook)),
    description: plain([hook.event, hook.matcher, sourceLabel(hook.source)].filter(Boolean).join(' · ')),
    detail: hook.dropped ? `$(warning) ${plain(hook.dropped)}` : plain(shorten(shownText(hook.written), 200)),
  };
}

export async function chooseHook(hooks: Hook[], placeHolder: string): Promise<Hook | undefined> {
  const items = hooks.map(hook => ({ ...hookItem(hook), hook }));
  const options = { placeHolder, matchOnDescription: true, matchOnDetail: true };
  return (await pickOne(items, options))?.hook;
}
