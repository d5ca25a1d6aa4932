import * as vscode from 'vscode';

/** A web view takes the focus back late after a click, which would close the question that the click opened. */
const STAYS_OPEN = { ignoreFocusOut: true };

type PickOptions = Omit<vscode.QuickPickOptions, 'canPickMany'>;

export const pickOne = <Item extends vscode.QuickPickItem>(items: readonly Item[], options: PickOptions) =>
  vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN });

export const pickMany = <Item extends vscode.QuickPickItem>(items: readonly Item[], options: PickOptions) =>
  vscode.window.showQuickPick(items, { ...options, ...STAYS_OPEN, canPickMany: true });

export const inputBox = (options: vscode.InputBoxOptions) => vscode.window.showInputBox({ ...options, ...STAYS_OPEN });
