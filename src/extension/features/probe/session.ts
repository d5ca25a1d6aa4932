import * as vscode from 'vscode';
import { defaultSample } from '../../../core/running/dry-run/default-sample';
import { changesText, comparedWith, remember, type ProbeHistory } from '../../../core/running/probe/changes';
import { isProbedAsGuard } from '../../../core/running/probe/probeable';
import { inputFor, type Probe } from '../../../core/running/probe/result';
import { progressText } from '../../../core/running/probe/summary';
import { maskedLike } from '../../../core/secrets';
import { eventNamed, PROBED_EVENTS } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { plural } from '../../../core/wording';
import { planProbe, type ProbePlan } from '../../../node/probe/plan-probe';
import { tryRegex } from '../../../node/regex';
import { factsOf, runProbe } from '../../../node/run/gate';
import type { ProbeResult, ProbeState } from '../../../protocol/probe-view';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import { unsavedNotes } from '../../project/unsaved';
import type { HookSelection } from '../../running/hook-selection';
import { commandList, commandsOf, placesIn, runHost } from '../../running/run-host';
import type { RunTracker } from '../../running/run-tracker';
import { trackRuns } from '../../running/session-panel';
import type { Snapshot } from '../../running/snapshot';
import type { Services } from '../../services';
import { tickStep } from '../../workbench/commands';
import { log } from '../../workbench/log';
import { openableRows, resultView } from './result-view';
import { StartingCall } from './starting-call';

/** One question before a probe. Probe again asks only if it would run more, or another command. */
class ProbeConsent {
  private agreed?: { runs: number; commands: string[] };

  async to({ hooks, mostRuns, starts, request, sampled }: ProbePlan): Promise<boolean> {
    const commands = commandsOf(hooks);
    const { agreed } = this;
    if (agreed && mostRuns <= agreed.runs && commands.every(command => agreed.commands.includes(command))) return true;

    const ofHook = [
      'The hook really runs each time, in a scratch project and with your permissions. If it notifies or posts, it will do so:',
      commandList(commands),
    ];
    const ofGuard = [
      'Hookwright never performs these calls, but the hooks really run on them, with your permissions:',
      commandList(commands),
      ...(request.input
        ? []
        : [
            `It starts from ${plural(starts.filter(({ decoyOf }) => !decoyOf).length, 'call')}, and varies only those that are blocked or approved, so it usually needs far fewer runs.`,
          ]),
      'Harmless calls go first. If a hook executes one, nothing else is sent.',
    ];
    const detail = (sampled.length > 0 ? ofHook : ofGuard).join('\n\n');
    const question = `Probe with up to ${plural(mostRuns, 'run')}?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Probe'))) return false;
    this.agreed = { runs: mostRuns, commands };
    return true;
  }
}

const PROGRESS_EVERY_MS = 100;

interface LastProbe {
  plan: ProbePlan;
  probe: Probe;
  view: ProbeResult;
  snapshot: Snapshot;
}

/** One hook being probed: its starting call, the probe under way, and the last result. */
export class ProbeSession {
  readonly runs: RunTracker<LastProbe>;
  /** Of the probes that ran to their end, by the text in From. */
  private readonly histories = new Map<string, ProbeHistory>();
  private readonly start: StartingCall;
  private readonly consent = new ProbeConsent();
  private progress: ProbeState['running'];

  constructor(
    private readonly services: Services,
    readonly selection: HookSelection,
    input: JsonObject | undefined,
    private readonly onChange: () => void,
  ) {
    const event = eventNamed(selection.target.event);
    const places = placesIn(services, selection.configuration.project);
    this.runs = trackRuns(() => this.snapshot, onChange);
    this.start = new StartingCall(input, event ? defaultSample(event, selection.aim, places, tryRegex).input : {});
  }

  get state(): ProbeState {
    const { runs, start } = this;
    const { hook, target, label } = this.selection;
    return {
      label,
      isGuard: hook ? isProbedAsGuard(hook) : PROBED_EVENTS.includes(target.event),
      tool: start.tool,
      from: start.text,
      running: runs.activity && this.progress,
      result: runs.last?.view,
      stale: runs.stale,
      problem: runs.problem,
    };
  }

  setFrom(text: string): void {
    this.start.text = text;
    this.onChange();
  }

  async probe(): Promise<void> {
    if (this.runs.activity) return;
    this.progress = { text: 'Starting…' };
    await this.runs.run(signal => this.runHooks(signal), { keepLast: true });
  }

  /** What opens a row in the run view, with the hooks that it ran in the probe. */
  targetOfRow(id: number): RunTarget | undefined {
    const { last } = this.runs;
    const row = last && openableRows(last.probe)[id];
    if (!row) return undefined;
    const { event, file, draft, project } = this.selection.target;
    const sampled = last.plan.sampled.find(({ hook }) => hook.id === row.hook?.id);
    if (sampled) {
      const { situation } = row.condition ?? {};
      return { ...hookTarget(sampled.hook), draft, project, input: sampled.payload, situation, trace: true };
    }
    const without = row.condition?.without;
    const contents = last.plan.scratchSetup;
    return {
      event,
      file,
      draft,
      project,
      input: inputFor(last.plan.request.input, row),
      without: without ? [without] : undefined,
      ...(contents && { situation: 'plain', contents }),
      trace: true,
    };
  }

  private async runHooks(signal: AbortSignal): Promise<LastProbe> {
    await this.selection.refresh();
    this.onChange();
    const { selection, snapshot } = this;
    const { event, only: guard, with: joining } = selection.request();
    const request = { configuration: selection.configuration, event, guard, with: joining, input: this.start.input };
    const asking = runHost(this.services, signal);
    const plan = planProbe(request, asking.machine, factsOf(request.configuration.project, asking));
    const host = { ...asking, consent: () => this.consent.to(plan) };
    let shownAt = 0;
    const probe = await runProbe(plan, host, progress => {
      this.progress = { ...progress, text: progressText(progress) };
      if (Date.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = Date.now();
      this.onChange();
    });
    return this.finish(plan, probe, snapshot);
  }

  private finish(plan: ProbePlan, found: Probe, snapshot: Snapshot): LastProbe {
    log.info(`Probe of ${found.event}: ${found.rows.length} rows${found.cancelled ? ', cancelled' : ''}.`);
    const history = found.cancelled ? undefined : this.histories.get(snapshot.input);
    const noted = { ...found, notes: [...found.notes, ...unsavedNotes(plan.hooks, snapshot)] };
    const probe = history ? comparedWith(history, noted) : noted;
    const { input, configuration } = plan.request;
    const view = resultView(maskedLike(probe, input), history && changesText(history, probe), configuration.project);
    if (!probe.cancelled) {
      this.histories.set(snapshot.input, remember(history, probe));
      tickStep('probe');
    }
    return { plan, probe, snapshot, view };
  }

  private get snapshot(): Snapshot {
    return { ...this.selection.snapshot, input: this.start.text, inSubfolder: false };
  }
}
