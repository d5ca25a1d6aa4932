import * as vscode from 'vscode';
import { EditRefused } from '../../core/configuration/edit/change';
import { ClaudeFailed } from '../../core/running/confirm/claude-failed';
import { BadInput } from '../../core/running/dry-run/payload';
import { stackOf } from '../../node/log-error';
import { RunRefused } from '../../node/run/gate';
import { log } from './log';

/** These are answers to the person, and no fault of Hookwright's. */
const EXPECTED = [BadInput, ClaudeFailed, EditRefused, RunRefused];

/** Logs the stack of an error that is unexpected. Returns the message, which is for the screen alone. */
export function reportError(thrown: unknown): string {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  if (!EXPECTED.some(kind => error instanceof kind)) log.error(`Unexpected ${stackOf(error) ?? 'error'}`);
  return error.message;
}

export const showError = (error: unknown): void => void vscode.window.showErrorMessage(reportError(error));
