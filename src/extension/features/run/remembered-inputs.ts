import type * as vscode from 'vscode';
import type { Configuration } from '../../../core/configuration/configuration';
import type { Hook } from '../../../core/configuration/hook';
import { follow, trailOf, type HookTrail } from '../../../core/configuration/identity';
import { holdsSecret } from '../../../core/secrets';
import type { JsonObject } from '../../../core/spec/shape';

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

/** All that is remembered until the window closes. */
const inMemory = new WeakMap<vscode.Memento, Remembered[]>();

/** The last input of each hook and event, kept in the workspace's state. That is a file, so no secret goes there. */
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
    const entries = [entry, ...this.all().filter(other => !isOurs(other))].slice(0, MOST);
    inMemory.set(this.state, entries);
    await this.state.update(
      KEY,
      entries.filter(({ payload }) => !holdsSecret(payload)),
    );
  }

  private all(): Remembered[] {
    return inMemory.get(this.state) ?? this.state.get<Remembered[]>(KEY, []);
  }
}

const belongsTo =
  ({ project, hooks }: Configuration, event: string, hook?: Hook) =>
  (entry: Remembered) =>
    entry.project === project &&
    entry.event === event &&
    (entry.trail ? !!hook && follow(entry.trail, hooks)?.id === hook.id : !hook);
