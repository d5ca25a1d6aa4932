import { basename, resolve } from 'node:path';
import * as vscode from 'vscode';
import type { CaseSeed } from '../../core/cases/new-case';
import type { Configuration } from '../../core/config/configuration';
import { hookName, type Hook } from '../../core/config/hook';
import { follow, trailOf, type HookTrail } from '../../core/config/identity';
import { sourceLabel } from '../../core/config/source';
import { BadInput } from '../../core/dry-run/payload';
import { quickFields } from '../../core/dry-run/quick-fields';
import type { Report } from '../../core/dry-run/report';
import { mapStrings, payloadFor, type Places } from '../../core/dry-run/samples';
import { maskSecrets } from '../../core/secrets';
import type { EventSpec } from '../../core/spec/event-spec';
import { likelySubfolder } from '../../node/files/subfolder';
import { consultModel, dryRun, RunRefused, type DryRun } from '../../node/run/gate';
import type { RunTarget } from '../../protocol/requests';
import type { RunState, Verification } from '../../protocol/run-view';
import { log } from '../log';
import { runHost, storageFolder } from '../run-host';
import type { Services } from '../services';
import { withEditorCaveats } from './caveats';
import { configurationFor } from './configuration';
import { RememberedInputs, type Input } from './remembered-inputs';
import { SessionInput } from './session-input';
import { verify } from './stop-verification';

/** One hook or event being tried: its input, its runs and its last report. */
export class RunSession {
  readonly input: SessionInput;
  private readonly answers: Record<string, string> = {};
  private readonly consulted: RunState['consulted'] = {};
  inSubfolder = false;

  private readonly places: Places;
  private readonly memory: RememberedInputs;
  private readonly subfolder: string;
  private trail?: HookTrail;
  private running?: AbortController;
  private problem?: RunState['problem'];
  private last?: DryRun & { input: Input; hooks: string; verification?: Verification };

  constructor(
    private readonly services: Services,
    readonly event: EventSpec,
    private readonly target: RunTarget,
    private configuration: Configuration,
    private hook: Hook | undefined,
    private readonly onChange: () => void,
  ) {
    const { project, hooks } = configuration;
    this.places = { project, home: services.machine.home, scratch: storageFolder(services.context, 'scratch') };
    this.subfolder = likelySubfolder(project) ?? '..';
    this.trail = hook && trailOf(hook, hooks);
    this.memory = new RememberedInputs(services.context.workspaceState);

    const aim =
      hook ??
      hooks.find(other => other.event === event.name && (target.file ?? other.source.path) === other.source.path);
    const initial = target.input
      ? { payload: payloadFor(event, target.input, this.places) }
      : this.memory.recall(configuration, event.name, hook);
    this.input = new SessionInput(event, this.places, aim, initial, onChange);
  }

  get project(): string {
    return this.places.project;
  }

  /** As it may be put on screen. */
  shown<T>(value: T): T {
    return this.target.input ? (mapStrings(value, maskSecrets) as T) : value;
  }

  get state(): RunState {
    const { event, hook, last } = this;
    const { current: input, samples, revision, badJson } = this.input;
    const changed = last?.hooks === this.hooksInPlay() ? last.input !== input && 'The input has' : 'The hook has';
    return {
      event: event.name,
      subject: hook ? `${hookName(hook)} · ${this.target.draft ? 'not saved' : sourceLabel(hook.source)}` : 'All hooks',
      samples: samples.map(({ label, dangerous }) => ({ label, dangerous })),
      sample: input.sample,
      fields: this.shown(quickFields(event, input.payload)),
      revision,
      subfolder: this.subfolder,
      inSubfolder: this.inSubfolder,
      answers: this.answers,
      running: this.running !== undefined,
      report: this.shown(last?.report),
      verification: last?.verification,
      consulted: this.consulted,
      stale: last && changed ? `${changed} changed since this run.` : undefined,
      problem: badJson ? { message: badJson } : this.problem,
    };
  }

  get caseSeed(): CaseSeed | undefined {
    const { last, event, project } = this;
    if (!last) return undefined;
    const fired = last.report.handlers.filter(({ counts }) => counts);
    const answer = fired.map(({ id }) => this.answers[id]).find(Boolean);
    return {
      project,
      event: event.name,
      payload: last.report.payload,
      report: last.report,
      answer,
      files: fired.map(({ file }) => file),
    };
  }

  /** The first run, unless matching the hook's `if` took one of the person's real files. */
  async start(): Promise<void> {
    if (this.target.verify) return this.run({ verifying: true });
    const file = this.input.realFile;
    if (!file) return this.run();
    this.problem = {
      message: `To match the hook, this input names your real ${basename(file)}. Run it if the hook may touch that file.`,
    };
    this.onChange();
  }

  /** Works the verdict out again with a supplied answer. No hook is started a second time. */
  answer(id: string, text: string, fromModel = false): void {
    this.answers[id] = text;
    if (fromModel) this.consulted[id] = 'answered';
    else Reflect.deleteProperty(this.consulted, id);
    if (this.last)
      Object.assign(this.last, {
        report: this.annotated(this.last.withAnswers(this.answers)),
        verification: undefined,
      });
    this.onChange();
  }

  async askModel(id: string): Promise<void> {
    const { handler } = this.configuration.hooks.find(hook => hook.id === id) ?? {};
    const { question } = this.last?.report.handlers.find(other => other.id === id) ?? {};
    if (!question || (handler?.type !== 'prompt' && handler?.type !== 'agent') || this.running) return;
    const program = vscode.workspace.getConfiguration('hookwright').get<string>('claudePath') || 'claude';
    const running = (this.running = new AbortController());
    this.consulted[id] = 'asking';
    this.onChange();
    try {
      this.answer(
        id,
        await consultModel(
          { program, handler, question, project: this.project },
          runHost(this.services, running.signal),
        ),
        true,
      );
    } catch (error) {
      this.consulted[id] = { error: (error as Error).message };
    }
    if (this.running === running) this.running = undefined;
    this.onChange();
  }

  /** Goes on with the same input, on all hooks of the event. */
  widen(): void {
    this.hook = this.trail = undefined;
  }

  /** Reads the configuration again, and follows the hook through edits. */
  async refresh(): Promise<void> {
    this.configuration = await configurationFor(this.services.server, this.project, this.target);
    const hook = this.trail && follow(this.trail, this.configuration.hooks);
    if (hook) [this.hook, this.trail] = [hook, trailOf(hook, this.configuration.hooks)];
    this.onChange();
  }

  async run({ anyway = [], verifying = false }: { anyway?: string[]; verifying?: boolean } = {}): Promise<void> {
    if (this.input.badJson) return;
    this.cancel();
    const running = (this.running = new AbortController());
    this.problem = undefined;
    try {
      await this.refresh();
      const { configuration, event, hook, answers } = this;
      const input = this.input.current;
      if (hook && !configuration.hooks.some(({ id }) => id === hook.id)) {
        throw new BadInput(
          configuration.ignoredFiles.find(({ source }) => source.path === hook.source.path)?.why ??
            'This hook is no longer in its file.',
        );
      }
      if (this.input.chosen && !this.target.input) await this.memory.remember(configuration, event.name, hook, input);
      const payload = this.inSubfolder
        ? { ...input.payload, cwd: resolve(configuration.project, this.subfolder) }
        : input.payload;
      const request = { event: event.name, payload, only: hook?.id, with: this.joining, anyway, answers };
      const hooks = this.hooksInPlay();
      const host = runHost(this.services, running.signal);
      const started = Date.now();
      const run = await (verifying ? verify(configuration, hook, request, host) : dryRun(configuration, request, host));
      const ran = run.report.handlers.filter(handler => handler.ran).length;
      log.info(`Dry run of ${event.name}: ${ran} ran, in ${Date.now() - started} ms.`);
      if (this.running === running) this.last = { ...run, report: this.annotated(run.report), input, hooks };
      if (!this.target.draft && !verifying) this.services.results.recordDryRun(run.report, configuration);
    } catch (error) {
      if (this.running !== running) return;
      this.last = undefined;
      this.problem = {
        message: (error as Error).message,
        untrusted: error instanceof RunRefused && !vscode.workspace.isTrusted,
      };
    } finally {
      if (this.running === running) this.running = undefined;
      this.onChange();
    }
  }

  cancel(): void {
    this.running?.abort();
  }

  private annotated(report: Report): Report {
    return withEditorCaveats(
      report,
      report.handlers.some(({ id }) => this.consulted[id] === 'answered'),
    );
  }

  private get joining(): string[] {
    return this.target.file ? [this.target.file] : [];
  }

  private hooksInPlay(): string {
    const hooks = this.configuration.hooks.filter(({ id, event }) =>
      this.hook ? id === this.hook.id : event === this.event.name,
    );
    return JSON.stringify([hooks.map(({ id, dropped }) => [id, !dropped]), this.configuration.policy]);
  }
}
