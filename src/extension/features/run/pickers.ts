import * as vscode from 'vscode';
import type { Configuration } from '../../../core/configuration/configuration';
import { eventNamed, EVENTS, lifecyclePosition } from '../../../core/spec/events';
import { plural } from '../../../core/wording';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import { pickOne } from '../../workbench/questions';
import { hookItem } from '../../workbench/quick-pick';

type Item = vscode.QuickPickItem & { target?: RunTarget };

export async function pickHook(configuration: Configuration, event?: string): Promise<RunTarget | undefined> {
  const hooks = configuration.hooks.filter(hook => !event || hook.event === event);
  if (hooks.length === 0) {
    void vscode.window.showInformationMessage(
      configuration.ignoredFiles[0]?.why ?? `There are no ${event ? `${event} ` : ''}hooks to run in this project yet.`,
    );
    return undefined;
  }
  const sorted = hooks.toSorted((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event));
  const items = sorted.flatMap((hook, index): Item[] => [
    ...(hook.event === sorted[index - 1]?.event
      ? []
      : [{ label: hook.event, kind: vscode.QuickPickItemKind.Separator }]),
    { ...hookItem(hook), target: hookTarget(hook) },
  ]);
  const options = { placeHolder: 'Which hook?', matchOnDescription: true, matchOnDetail: true };
  return (await pickOne(items, options))?.target;
}

export async function pickStopHook(configuration: Configuration): Promise<RunTarget | undefined> {
  const hooks = configuration.hooks.filter(({ event }) => eventNamed(event)?.loops);
  if (hooks.length > 0) return pickHook({ ...configuration, hooks });
  return void vscode.window.showInformationMessage('This project has no Stop hook. "Add a Recipe" can make one.');
}

export async function pickEvent({ hooks }: Configuration): Promise<RunTarget | undefined> {
  const items = EVENTS.map(({ name, summary }) => {
    const count = hooks.filter(hook => hook.event === name && !hook.source.condition).length;
    return { label: name, description: count > 0 ? plural(count, 'hook') : undefined, detail: summary, count };
  }).sort((a, b) => Math.sign(b.count) - Math.sign(a.count));
  const picked = await pickOne(items, { placeHolder: 'Which event?' });
  return picked && { event: picked.label };
}
