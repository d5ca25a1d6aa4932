import { configure } from '../../../core/configuration/configuration';
import { confirmationOf } from '../../../core/running/confirm/confirmation';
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
  /** The variables that the report's hooks were given. */
  env?: RunRequest['env'];
}

const UNSAVED_HOOK = 'This hook is not saved. Claude Code does not see it.';

/** Gives the run's input to the person's Claude Code. Undefined if they decline or cancel. */
export async function confirmRun(
  services: Services,
  selection: HookSelection,
  { report, verification, env }: ShownRun,
  answers: RunRequest['answers'],
  signal: AbortSignal,
): Promise<RunState['confirmation']> {
  try {
    const { project, hooks: edited } = selection.configuration;
    const { only, ...hooksToRun } = selection.request();
    const saved = configure(project, new ProjectReader(services.machine).files(project, { also: hooksToRun.with }));
    const request: RunRequest = { ...hooksToRun, payload: report.payload, answers, env };
    // The verdict is about one hook among several, so the others must have no say.
    if (report.others > 0) {
      saved.hooks = saved.hooks.filter(({ id }) => id === only);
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
