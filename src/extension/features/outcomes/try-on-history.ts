import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { handlerText, hookName, type Hook } from '../../../core/configuration/hook';
import { trialSummary } from '../../../core/history/outcomes/dry-runs';
import { mainInput, safeText } from '../../../core/history/outcomes/outcome';
import type { Decision } from '../../../core/running/dry-run/decision';
import { mismatchOf } from '../../../core/running/dry-run/filters';
import { payloadFor } from '../../../core/running/dry-run/samples';
import { eventNamed } from '../../../core/spec/events';
import { plural, shorten, shortenForConsent } from '../../../core/wording';
import { tryRegex } from '../../../node/regex';
import { dryRunner, type DryRun, type FinishedRun } from '../../../node/run/gate';
import { recentCalls, type PastCall } from '../../../node/transcripts/history';
import type { RunTarget } from '../../../protocol/requests';
import { chooseProject, requireFolder } from '../../project/projects';
import { unsavedCaveats } from '../../project/unsaved';
import { placesIn } from '../../running/run-host';
import { cancellable, runWithProgress } from '../../running/run-logged';
import type { Services } from '../../services';
import { pickOne } from '../../workbench/questions';
import { chooseHook, plain } from '../../workbench/quick-pick';
import { targetOf } from './call-actions';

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
    return void vscode.window.showInformationMessage(`This project has no ${EVENT} command hook to run.`);
  return chooseHook(guards, 'Run which hook on past tool calls?');
}

/** Runs a guard on the project's latest real tool calls, and lists those that it would block. */
export async function tryOnHistory(services: Services, given?: RunTarget): Promise<void> {
  const { machine, projects } = services;
  if (!requireFolder('Open a folder to run a hook on its past tool calls.')) return;
  const [project, event] = [given?.project ?? (await chooseProject(machine, given?.file)), eventNamed(EVENT)];
  if (!project || !event) return;
  const configuration = await projects.reload(project);
  const guards = configuration.hooks.filter(
    hook => hook.event === EVENT && hook.handler?.type === 'command' && !hook.dropped,
  );
  const asked = configuration.hooks.find(({ id }) => id === given?.hookId);
  if (asked && !guards.includes(asked)) {
    const why = asked.dropped ?? `Only a ${EVENT} command hook can be run on history.`;
    return void vscode.window.showInformationMessage(`${hookName(asked)} cannot be run. ${why}`);
  }
  const hook = asked ?? (await pickGuard(guards));
  if (!hook) return;

  const name = hookName(hook);
  const places = placesIn(services, project);
  const matches = (call: PastCall) => !mismatchOf(event, hook, inputFor(call, project), places, tryRegex);
  const calls = await cancellable('Looking for past tool calls', async signal => {
    const found = await recentCalls(machine.configDir, project, MOST_CALLS, matches, signal);
    return signal.aborted ? undefined : found;
  });
  if (!calls) return;
  if (calls.length === 0)
    return void vscode.window.showInformationMessage(`No past tool call in this project matches ${name}.`);

  const prepare = (call: PastCall, scratch: string) => {
    const payload = payloadFor(event, inputFor(call, project), { ...places, scratch });
    const request = { event: EVENT, payload, only: hook.id, with: [hook.source.path] };
    return { configuration, request, unattended: true };
  };
  const tried = await runWithProgress(
    services,
    { what: 'Run on history', title: `Running ${name}`, consent: () => confirm(hook, calls.length) },
    { inputs: calls, prepare, executor: dryRunner },
  );
  if (!tried) return;

  const caveats = new Set(tried.flatMap(run => ('result' in run ? unsavedCaveats(run.result.report) : [])));
  if (caveats.size > 0) void vscode.window.showWarningMessage([...caveats].join(' '));
  const input = await pickResult(name, tried, calls.length);
  if (input)
    await vscode.commands.executeCommand('hookwright.runHook', {
      ...targetOf(project, hook),
      input: inputFor(input, project),
      trace: true,
    });
}

async function confirm(hook: Hook, calls: number): Promise<boolean> {
  const question = `Run ${hookName(hook)} on ${plural(calls, 'past tool call')}?`;
  const detail = `The calls are not performed again, but the hook really runs, once for each:\n\n${shortenForConsent(handlerText(hook.written), 400)}`;
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Run')) !== undefined;
}

/** The calls that are listed, in this order. */
const LISTED: [Decision, { icon: string; word: string }][] = [
  ['blocked', { icon: 'circle-slash', word: 'Blocked' }],
  ['failedClosed', { icon: 'error', word: 'Failed, and blocked' }],
  ['asked', { icon: 'question', word: 'Asks' }],
  ['halted', { icon: 'debug-stop', word: 'Ends the turn' }],
  ['failedOpen', { icon: 'error', word: 'Failed, not blocked' }],
  ['notRun', { icon: 'debug-step-over', word: 'Not run' }],
];

const decisionOf = (run: Tried): Decision => ('error' in run ? 'notRun' : run.result.report.decision);

function explain(run: Tried): string | undefined {
  if ('error' in run) return run.error;
  const { decision, verdict, toClaude } = run.result.shown(run.result.report);
  return (decision === 'blocked' ? toClaude[0] : undefined) ?? verdict.reasons[0]?.text ?? verdict.sentence;
}

async function pickResult(name: string, tried: Tried[], planned: number): Promise<PastCall | undefined> {
  const title = trialSummary(name, tried.map(decisionOf), planned);
  const items = LISTED.flatMap(([decision, { icon, word }]) =>
    tried
      .filter(run => decisionOf(run) === decision)
      .map(run => ({
        call: run.input,
        label: `$(${icon}) ${plain(shorten(mainInput(run.input.tool, run.input.input), 120))}`,
        description: `${word} · ${run.input.tool} · ${new Date(run.input.time).toLocaleString()}`,
        detail: plain(shorten(safeText(explain(run)), 200)),
      })),
  );
  if (items.length === 0) return void vscode.window.showInformationMessage(`${title}.`);
  return (
    await pickOne(items, {
      title,
      placeHolder: 'Choose a call to open it in the run view',
    })
  )?.call;
}
