import * as vscode from 'vscode';

/**
 * The Hookwright output channel, which a person can attach to a report. It takes paths, names, counts and times:
 * never a payload, a hook's command or output, or the text of a file.
 */
export const log = vscode.window.createOutputChannel('Hookwright', { log: true });
