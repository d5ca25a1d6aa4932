import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../../../core/configuration/hook';
import { eventsOf } from '../../../core/history/call';
import type { Diagnosis } from '../../../core/history/calls/diagnosis';
import type { ExplainedCall } from '../../../core/history/calls/explain';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { eventNamed } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { recallCall } from '../../../node/transcripts/history';
import type { CallAction } from '../../../protocol/calls-view';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import type { Services } from '../../services';
import { execute } from '../../workbench/commands';
import { reveal } from '../../workbench/reveal';
import { showNotice } from '../../writing/show-notice';

export type ProjectCall = ExplainedCall & { project: string };

export const targetOf = (project: string, hook: Hook): RunTarget => ({ ...hookTarget(hook), project });

/** The call as input for the hook, or else for its first event. */
function withInput({ call, project }: ProjectCall, hook?: Hook): (RunTarget & { input: JsonObject }) | undefined {
  const target = hook ? targetOf(project, hook) : { event: eventsOf(call)[0] ?? '', project };
  const event = eventNamed(target.event);
  const input = event && recallCall(event, call);
  if (!input) return void vscode.window.showInformationMessage('The transcript no longer holds this call.');
  return { ...target, input: existsSync(call.cwd) ? input : { ...input, cwd: project } };
}

function seedOf(entry: ProjectCall): CaseSeed | undefined {
  const target = withInput(entry);
  if (!target) return undefined;
  const involved = entry.hooks.filter(
    ({ event, status, selection }) => event === target.event && (status !== 'skipped' || selection?.widening),
  );
  // Without a recorded block, the person is asked what the case should expect.
  const block = involved.find(({ outcome }) => outcome?.result === 'blocked');
  return {
    project: entry.project,
    event: target.event,
    payload: target.input,
    outcome: block?.outcome,
    command: block?.hook && handlerText(block.hook.written),
    files: involved.flatMap(({ hook }) => hook?.source.path ?? []),
  };
}

export const CALL_ACTIONS: Record<CallAction, (entry: ProjectCall, hook?: Hook) => unknown> = {
  runAgain: (entry, hook) => execute(hook ? 'runHook' : 'runEvent', withInput(entry, hook)),
  probe: (entry, hook) => execute('probe', withInput(entry, hook)),
  saveCase: entry => execute('saveCase', seedOf(entry)),
  goToHook: (_, hook) => hook && reveal(hook.source.path, hook.line),
  follow: ({ project }, hook) => execute('whyNotFired', hook && targetOf(project, hook)),
  copy({ call, hooks }) {
    const related = hooks.filter(({ selection }) => !selection?.unrelated);
    const lines = [
      [call.time, call.tool ?? 'Prompt', call.input],
      ...related.map(({ status, event, name, why }) => ['', status, event, name, why]),
    ];
    return vscode.env.clipboard.writeText(lines.map(cells => cells.join('\t')).join('\n'));
  },
};

export async function applyFix(services: Services, project: string, fix: NonNullable<Diagnosis['fix']>): Promise<void> {
  const plan = () => services.projects.planEdit(project, fix.intent);
  void showNotice(services, await (await services.writer()).apply(plan, fix.done));
}
