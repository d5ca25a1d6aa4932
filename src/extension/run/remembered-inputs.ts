import type * as vscode from 'vscode';
import type { Configuration } from '../../core/config/configuration';
import type { Hook } from '../../core/config/hook';
import { follow, trailOf, type HookTrail } from '../../core/config/identity';
import type { JsonObject } from '../../core/spec/shape';

export interface Input {
  payload: JsonObject;
  /** The sample that it still is. */
  sample?: string;
}

interface Remembered extends Input {
  project: string;
  event: string;
  /** Absent for a run of the whole event. */
  trail?: HookTrail;
}

const KEY = 'inputs';
const MOST = 100;
const LARGEST = 100_000;

/** The last input of each hook and event, kept in the workspace's state. */
export class RememberedInputs {
  constructor(private readonly state: vscode.Memento) {}

  recall(configuration: Configuration, event: string, hook?: Hook): Input | undefined {
    return this.all().find(belongsTo(configuration, event, hook));
  }

  async remember(
    configuration: Configuration,
    event: string,
    hook: Hook | undefined,
    { payload, sample }: Input,
  ): Promise<void> {
    if (JSON.stringify(payload).length > LARGEST) return;
    const isOurs = belongsTo(configuration, event, hook);
    const entry = {
      project: configuration.project,
      event,
      trail: hook && trailOf(hook, configuration.hooks),
      payload,
      sample,
    };
    await this.state.update(KEY, [entry, ...this.all().filter(other => !isOurs(other))].slice(0, MOST));
  }

  private all(): Remembered[] {
    return this.state.get<Remembered[]>(KEY, []);
  }
}

const belongsTo =
  ({ project, hooks }: Configuration, event: string, hook?: Hook) =>
  (entry: Remembered) =>
    entry.project === project &&
    entry.event === event &&
    (entry.trail ? !!hook && follow(entry.trail, hooks)?.id === hook.id : !hook);
