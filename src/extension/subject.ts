import { basename } from 'node:path';
import type { Configuration } from '../core/config/configuration';
import { hookName, type Hook } from '../core/config/hook';
import { follow, trailOf, type HookTrail } from '../core/config/identity';
import { sourceLabel } from '../core/config/source';
import { hooksInDoubt } from '../core/dry-run/hooks-in-doubt';
import { BadInput } from '../core/dry-run/payload';
import type { RunRequest } from '../core/dry-run/plan';
import type { Report } from '../core/dry-run/report';
import type { Suspect } from '../core/rules/findings-of-hooks';
import { scriptsOf } from '../core/shell/scripts';
import type { RunTarget } from '../protocol/requests';
import { openFolders } from './projects';
import type { Services } from './services';
import { hooksBasis, type HooksBasis } from './basis';
import { configurationFor } from './configuration';

/** What is being tried: one hook, followed through edits, or all hooks of an event. */
export class Subject {
  basis: HooksBasis;
  private trail?: HookTrail;
  /** Files that crashed though no command names them, such as an imported module. */
  private readonly crashed = new Set<string>();

  constructor(
    private readonly services: Services,
    public target: RunTarget,
    public configuration: Configuration,
    public hook: Hook | undefined,
  ) {
    this.trail = hook && trailOf(hook, configuration.hooks);
    this.basis = this.readBasis();
  }

  get label(): string {
    const { hook, target, configuration } = this;
    const what = hook ? [hookName(hook), target.draft ? 'not saved' : sourceLabel(hook.source)] : ['All hooks'];
    const lacking = (target.without ?? []).map(program => `without ${program} on PATH`);
    return [...what, ...lacking, ...(openFolders().length > 1 ? [`in ${basename(configuration.project)}`] : [])].join(
      ' · ',
    );
  }

  /** The hook that the first sample should fire. */
  get aim(): Hook | undefined {
    const { event, file } = this.target;
    return (
      this.hook ?? this.configuration.hooks.find(hook => hook.event === event && (!file || hook.source.path === file))
    );
  }

  /** Goes on with all hooks of the event. */
  widen(): void {
    this.hook = this.trail = undefined;
  }

  async refresh(): Promise<void> {
    const { configuration, draft } = await configurationFor(
      this.services.server,
      this.configuration.project,
      this.target,
    );
    this.configuration = configuration;
    this.target = { ...this.target, draft };
    const hook = this.trail && follow(this.trail, this.configuration.hooks);
    if (hook) [this.hook, this.trail] = [hook, trailOf(hook, this.configuration.hooks)];
    this.basis = this.readBasis();
  }

  /** Watches the files that a run crashed in. Gives `basis` with them added. */
  watchCrashes<T extends HooksBasis>({ handlers }: Report, basis: T): T {
    for (const { crashedAt } of handlers) if (crashedAt) this.crashed.add(crashedAt.file);
    this.basis = this.readBasis();
    return { ...basis, scripts: new Map([...this.basis.scripts, ...basis.scripts]) };
  }

  /** The findings that may explain a run. */
  suspectsIn(report: Report): Promise<Suspect[]> {
    const asked = { project: this.configuration.project, hookIds: hooksInDoubt(report) };
    return this.services.server.request('hookwright/suspects', asked);
  }

  /** The part of a request that says which hooks to run. Throws if the hook is gone. */
  selection(): Pick<RunRequest, 'event' | 'only' | 'with' | 'without'> {
    const { hook, target, configuration } = this;
    if (hook && !configuration.hooks.some(({ id }) => id === hook.id)) {
      const ignored = configuration.ignoredFiles.find(({ source }) => source.path === hook.source.path);
      throw new BadInput(ignored?.why ?? 'This hook is no longer in its file.');
    }
    return { event: target.event, only: hook?.id, with: target.file ? [target.file] : [], without: target.without };
  }

  private readBasis(): HooksBasis {
    const { configuration, target, hook, services } = this;
    const folders = { project: configuration.project, home: services.machine.home };
    const inPlay = configuration.hooks.filter(({ id, event }) => (hook ? id === hook.id : event === target.event));
    const scripts = inPlay.flatMap(each => scriptsOf(each, folders)).map(({ path }) => path);
    return hooksBasis(inPlay, configuration.policy, [...scripts, ...this.crashed]);
  }
}
