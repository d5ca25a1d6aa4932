import { basename } from 'node:path';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { quickFields } from '../../../core/running/dry-run/quick-fields';
import { payloadFor, type Places } from '../../../core/running/dry-run/samples';
import { masked } from '../../../core/secrets';
import type { EventSpec } from '../../../core/spec/event-spec';
import type { JsonObject } from '../../../core/spec/shape';
import { absolutePath } from '../../../node/files/paths';
import { likelySubfolder } from '../../../node/files/subfolder';
import { dryRun, type DryRun } from '../../../node/run/gate';
import type { RunState } from '../../../protocol/run-view';
import { whatChanged, withCrashes, type Basis } from '../../project/basis';
import { runHost, storageFolder } from '../../running/run-host';
import { problemOf, standing, type RunProblem } from '../../running/run-problem';
import type { Subject } from '../../running/subject';
import type { Services } from '../../services';
import { log } from '../../workbench/log';
import { HookAnswers, withEditorCaveats } from './answers';
import { confirmRun } from './confirm';
import { RememberedInputs } from './remembered-inputs';
import { SessionInput } from './session-input';
import { verify, type VerifiedRun } from './stop-verification';

/** One hook or event being tried: its input, its runs and its last report. */
export class RunSession {
  readonly input: SessionInput;
  private readonly answers = new HookAnswers();
  inSubfolder = false;

  private readonly places: Places;
  private readonly memory: RememberedInputs;
  private readonly subfolder?: string;
  private confirmation: RunState['confirmation'];
  private running?: AbortController;
  /** The last of those that was a confirmation. */
  private confirming?: AbortController;
  private problem?: RunProblem;
  private last?: DryRun & Partial<VerifiedRun> & { basis: Basis; suspects: RunState['suspects'] };

  constructor(
    private readonly services: Services,
    readonly event: EventSpec,
    readonly subject: Subject,
    private readonly onChange: () => void,
  ) {
    const { configuration, hook, target } = subject;
    const { project } = configuration;
    this.places = { project, home: services.machine.home, scratch: storageFolder(services.context, 'scratch') };
    this.subfolder = likelySubfolder(project);
    this.memory = new RememberedInputs(services.context.workspaceState);
    const initial = target.input
      ? { payload: payloadFor(event, target.input, this.places) }
      : this.memory.recall(configuration, event.name, hook);
    this.input = new SessionInput(event, this.places, subject.aim, initial, onChange);
  }

  get project(): string {
    return this.places.project;
  }

  /** What the person typed is theirs to see. An input that came from elsewhere is masked. */
  get shownInput(): JsonObject {
    const { payload } = this.input.current;
    return this.subject.target.input ? masked(payload) : payload;
  }

  get state(): RunState {
    const { event, last, answers } = this;
    const { current: input, samples, revision, badJson } = this.input;
    return {
      event: event.name,
      subject: this.subject.label,
      samples: samples.map(({ label, dangerous }) => ({ label, dangerous })),
      sample: input.sample,
      fields: quickFields(event, this.shownInput),
      revision,
      subfolder: this.subfolder,
      inSubfolder: this.inSubfolder,
      answers: answers.texts,
      running: this.running !== undefined,
      report: last?.shown(withEditorCaveats(last.report, answers.restOnModel(last.report), last.basis)),
      verification: last?.shown(last.verification),
      confirming: this.running !== undefined && this.running === this.confirming,
      confirmation: last?.shown(this.confirmation),
      suspects: last?.suspects ?? [],
      consulted: answers.consulted,
      stale: last && whatChanged(last.basis, this.basis),
      problem: badJson ? { message: badJson } : standing(this.problem, this.basis),
    };
  }

  get caseSeed(): CaseSeed | undefined {
    const { last, event, project } = this;
    if (!last) return undefined;
    const fired = last.report.handlers.filter(({ counts }) => counts);
    const answer = fired.map(({ id }) => this.answers.texts[id]).find(Boolean);
    return {
      project,
      event: event.name,
      payload: last.report.payload,
      report: last.shown(last.report),
      answer,
      files: fired.map(({ file }) => file),
    };
  }

  /** The first run, unless matching the hook's `if` took one of the person's real files. */
  async start(): Promise<void> {
    if (this.subject.target.verify) return this.run({ verifying: true });
    const file = this.input.realFile;
    if (!file) return this.run();
    this.problem = {
      message: `To match the hook, this input names your real ${basename(file)}. Run it if the hook may touch that file.`,
      basis: this.basis,
    };
    this.onChange();
  }

  answer(id: string, text: string): Promise<void> {
    this.answers.supply(id, text);
    return this.applyAnswers();
  }

  async askModel(id: string): Promise<void> {
    const { last, project } = this;
    const { handler } = this.subject.configuration.hooks.find(hook => hook.id === id) ?? {};
    const { question } = last?.report.handlers.find(other => other.id === id) ?? {};
    if (!last || !question || (handler?.type !== 'prompt' && handler?.type !== 'agent') || this.running) return;
    const running = (this.running = new AbortController());
    const host = runHost(this.services, running.signal);
    const asking = this.answers.askModel(id, last.basis.input, { handler, question, project }, host);
    this.onChange();
    if (await asking) await this.applyAnswers();
    if (this.running === running) this.running = undefined;
    this.onChange();
  }

  async refresh(): Promise<void> {
    await this.subject.refresh();
    this.onChange();
  }

  /** Keeps an input that the person chose, for the next time that this hook is tried. */
  async remember(): Promise<void> {
    const { configuration, hook, target } = this.subject;
    if (this.input.chosen && !target.input)
      await this.memory.remember(configuration, this.event.name, hook, this.input.current);
  }

  async run({ anyway = [], verifying = false }: { anyway?: string[]; verifying?: boolean } = {}): Promise<void> {
    if (this.input.badJson) return;
    this.cancel();
    const running = (this.running = new AbortController());
    this.problem = this.confirmation = undefined;
    try {
      await this.refresh();
      const { event, basis, subject } = this;
      const { configuration, hook } = subject;
      const input = this.input.current;
      const selection = subject.selection();
      await this.remember();
      const payload =
        basis.inSubfolder && this.subfolder
          ? { ...input.payload, cwd: absolutePath(configuration.project, this.subfolder) }
          : input.payload;
      this.answers.forgetModelAnswersUnless(basis.input);
      const request = { ...selection, payload, anyway, answers: this.answers.texts };
      const host = runHost(this.services, running.signal);
      const started = Date.now();
      const run = await (verifying ? verify(configuration, hook, request, host) : dryRun(configuration, request, host));
      const ran = run.report.handlers.filter(handler => handler.ran).length;
      log.info(`Dry run of ${event.name}: ${ran} ran, in ${Date.now() - started} ms.`);
      const suspects = await subject.suspectsIn(run.report);
      if (this.running === running) this.last = { ...run, suspects, basis: withCrashes(basis, run.report) };
      // Its row can be run again, which needs the real input.
      const listed = { ...run.shown(run.report), payload: run.report.payload };
      if (!this.subject.target.draft && !verifying) this.services.results.recordDryRun(listed, configuration);
    } catch (error) {
      if (this.running !== running) return;
      this.last = undefined;
      this.problem = problemOf(error, this.basis);
    } finally {
      if (this.running === running) this.running = undefined;
      this.onChange();
    }
  }

  async confirm(): Promise<void> {
    // A real session runs all of the event's hooks, so the verdict to hold against it is the combined one.
    if (this.last?.report.others && !this.last.verification && !this.running) {
      this.subject.widen();
      await this.run();
    }
    const { last, services, subject, answers } = this;
    if (!last || this.running || last.report.handlers.some(({ result }) => result === 'cancelled')) return;
    const running = (this.running = this.confirming = new AbortController());
    this.confirmation = undefined;
    this.onChange();
    const [report, texts] = [last.report, { ...answers.texts }];
    const confirmation = await confirmRun(services, subject, last, texts, running.signal);
    if (this.running !== running) return;
    if (last.report === report) this.confirmation = confirmation;
    this.running = undefined;
    this.onChange();
  }

  cancel(): void {
    this.running?.abort();
  }

  /** Works the verdict out again. No hook is started a second time. */
  private async applyAnswers(): Promise<void> {
    const { last } = this;
    this.confirmation = undefined;
    if (last) {
      last.report = last.withAnswers(this.answers.texts);
      last.verification = await last.verifyWithAnswers?.(this.answers.texts);
    }
    this.onChange();
  }

  private get basis(): Basis {
    return { ...this.subject.basis, input: JSON.stringify(this.input.current.payload), inSubfolder: this.inSubfolder };
  }
}
