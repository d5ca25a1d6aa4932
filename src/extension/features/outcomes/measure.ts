import * as vscode from 'vscode';
import type { Configuration } from '../../../core/configuration/configuration';
import { hookName, type Hook } from '../../../core/configuration/hook';
import { measure } from '../../../core/history/cost/measurement';
import { safeText } from '../../../core/history/outcomes/outcome';
import { defaultSample } from '../../../core/running/dry-run/default-sample';
import { payloadFor } from '../../../core/running/dry-run/samples';
import { eventNamed } from '../../../core/spec/events';
import { plural } from '../../../core/wording';
import { placesOn } from '../../../node/machine';
import { tryRegex } from '../../../node/regex';
import { dryRunner, type DryRun, type FinishedRun } from '../../../node/run/gate';
import { MEASURED_RUNS, type SampleTimes } from '../../../protocol/cost-view';
import { unsavedCaveats } from '../../project/unsaved';
import { commandsOf, consentTo } from '../../running/run-host';
import { runWithProgress } from '../../running/run-logged';
import type { Services } from '../../services';

/** Times each hook on its sample, one run at a time, so that none slows another. */
export async function measureHooks(
  services: Services,
  configuration: Configuration,
  hooks: Hook[],
): Promise<SampleTimes[]> {
  const samples = new Map<Hook, string>();
  function prepare(hook: Hook, scratch: string) {
    const event = eventNamed(hook.event);
    const places = placesOn(services.machine, configuration.project, scratch);
    const sample = event && defaultSample(event, hook, places, tryRegex);
    const payload = sample ? payloadFor(event, sample.input, places) : {};
    samples.set(hook, sample?.label ?? '');
    return { configuration, request: { event: hook.event, payload, only: hook.id, with: [hook.source.path] } };
  }

  const inputs = hooks.flatMap(hook => Array.from({ length: MEASURED_RUNS }, () => hook));
  const title = `Measuring ${hooks.length === 1 ? hooks.map(hookName).join() : plural(hooks.length, 'hook')}`;
  const consent = () => consentTo(services, commandsOf(hooks));
  const batch = { inputs, prepare, executor: dryRunner };
  const runs = await runWithProgress(services, { what: 'Measure', title, consent }, batch);
  if (!runs) return [];

  const problems = new Set(runs.flatMap(problemsOf));
  if (problems.size > 0) void vscode.window.showWarningMessage([...problems].join(' '));
  const time = new Date().toISOString();
  return hooks.flatMap(hook => {
    const reports = runs.flatMap(run => (run.input === hook && 'result' in run ? run.result.report : []));
    const measured = measure(reports, configuration.hooks).hooks;
    return measured.map(each => ({ ...each, name: safeText(each.name), sample: samples.get(hook) ?? '', time }));
  });
}

function problemsOf(run: FinishedRun<Hook, DryRun>): string[] {
  const unmeasured = (why: string) => `${hookName(run.input)} was not measured. ${why}`;
  if ('error' in run) return [unmeasured(run.error)];
  const { report } = run.result;
  const skipped = report.handlers.find(({ id, ran }) => id === run.input.id && !ran);
  return skipped ? [unmeasured(skipped.why)] : unsavedCaveats(report);
}
