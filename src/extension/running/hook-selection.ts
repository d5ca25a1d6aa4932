import type { Suspect } from '../../core/checking/rules/findings-of-hooks';
import type { Configuration } from '../../core/configuration/configuration';
import { hookName, sourceLabel, type Hook } from '../../core/configuration/hook';
import { follow, trailOf, type HookTrail } from '../../core/configuration/identity';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { hooksInDoubt, type Report } from '../../core/running/dry-run/report';
import { SITUATIONS } from '../../core/running/probe/row';
import { quote } from '../../core/wording';
import type { RunTarget } from '../../protocol/requests';
import { projectTag, type Projects } from '../project/projects';
import type { Services } from '../services';
import { hooksText, scriptStates, type HooksSnapshot } from './snapshot';

/** What a run view or a probe is about: one hook, followed through edits, or all hooks of an event. */
export class HookSelection {
  snapshot: HooksSnapshot;
  private trail?: HookTrail;

  constructor(
    private readonly services: Services,
    public target: RunTarget,
    public configuration: Configuration,
    public hook: Hook | undefined,
    /** The event's other hooks run beside this one, as in a probe. */
    private readonly withOthers = false,
  ) {
    this.trail = hook && trailOf(hook, configuration.hooks);
    this.snapshot = { hooks: hooksText(this.onEvent, configuration), scripts: new Map() };
  }

  get label(): string {
    const { hook, target, configuration } = this;
    const step = target.case?.step === undefined ? '' : `, step ${target.case.step + 1}`;
    const several = target.case ? `Case ${quote(target.case.name)}${step}` : 'All hooks';
    const what = hook ? [hookName(hook), target.draft ? 'not saved' : sourceLabel(hook.source)] : [several];
    const lacking = (target.without ?? []).map(program => `without ${program} on PATH`);
    const condition = target.situation && !target.contents ? `${SITUATIONS[target.situation]}, ` : '';
    const situation = target.situation ? [`${condition}in a scratch project`] : [];
    const tag = projectTag(configuration.project);
    return [...what, ...lacking, ...situation, ...(tag ? [`in ${tag}`] : [])].join(' · ');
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
      this.services.projects,
      this.configuration.project,
      this.target,
    );
    this.configuration = configuration;
    this.target = { ...this.target, draft };
    const hook = this.trail && follow(this.trail, this.configuration.hooks);
    if (hook) [this.hook, this.trail] = [hook, trailOf(hook, this.configuration.hooks)];
    const { inPlay, onEvent } = this;
    const scripts = await scriptStates(this.services.server, configuration.project, inPlay);
    this.snapshot = { hooks: hooksText(onEvent, configuration), scripts };
  }

  /** Whether a newer selection is about the same hook, however that was edited since, or about all hooks of the same event. */
  isSameAs({ configuration, target, hook }: HookSelection): boolean {
    if (configuration.project !== this.configuration.project || target.event !== this.target.event) return false;
    return this.trail ? !!hook && follow(this.trail, configuration.hooks)?.id === hook.id : !hook;
  }

  /** The findings that may explain a run. */
  suspectsIn(report: Report): Promise<Suspect[]> {
    const asked = { project: this.configuration.project, hookIds: hooksInDoubt(report) };
    return this.services.server.request('hookwright/suspects', asked);
  }

  /** The part of a request that says which hooks to run. Throws if the hook is gone. */
  request(): Pick<RunRequest, 'event' | 'only' | 'with' | 'without'> {
    const { hook, target, configuration } = this;
    if (hook && !configuration.hooks.some(({ id }) => id === hook.id)) {
      const ignored = configuration.ignoredFiles.find(({ source }) => source.path === hook.source.path);
      throw new BadInput(ignored?.why ?? 'This hook is no longer in its file.');
    }
    return { event: target.event, only: hook?.id, with: target.file ? [target.file] : [], without: target.without };
  }

  /** Even the verdict on one hook rests on all of these, since it says whether others fire too. */
  private get onEvent(): Hook[] {
    return this.configuration.hooks.filter(({ event }) => event === this.target.event);
  }

  private get inPlay(): Hook[] {
    const { hook, withOthers, onEvent } = this;
    return hook && !withOthers ? onEvent.filter(({ id }) => id === hook.id) : onEvent;
  }
}

/** The project's hooks as a run of this target sees them, and the target's draft for as long as it is not saved. */
export async function configurationFor(
  projects: Projects,
  project: string,
  { file, draft }: RunTarget,
): Promise<{ configuration: Configuration; draft?: RunTarget['draft'] }> {
  const configuration = await projects.reload(project, file);
  if (!draft) return { configuration };
  const others = configuration.hooks.filter(({ id }) => id !== draft.replaces);
  const isSaved = configuration.hooks.some(({ id }) => id === draft.hook.id);
  return isSaved ? { configuration } : { configuration: { ...configuration, hooks: [...others, draft.hook] }, draft };
}
