import { configure, type Configuration } from '../../../core/configuration/configuration';
import type { Hook } from '../../../core/configuration/hook';
import { confirmationOf } from '../../../core/running/confirm/confirmation';
import { whyNotConfirmable } from '../../../core/running/confirm/scene';
import { countedIn } from '../../../core/running/dry-run/decision';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import type { Report } from '../../../core/running/dry-run/report';
import type { Verification } from '../../../core/running/dry-run/verify-stop';
import { ProjectReader } from '../../../node/files/project-reader';
import { confirmInClaude, RunRefused } from '../../../node/run/gate';
import type { RunState } from '../../../protocol/run-view';
import { unseenByClaude } from '../../project/unsaved';
import { claudeProgram, consentToConfirm } from '../../running/confirm';
import type { HookSelection } from '../../running/hook-selection';
import { runHost } from '../../running/run-host';
import type { Services } from '../../services';
import { reportError } from '../../workbench/errors';
import { log } from '../../workbench/log';

interface ShownRun {
  report: Report;
  verification?: Verification;
  /** What repeats the pass of a verification that the report is of. */
  pass?: Pick<RunRequest, 'env' | 'payload'>;
}

function firingIn(report: Report, { hooks }: Configuration): Hook[] {
  return hooks.filter(hook => countedIn(report).some(({ id }) => id === hook.id));
}

/** Whether Confirm is worth offering. Claude Code's own session may still rule it out. */
export const isConfirmable = (report: Report, configuration: Configuration): boolean =>
  report.handlers.every(({ result }) => result !== 'cancelled') &&
  !whyNotConfirmable(report, firingIn(report, configuration), configuration.project);

const UNSAVED_HOOK = 'This hook is not saved. Claude Code does not see it.';

/** Gives the run's input to the person's Claude Code. Undefined if they decline or cancel. */
export async function confirmRun(
  services: Services,
  selection: HookSelection,
  { report, verification, pass }: ShownRun,
  answers: RunRequest['answers'],
  signal: AbortSignal,
): Promise<RunState['confirmation']> {
  try {
    const { project, hooks: edited } = selection.configuration;
    const hooksToRun = { ...selection.request(), only: undefined };
    const saved = configure(project, new ProjectReader(services.machine).files(project, { also: hooksToRun.with }));
    const request: RunRequest = { ...hooksToRun, payload: report.payload, answers, ...pass };
    // The verdict is about one hook among several, so the others must have no say.
    if (report.others > 0) {
      saved.hooks = firingIn(report, saved);
      request.limitedTo = 'hooks';
    }
    const unseen = [...(selection.target.draft ? [UNSAVED_HOOK] : []), ...unseenByClaude([...saved.hooks, ...edited])];
    const observed = await confirmInClaude(claudeProgram(), saved, request, {
      ...runHost(services, signal),
      consent: (hooks, mods = []) => consentToConfirm(services, { hooks, mods }, unseen),
    });
    const second = verification?.passes[verification.telling + 1]?.report;
    const confirmation = confirmationOf(report, { ...observed, caveats: [...observed.caveats, ...unseen] }, second);
    log.info(`Confirmed ${report.event} in Claude Code ${confirmation.version}: ${confirmation.comparison}`);
    return confirmation;
  } catch (error) {
    return signal.aborted || error instanceof RunRefused ? undefined : { error: reportError(error) };
  }
}
