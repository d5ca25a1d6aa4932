import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { handlerText, hookName, type Hook } from '../../core/config/hook';
import { isFailure } from '../../core/dry-run/failure';
import { whyFilteredOut } from '../../core/dry-run/filters';
import { payloadFor } from '../../core/dry-run/samples';
import { mainInput, safeText } from '../../core/outcomes/outcome';
import { eventNamed } from '../../core/spec/events';
import { plural, shorten } from '../../core/wording';
import { tryRegex } from '../../node/regex';
import { dryRunner, RunRefused, type DryRun, type FinishedRun } from '../../node/run/gate';
import { recentCalls, type PastCall } from '../../node/transcripts/history';
import type { RunTarget } from '../../protocol/requests';
import { cancellable } from '../cancellable';
import { hookItem, plain } from '../hook-item';
import { chooseProject } from '../projects';
import { runHost } from '../run-host';
import { runLogged } from '../run-logged';
import type { Services } from '../services';
import { unsavedCaveats } from '../unsaved';

const MOST_CALLS = 200;
const EVENT = 'PreToolUse';

type Tried = FinishedRun<PastCall, DryRun>;

const inputFor = ({ tool, input, cwd }: PastCall, project: string) => ({
  tool_name: tool,
  tool_input: input,
  cwd: existsSync(cwd) ? cwd : project,
});

async function pickGuard(guards: Hook[]): Promise<Hook | undefined> {
  if (guards.length === 0)
    return void vscode.window.showInformationMessage(`This project has no ${EVENT} command hook to try.`);
  const items = guards.map(hook => ({ ...hookItem(hook), hook }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Try which hook on past tool calls?' }))?.hook;
}

/** Runs a guard on the project's latest real tool calls, and lists those that it would block. */
export async function tryOnHistory(services: Services, given?: RunTarget): Promise<void> {
  const { machine, server } = services;
  const [project, event] = [given?.project ?? (await chooseProject(machine, given?.file)), eventNamed(EVENT)];
  if (!project || !event) return;
  const configuration = await server.request('hookwright/configuration', { project });
  const guards = configuration.hooks.filter(
    hook => hook.event === EVENT && hook.handler?.type === 'command' && !hook.dropped,
  );
  const hook = guards.find(({ id }) => id === given?.hookId) ?? (await pickGuard(guards));
  if (!hook) return;

  const name = hookName(hook);
  const places = { project, home: machine.home, scratch: runHost(services).scratch };
  const matches = (call: PastCall) => !whyFilteredOut(event, hook, inputFor(call, project), places, tryRegex);
  const calls = await cancellable('Looking for past tool calls', async signal => {
    const found = await recentCalls(machine.configDir, project, MOST_CALLS, matches, signal);
    return signal.aborted ? undefined : found;
  });
  if (!calls) return;
  if (calls.length === 0)
    return void vscode.window.showInformationMessage(`No past tool call in this project matches ${name}.`);

  const prepare = (call: PastCall, scratch: string) => {
    const payload = payloadFor(event, inputFor(call, project), { ...places, scratch });
    return { configuration, request: { event: EVENT, payload, only: hook.id, with: [hook.source.path] } };
  };
  let tried: Tried[];
  try {
    tried = await cancellable(`Trying ${name}`, (signal, progress) =>
      runLogged(
        'Try on history',
        {
          inputs: calls,
          prepare,
          executor: dryRunner,
          onFinish: (_, done) =>
            progress.report({ message: `${done} of ${calls.length}`, increment: 100 / calls.length }),
        },
        { ...runHost(services, signal), consent: () => confirm(hook, calls.length) },
      ),
    );
  } catch (error) {
    if (!(error instanceof RunRefused)) throw error;
    // Someone who has just said no needs no notice.
    if (!vscode.workspace.isTrusted) void vscode.window.showWarningMessage(error.message);
    return;
  }

  const caveats = new Set(tried.flatMap(run => ('result' in run ? unsavedCaveats(run.result.report) : [])));
  if (caveats.size > 0) void vscode.window.showWarningMessage([...caveats].join(' '));
  const input = await pickResult(name, tried, calls.length);
  if (input)
    await vscode.commands.executeCommand('hookwright.runHook', {
      event: EVENT,
      project,
      file: hook.source.path,
      hookId: hook.id,
      input: inputFor(input, project),
    });
}

async function confirm(hook: Hook, calls: number): Promise<boolean> {
  const question = `Try ${hookName(hook)} on ${plural(calls, 'past tool call')}?`;
  const detail = `The calls are not performed again, but the hook really runs, once for each:\n\n${shorten(handlerText(hook.written), 400)}`;
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Run')) !== undefined;
}

function explain(run: Tried): { icon: string; text?: string } {
  if ('error' in run) return { icon: 'error', text: run.error };
  const { verdict, toClaude } = run.result.report;
  if (verdict.kind === 'blocked') return { icon: 'circle-slash', text: toClaude[0] };
  return { icon: 'error', text: `${verdict.sentence} ${verdict.reasons[0]?.text ?? ''}` };
}

async function pickResult(name: string, tried: Tried[], planned: number): Promise<PastCall | undefined> {
  const failed = tried.filter(run => 'error' in run || run.result.report.handlers.some(isFailure));
  const blocked = tried.filter(run => 'result' in run && run.result.report.blocked && !failed.includes(run));
  const title = [
    `${name} would block ${blocked.length} of ${plural(tried.length, 'call')}`,
    failed.length > 0 && `failed on ${failed.length}`,
    tried.length < planned && `cancelled with ${planned - tried.length} left`,
  ]
    .filter(Boolean)
    .join('; ');
  if (blocked.length + failed.length === 0) return void vscode.window.showInformationMessage(`${title}.`);

  const items = [...blocked, ...failed].map(run => {
    const call = run.input;
    const { icon, text } = explain(run);
    return {
      call,
      label: `$(${icon}) ${plain(shorten(mainInput(call.tool, call.input), 120))}`,
      description: `${call.tool} · ${new Date(call.time).toLocaleString()}`,
      detail: plain(shorten(safeText(text), 200)),
    };
  });
  return (
    await vscode.window.showQuickPick(items, {
      title,
      placeHolder: 'Choose a call to open it in the run view',
      ignoreFocusOut: true,
    })
  )?.call;
}
