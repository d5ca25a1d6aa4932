import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { EditRefused } from '../../../core/configuration/edit/change';
import { versionOf } from '../../../core/editing/sidebar/intent';
import {
  appendCases,
  CASES_FOLDER,
  readCases,
  type Case,
  type Expectation,
  type FoundCase,
} from '../../../core/running/cases/case-file';
import { isInDoubt, newCase, notesOn, type CaseSeed } from '../../../core/running/cases/new-case';
import type { EventSpec } from '../../../core/spec/event-spec';
import { eventNamed } from '../../../core/spec/events';
import { quote } from '../../../core/wording';
import type { Notice } from '../../../protocol/sidebar-view';
import { requireFolder } from '../../project/projects';
import { commandsOf, placesIn } from '../../running/run-host';
import type { Services } from '../../services';
import { currentText } from '../../writing/documents';
import { confirmWrites } from '../../writing/preview-writes';

/** Adds a case to its event's file, once the person has seen it. Returns that file, and how the write ended. */
export async function saveCase(
  services: Services,
  seed: CaseSeed,
): Promise<{ path: string; notice: Notice } | undefined> {
  const { project } = seed;
  const event = eventNamed(seed.event);
  if (!event) return undefined;
  if (!requireFolder('Cases are saved in a project. Open a folder first.')) return undefined;
  const path = join(project, CASES_FOLDER, `${event.name}.json`);
  // Before any question, so that a broken file costs no typing.
  const present = casesIn(path, currentText(path));

  const mustAsk = isInDoubt(event, seed);
  const should = mustAsk ? await askWhatShould(event) : undefined;
  if (mustAsk && !should) return undefined;
  const userSettings = join(services.machine.configDir, 'settings.json');
  const { hooks } = await services.projects.reload(project);
  const neighbours = commandsOf(hooks.filter(hook => hook.event === event.name));
  const made = newCase(event, { ...seed, neighbours, should }, placesIn(services, project), userSettings);
  const duplicate = present.find(
    found => 'case' in found && isDeepStrictEqual({ ...found.case, name: made.name }, made),
  );
  if (duplicate)
    return void vscode.window.showInformationMessage(`This case is saved already, as ${quote(duplicate.name)}.`);

  const name = await vscode.window.showInputBox({
    prompt: 'What does this case show?',
    value: made.name,
    ignoreFocusOut: true,
    validateInput: text => (text.trim() ? undefined : 'Give the case a name.'),
  });
  if (!name) return undefined;

  // Planned again for the write, since the file may change while the preview is open.
  const plan = () => ({ writes: [withCase(path, { ...made, name })], bounds: { project } });
  if (!(await confirmWrites('Save as case', 'Save', plan().writes, notesOn(made, seed, userSettings))))
    return undefined;
  const notice = await (await services.writer()).apply(plan, 'The case is saved. "hookwright test" runs it in CI.');
  return { path, notice };
}

async function askWhatShould({ guard, outputs }: EventSpec): Promise<Expectation | undefined> {
  const ask = { label: 'Ask', description: 'you would be asked first', should: { blocked: false, permission: 'ask' } };
  const items = [
    { label: 'Block', description: guard?.blocked, should: { blocked: true } },
    { label: 'Allow', description: guard?.allowed, should: { blocked: false } },
    ...(outputs?.permissionDecision ? [ask] : []),
  ];
  const placeHolder = 'This run may not have gone as you meant. The case will expect what you choose.';
  return (await vscode.window.showQuickPick(items, { title: 'What should happen?', placeHolder, ignoreFocusOut: true }))
    ?.should;
}

function casesIn(path: string, text: string): FoundCase[] {
  const found = text.trim() ? readCases(path, text) : [];
  const [first] = found;
  if (first?.name === path && 'fault' in first)
    throw new EditRefused(`${basename(path)} cannot be read, so nothing was saved. ${first.fault}`);
  return found;
}

function withCase(path: string, value: Case) {
  const before = currentText(path);
  return { path, version: versionOf(before), text: appendCases(path, before, [value]) };
}
