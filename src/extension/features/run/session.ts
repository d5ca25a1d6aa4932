import { basename } from 'node:path';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { quickFields } from '../../../core/running/dry-run/quick-fields';
import type { Report } from '../../../core/running/dry-run/report';
import { payloadFor, type Places } from '../../../core/running/dry-run/samples';
import { shownResults } from '../../../core/running/dry-run/shown-results';
import { masked } from '../../../core/secrets';
import type { EventSpec } from '../../../core/spec/event-spec';
import type { JsonObject } from '../../../core/spec/shape';
import { absolutePath } from '../../../node/files/paths';
import { likelySubfolder } from '../../../node/files/project-facts';
import { dryRun, runInSituation, stateBefore } from '../../../node/run/gate';
import type { RunState } from '../../../protocol/run-view';
import type { HookSelection } from '../../running/hook-selection';
import { placesIn, runHost } from '../../running/run-host';
import type { RunTracker } from '../../running/run-tracker';
import { trackRuns } from '../../running/session-panel';
import { withFilesRun, type Snapshot } from '../../running/snapshot';
import type { Services } from '../../services';
import { log } from '../../workbench/log';
import { HookAnswers } from './answers';
import { runCase } from './case-run';
import { confirmRun, isConfirmable } from './confirm';
import { resultOf, shownOnceBy, type LastRun, type RunOptions } from './last-run';
import { RememberedInputs } from './remembered-inputs';
import { runStart } from './script-marks';
import { SessionInput } from './session-input';
import { verify } from './stop-verification';
import type { TracedRun } from './trace-display';

const TRACING = 'traceRuns';

/** One hook or event being tried: its input, its runs and its last report. */
export class RunSession {
  readonly input: SessionInput;
  readonly runs: RunTracker<LastRun>;
  private readonly answers = new HookAnswers();
  inSubfolder = false;
  private tracing: boolean;

  readonly project: string;
  private readonly places: Places;
  private readonly memory: RememberedInputs;
  private readonly subfolder?: string;
  private confirmation: RunState['confirmation'];

  constructor(
    private readonly services: Services,
    readonly event: EventSpec,
    readonly selection: HookSelection,
    private readonly onChange: () => void,
  ) {
    const { configuration, hook, target } = selection;
    const { project } = configuration;
    this.runs = trackRuns(() => this.snapshot, onChange);
    this.project = project;
    this.places = placesIn(services, project);
    this.subfolder = target.case || target.situation ? undefined : likelySubfolder(project);
    this.tracing = target.trace ?? services.context.workspaceState.get(TRACING, false);
    this.memory = new RememberedInputs(services.context.workspaceState);
    const initial = target.input
      ? { payload: payloadFor(event, target.input, this.places) }
      : this.memory.recall(configuration, event.name, hook);
    this.input = new SessionInput(event, this.places, selection, initial, onChange);
  }

  /** What the person typed is theirs to see. An input that came from elsewhere is masked. */
  get shownInput(): JsonObject {
    const { payload } = this.input.current;
    return this.selection.target.input ? masked(payload) : payload;
  }

  get shownReport(): Report | undefined {
    const { last } = this.runs;
    return last?.shownOnce(last.report);
  }

  /** The last run, if it was traced and the switch is still on. */
  get traced(): TracedRun | undefined {
    const { shownReport: report, runs, project } = this;
    return this.tracing && runs.last && report?.changes ? { report, start: runs.last.start, project } : undefined;
  }

  get state(): RunState {
    const { event, runs, answers } = this;
    const { last } = runs;
    const { target } = this.selection;
    const isCase = !!(target.case ?? target.situation);
    const isStep = this.selection.target.case?.step !== undefined;
    // The steps before it settle this field.
    const played = isStep && event.loops && last && !runs.stale ? last.report.payload : undefined;
    const { current: input, samples, revision, badJson } = this.input;
    return {
      event: event.name,
      label: this.selection.label,
      samples: samples.map(({ label, dangerous }) => ({ label, dangerous })),
      sample: input.sample,
      fields: quickFields(event, { ...this.shownInput, ...(played && { stop_hook_active: played.stop_hook_active }) }),
      revision,
      subfolder: this.subfolder,
      inSubfolder: this.inSubfolder,
      answers: answers.texts,
      running: runs.activity !== undefined,
      tracing: this.tracing,
      ...(last && resultOf(last, this.project, answers.restOnModel(last.report))),
      isCase,
      isStep,
      ...(last ? shownResults(event, last.report, this.places) : { results: {} }),
      confirmable: !!last && !isCase && isConfirmable(last.report, this.selection.configuration),
      confirming: runs.activity === 'confirm',
      confirmation: last?.shown(this.confirmation),
      suspects: last?.suspects ?? [],
      consulted: answers.consulted,
      stale: runs.stale,
      problem: badJson ? { message: badJson } : runs.problem,
    };
  }

  get caseSeed(): CaseSeed | undefined {
    const { event, project } = this;
    const { last } = this.runs;
    if (!last) return undefined;
    const fired = last.report.handlers.filter(({ counts }) => counts);
    const answer = fired.map(({ id }) => this.answers.texts[id]).find(Boolean);
    return {
      project,
      event: event.name,
      payload: last.report.payload,
      report: this.shownReport,
      answer,
      state: last.stateFound,
      files: fired.map(({ file }) => file),
    };
  }

  /** The first run, unless matching the hook's `if` took one of the person's real files. */
  async start(): Promise<void> {
    if (this.selection.target.verify) return this.run({ verifying: true });
    const file = !this.selection.target.situation && this.input.realFile;
    if (!file) return this.run();
    this.runs.fail({
      message: `To match the hook, this input names your real ${basename(file)}. Run it if the hook may touch that file.`,
    });
    this.onChange();
  }

  answer(id: string, text: string): Promise<void> {
    this.answers.supply(id, text);
    return this.applyAnswers();
  }

  async askModel(id: string): Promise<void> {
    const { last, activity } = this.runs;
    const { handler } = this.selection.configuration.hooks.find(hook => hook.id === id) ?? {};
    const { question } = last?.report.handlers.find(other => other.id === id) ?? {};
    if (!last || !question || (handler?.type !== 'prompt' && handler?.type !== 'agent') || activity) return;
    await this.runs.track('askModel', async signal => {
      const asked = { handler, question, project: this.project };
      if (await this.answers.askModel(id, last.snapshot.input, asked, runHost(this.services, signal)))
        await this.applyAnswers();
    });
  }

  /** Keeps an input that the person chose, for the next time that this hook is tried. */
  async remember(): Promise<void> {
    const { configuration, hook, target } = this.selection;
    if (this.input.chosen && !target.input)
      await this.memory.remember(configuration, this.event.name, hook, this.input.current);
  }

  /** Sets the switch for this hook and the next. It runs nothing. */
  async setTracing(on: boolean): Promise<void> {
    this.tracing = on;
    this.onChange();
    await this.services.context.workspaceState.update(TRACING, on);
  }

  /** Repeats the last run, traced. The switch stays on for this hook only. */
  trace(): Promise<void> {
    this.tracing = true;
    this.onChange();
    return this.run(this.runs.last?.options);
  }

  async run(options: RunOptions = {}): Promise<void> {
    if (this.input.badJson) return;
    this.confirmation = undefined;
    await this.runs.run(signal => this.runHooks(options, signal));
  }

  async confirm(): Promise<void> {
    const { runs, services, selection, answers } = this;
    // A real session runs all of the event's hooks, so the verdict to hold against it is the combined one.
    if (runs.last?.report.others && !runs.last.verification && !runs.activity) {
      selection.widen();
      await this.run();
    }
    const { last } = runs;
    if (!last || runs.activity || !isConfirmable(last.report, selection.configuration)) return;
    this.confirmation = undefined;
    await runs.track('confirm', async (signal, isCurrent) => {
      const { report } = last;
      const confirmation = await confirmRun(services, selection, last, { ...answers.texts }, signal);
      if (isCurrent() && last.report === report) this.confirmation = confirmation;
    });
  }

  private async runHooks(options: RunOptions, signal: AbortSignal): Promise<LastRun> {
    const { anyway, verifying } = options;
    await this.selection.refresh();
    this.onChange();
    const { event, snapshot, selection, project, places } = this;
    const { configuration, target } = selection;
    const input = this.input.current;
    const hooksToRun = selection.request();
    await this.remember();
    const payload =
      snapshot.inSubfolder && this.subfolder
        ? { ...input.payload, cwd: absolutePath(configuration.project, this.subfolder) }
        : input.payload;
    this.answers.forgetModelAnswersUnless(snapshot.input);
    const asked = { payload, anyway, answers: this.answers.texts, trace: this.tracing };
    const request = { ...hooksToRun, ...asked };
    const host = runHost(this.services, signal);
    const start = runStart(configuration);
    const { situation, contents } = target;
    const stateFound = situation || target.case ? undefined : stateBefore(configuration, request, host);
    const run = situation
      ? await runInSituation({ situation, configuration, request, places, contents }, host)
      : target.case
        ? await runCase(target.case, { event, project, places, request: asked }, host)
        : await (verifying ? verify(event, configuration, request, host) : dryRun(configuration, request, host));
    const ran = run.report.handlers.filter(handler => handler.ran).length;
    log.info(`Dry run of ${event.name}: ${ran} ran, in ${Date.now() - start.time} ms.`);
    const suspects = await selection.suspectsIn(run.report);
    const shownOnce = shownOnceBy(run);
    // Its row can be run again, which needs the real input.
    const listed = { ...shownOnce(run.report), payload: run.report.payload };
    if (!target.draft && !target.case && !situation && !verifying)
      this.services.results.recordDryRun(listed, configuration, shownResults(event, run.report, this.places));
    return { ...run, options, start, shownOnce, suspects, stateFound, snapshot: withFilesRun(snapshot, run.report) };
  }

  /** Works the verdict out again. No hook is started a second time. */
  private async applyAnswers(): Promise<void> {
    const { last } = this.runs;
    this.confirmation = undefined;
    if (last) {
      last.report = last.withAnswers(this.answers.texts);
      last.judgement = undefined;
      last.verification = await last.verifyWithAnswers?.(this.answers.texts);
    }
    this.onChange();
  }

  private get snapshot(): Snapshot {
    return {
      ...this.selection.snapshot,
      input: JSON.stringify(this.input.current.payload),
      inSubfolder: this.inSubfolder,
    };
  }
}
