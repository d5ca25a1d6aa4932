import * as vscode from 'vscode';

const required = (text: string): string | undefined => (text.trim() ? undefined : 'This cannot be empty.');

export async function askText(
  title: string,
  prompt: string,
  value: string,
  validateInput = required,
): Promise<string | undefined> {
  return (await vscode.window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true }))?.trim();
}

export async function askNumber(
  title: string,
  prompt: string,
  value: number,
  least: number,
  most: number,
): Promise<number> {
  const inRange = (text: string) =>
    /^\d+$/.test(text.trim()) && +text >= least && +text <= most
      ? undefined
      : `Give a whole number from ${least} to ${most}.`;
  return Number((await askText(title, prompt, String(value), inRange)) ?? value);
}
