import * as vscode from 'vscode';
import { handlerText } from '../../../core/configuration/hook';
import { defaultSample } from '../../../core/running/dry-run/default-sample';
import { inputFor, type Probe } from '../../../core/running/probe/result';
import { progressText } from '../../../core/running/probe/summary';
import { maskedLike } from '../../../core/secrets';
import { eventNamed } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { plural } from '../../../core/wording';
import { planProbe, type ProbePlan } from '../../../node/probe/plan-probe';
import { tryRegex } from '../../../node/regex';
import { runProbe } from '../../../node/run/gate';
import type { ProbeResult, ProbeState } from '../../../protocol/probe-view';
import type { RunTarget } from '../../../protocol/requests';
import { whatChanged, type Basis } from '../../project/basis';
import { unsavedNotes } from '../../project/unsaved';
import { commandList, runHost } from '../../running/run-host';
import { problemOf, standing, type RunProblem } from '../../running/run-problem';
import type { Subject } from '../../running/subject';
import type { Services } from '../../services';
import { log } from '../../workbench/log';
import { tickStep } from '../../workbench/walkthrough';
import { openableRows, resultView } from './result-view';
import { StartingCall } from './starting-call';

/** One question before a probe. Probe again asks only if it would run more, or another command. */
class ProbeConsent {
  private agreed?: { runs: number; commands: string[] };

  async to({ hooks, mostRuns, starts, request }: ProbePlan): Promise<boolean> {
    const commands = hooks.map(hook => handlerText(hook.written));
    const { agreed } = this;
    if (agreed && mostRuns <= agreed.runs && commands.every(command => agreed.commands.includes(command))) return true;

    const detail = [
      'Hookwright never performs these calls, but the hooks really run on them, with your permissions:',
      commandList(commands),
      ...(request.input
        ? []
        : [
            `It tries ${starts.filter(({ decoyOf }) => !decoyOf).length} common calls, and varies only those that are blocked or approved, so it usually needs far fewer runs.`,
          ]),
      'Harmless calls go first. If a hook executes one, nothing else is sent.',
    ].join('\n\n');
    const question = `Probe with up to ${plural(mostRuns, 'run')}?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Probe'))) return false;
    this.agreed = { runs: mostRuns, commands };
    return true;
  }
}

const PROGRESS_EVERY_MS = 100;

/** One guard being probed: its starting call, the probe under way, and the last result. */
export class ProbeSession {
  last?: { plan: ProbePlan; probe: Probe; view: ProbeResult; basis: Basis };
  /** The last probe that ran to its end, which the next is compared with. */
  private whole?: { probe: Probe; from: string };
  private readonly start: StartingCall;
  private readonly consent = new ProbeConsent();
  private running?: { stop: AbortController; shown: NonNullable<ProbeState['running']>; shownAt: number };
  private problem?: RunProblem;

  constructor(
    private readonly services: Services,
    readonly subject: Subject,
    input: JsonObject | undefined,
    private readonly onChange: () => void,
  ) {
    const event = eventNamed(subject.target.event);
    const places = {
      project: subject.configuration.project,
      home: services.machine.home,
      scratch: runHost(services).scratch,
    };
    this.start = new StartingCall(input, event ? defaultSample(event, subject.aim, places, tryRegex).input : {});
  }

  get state(): ProbeState {
    const { last, start } = this;
    return {
      subject: this.subject.label,
      tool: start.tool,
      from: start.text,
      running: this.running?.shown,
      result: last?.view,
      stale: last && whatChanged(last.basis, this.basis),
      problem: standing(this.problem, this.basis),
    };
  }

  setFrom(text: string): void {
    this.start.text = text;
    this.onChange();
  }

  async refresh(): Promise<void> {
    await this.subject.refresh();
    this.onChange();
  }

  async probe(): Promise<void> {
    if (this.running) return;
    const running = (this.running = { stop: new AbortController(), shown: { text: 'Starting…' }, shownAt: 0 });
    this.problem = undefined;
    try {
      await this.refresh();
      const { subject, basis } = this;
      const { event, only: guard, with: joining } = subject.selection();
      const request = { configuration: subject.configuration, event, guard, with: joining, input: this.start.input };
      const plan = planProbe(request, this.services.machine);
      const host = { ...runHost(this.services, running.stop.signal), consent: () => this.consent.to(plan) };
      const probe = await runProbe(plan, host, progress => {
        running.shown = { ...progress, text: progressText(progress) };
        if (Date.now() - running.shownAt < PROGRESS_EVERY_MS) return;
        running.shownAt = Date.now();
        this.onChange();
      });
      this.keep(plan, probe, basis);
    } catch (error) {
      this.problem = problemOf(error, this.basis);
    } finally {
      this.running = undefined;
      this.onChange();
    }
  }

  cancel(): void {
    this.running?.stop.abort();
  }

  /** What opens a row in the run view, with all hooks of the event, as in the probe. */
  targetOfRow(id: number): RunTarget | undefined {
    const row = this.last && openableRows(this.last.probe)[id];
    if (!row) return undefined;
    const { event, file, draft, project } = this.subject.target;
    const without = row.condition?.without;
    return {
      event,
      file,
      draft,
      project,
      input: inputFor(this.last?.plan.request.input, row),
      without: without ? [without] : undefined,
    };
  }

  private keep(plan: ProbePlan, found: Probe, basis: Basis): void {
    log.info(`Probe of ${found.event}: ${found.rows.length} rows${found.cancelled ? ', cancelled' : ''}.`);
    const probe = { ...found, notes: [...found.notes, ...unsavedNotes(plan.hooks, basis)] };
    const earlier = this.whole?.from === basis.input && !probe.cancelled ? this.whole.probe : undefined;
    const { input, configuration } = plan.request;
    const view = resultView(maskedLike(probe, input), maskedLike(earlier, input), configuration.project);
    this.last = { plan, probe, basis, view };
    if (probe.cancelled) return;
    this.whole = { probe, from: basis.input };
    tickStep('probe');
  }

  private get basis(): Basis {
    return { ...this.subject.basis, input: this.start.text, inSubfolder: false };
  }
}
