import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../../../core/configuration/hook';
import { answerBehind } from '../../../core/history/outcomes/replay';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { eventNamed } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { recallBranch, recallInput } from '../../../node/transcripts/history';
import type { RowAction } from '../../../protocol/outcomes-view';
import type { RunTarget } from '../../../protocol/requests';
import { execute } from '../../workbench/commands';
import { chooseHook } from '../../workbench/quick-pick';
import { reveal } from '../../workbench/reveal';
import type { FeedEntry } from './feed';

/** The person chooses wherever the transcript leaves a doubt, even among one. */
async function hookOf({ row, candidates }: FeedEntry): Promise<Hook | undefined> {
  if (row.hookId) return candidates[0];
  if (candidates.length === 0)
    return void vscode.window.showInformationMessage('No hook in the project fits this outcome any more.');
  return chooseHook(candidates, 'The transcript does not say which hook this was. These could have run.');
}

function inputOf({ row, payload, project }: FeedEntry): JsonObject | undefined {
  const event = eventNamed(row.event);
  const input = payload ?? (event && recallInput(event, row));
  if (!input)
    return void vscode.window.showInformationMessage('The transcript does not hold the input of this outcome.');
  return existsSync(String(input.cwd)) ? input : { ...input, cwd: project };
}

function targetOf({ row, project }: FeedEntry, hook: Hook | undefined): RunTarget {
  return { event: row.event, project, file: hook?.source.path, hookId: hook?.id };
}

/** Undefined where the transcript leaves a doubt. */
const knownHook = ({ row, candidates }: FeedEntry) => (row.hookId ? candidates[0] : undefined);

function withInput(entry: FeedEntry): RunTarget | undefined {
  const input = inputOf(entry);
  return input && { ...targetOf(entry, knownHook(entry)), input };
}

export const ACTIONS: Record<RowAction, (entry: FeedEntry) => unknown> = {
  async goToHook(entry) {
    const hook = await hookOf(entry);
    if (hook) await reveal(hook.source.path, hook.line);
  },

  runAgain(entry) {
    const target = withInput(entry);
    return execute(knownHook(entry) ? 'runHook' : 'runEvent', target && { ...target, trace: true });
  },

  probe: entry => execute('probe', withInput(entry)),

  saveCase(entry) {
    const { row, project, candidates } = entry;
    const payload = inputOf(entry);
    const seed: CaseSeed | undefined = payload && {
      project,
      event: row.event,
      payload,
      outcome: row,
      branch: recallBranch(row.origin),
      answer: answerBehind(row, knownHook(entry)),
      command: row.hookId && candidates[0] && handlerText(candidates[0].written),
      files: candidates.map(hook => hook.source.path),
    };
    return execute('saveCase', seed);
  },

  async tryOnHistory(entry) {
    const hook = await hookOf(entry);
    if (hook) await vscode.commands.executeCommand('hookwright.tryOnHistory', targetOf(entry, hook));
  },

  copy({ row }) {
    const { time, result, event, matched, input, command, exitCode, durationMs, message, dryRun } = row;
    const figures = [exitCode !== null && `exit ${exitCode}`, durationMs !== null && `${durationMs} ms`];
    const cells = [time, result, dryRun && 'dry run', event, matched, input, command, ...figures, message];
    return vscode.env.clipboard.writeText(cells.filter(Boolean).join('\t'));
  },
};
