import { basename } from 'node:path';
import type { Configuration } from '../../core/config/configuration';
import { hookName, type Hook } from '../../core/config/hook';
import { follow, trailOf, type HookTrail } from '../../core/config/identity';
import { sourceLabel } from '../../core/config/source';
import { BadInput } from '../../core/dry-run/payload';
import type { RunRequest } from '../../core/dry-run/plan';
import type { RunTarget } from '../../protocol/requests';
import { openFolders } from '../projects';
import type { Services } from '../services';
import { hooksBasis, type HooksBasis } from './basis';
import { configurationFor } from './configuration';

/** What is being tried: one hook, followed through edits, or all hooks of an event. */
export class Subject {
  basis: HooksBasis;
  private trail?: HookTrail;

  constructor(
    private readonly services: Services,
    readonly target: RunTarget,
    public configuration: Configuration,
    public hook: Hook | undefined,
  ) {
    this.trail = hook && trailOf(hook, configuration.hooks);
    this.basis = this.readBasis();
  }

  get label(): string {
    const { hook, target, configuration } = this;
    const what = hook ? [hookName(hook), target.draft ? 'not saved' : sourceLabel(hook.source)] : ['All hooks'];
    return [...what, ...(openFolders().length > 1 ? [`in ${basename(configuration.project)}`] : [])].join(' · ');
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
    this.configuration = await configurationFor(this.services.server, this.configuration.project, this.target);
    const hook = this.trail && follow(this.trail, this.configuration.hooks);
    if (hook) [this.hook, this.trail] = [hook, trailOf(hook, this.configuration.hooks)];
    this.basis = this.readBasis();
  }

  /** The part of a request that says which hooks to run. Throws if the hook is gone. */
  selection(): Pick<RunRequest, 'event' | 'only' | 'with'> {
    const { hook, target, configuration } = this;
    if (hook && !configuration.hooks.some(({ id }) => id === hook.id)) {
      const ignored = configuration.ignoredFiles.find(({ source }) => source.path === hook.source.path);
      throw new BadInput(ignored?.why ?? 'This hook is no longer in its file.');
    }
    return { event: target.event, only: hook?.id, with: target.file ? [target.file] : [] };
  }

  private readBasis(): HooksBasis {
    const { configuration, target, hook, services } = this;
    return hooksBasis(configuration, target.event, hook, {
      project: configuration.project,
      home: services.machine.home,
    });
  }
}
