import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { handlerText, type Hook } from '../../../core/configuration/hook';
import { eventsOf } from '../../../core/history/call';
import type { SessionSeed } from '../../../core/history/calls/as-steps';
import type { Diagnosis } from '../../../core/history/calls/diagnosis';
import type { ExplainedCall } from '../../../core/history/calls/explain';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { MOST_STEPS } from '../../../core/running/cases/step';
import { eventNamed } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { recallBranch, recallCall, recallMoments } from '../../../node/transcripts/history';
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
    branch: recallBranch(entry.call.origin),
    command: block?.hook && handlerText(block.hook.written),
    files: involved.flatMap(({ hook }) => hook?.source.path ?? []),
  };
}

/** Saves calls of one project, with the stops among them, as one case with steps. */
export async function saveSteps({ projects }: Services, entries: ProjectCall[]): Promise<unknown> {
  const refuse = (why: string) => void vscode.window.showInformationMessage(why);
  const project = entries[0]?.project;
  if (!project || entries.some(entry => entry.project !== project))
    return refuse('A case belongs to one project. Select the calls of one.');
  const tooMany = `A case holds up to ${MOST_STEPS} steps. Select fewer calls.`;
  if (entries.length > MOST_STEPS) return refuse(tooMany);
  const moments = recallMoments(entries.map(({ call }) => call));
  if (!moments) return refuse('The transcript no longer holds all of these calls.');
  if (moments.length === 0) return refuse('Claude Code turned these calls down before any hook saw them.');
  if (moments.length > MOST_STEPS) return refuse(tooMany);

  const onCalls = entries.flatMap(({ hooks }) =>
    hooks.flatMap(({ hook, status }) => (status !== 'skipped' && hook) || []),
  );
  const { hooks } = await projects.reload(project);
  const hasStop = moments.some(({ step }) => step.stop !== undefined);
  const onStops = hooks.filter(({ event, source }) => hasStop && event === 'Stop' && !source.condition);
  const seed: SessionSeed = { project, moments, files: [...onCalls, ...onStops].map(({ source }) => source.path) };
  return execute('saveCase', seed);
}

export const CALL_ACTIONS: Record<CallAction, (entry: ProjectCall, hook?: Hook) => unknown> = {
  runAgain(entry, hook) {
    const target = withInput(entry, hook);
    return execute(hook ? 'runHook' : 'runEvent', target && { ...target, trace: true });
  },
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
