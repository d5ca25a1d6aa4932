import { basename, join } from 'node:path';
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
import { isInDoubt, notesOn, type CaseSeed } from '../../../core/running/cases/new-case';
import type { SessionSeed } from '../../../core/history/calls/as-steps';
import type { StepsCase } from '../../../core/running/cases/case-shape';
import type { EventSpec } from '../../../core/spec/event-spec';
import { eventNamed } from '../../../core/spec/events';
import { quote } from '../../../core/wording';
import { caseOfRun, caseOfSession, duplicateOf, userSettingsOn } from '../../../node/cases/save-case';
import { factsOf } from '../../../node/run/gate';
import type { Notice } from '../../../protocol/sidebar-view';
import { requireFolder } from '../../project/projects';
import { commandsOf, placesIn, runHost } from '../../running/run-host';
import type { Services } from '../../services';
import { inputBox, pickOne } from '../../workbench/questions';
import { currentText } from '../../writing/documents';
import { confirmWrites } from '../../writing/preview-writes';

/** Adds a case to its event's file, or to that of sessions, once the person has seen it. Returns that file, and how the write ended. */
export async function saveCase(
  services: Services,
  seed: CaseSeed | SessionSeed,
): Promise<{ path: string; notice: Notice } | undefined> {
  const { project } = seed;
  if (!requireFolder('Cases are saved in a project. Open a folder first.')) return undefined;
  const path = join(project, CASES_FOLDER, `${'moments' in seed ? 'sessions' : seed.event}.json`);
  // Before any question, so that a broken file costs no typing.
  const present = casesIn(path, currentText(path));

  const made = await caseFrom(services, seed);
  if (!made) return undefined;
  const duplicate = duplicateOf(made, present);
  if (duplicate)
    return void vscode.window.showInformationMessage(`This case is saved already, as ${quote(duplicate.name)}.`);

  const name = await inputBox({
    prompt: 'What does this case show?',
    value: made.name,
    validateInput: text => (text.trim() ? undefined : 'Give the case a name.'),
  });
  if (!name) return undefined;

  // Planned again for the write, since the file may change while the preview is open.
  const plan = () => ({ writes: [withCase(path, { ...made, name })], bounds: { project } });
  if (
    !(await confirmWrites('Save as case', 'Save', plan().writes, notesOn(made, seed, userSettingsOn(services.machine))))
  )
    return undefined;
  const notice = await (await services.writer()).apply(plan, 'The case is saved. "hookwright test" runs it in CI.');
  return { path, notice };
}

async function caseFrom(services: Services, seed: CaseSeed | SessionSeed): Promise<Case | StepsCase | undefined> {
  const configuration = await services.projects.reload(seed.project);
  const facts = factsOf(seed.project, runHost(services));
  const saving = { configuration, places: placesIn(services, seed.project), machine: services.machine, facts };
  if ('moments' in seed) return caseOfSession(seed, saving);
  const event = eventNamed(seed.event);
  if (!event) return undefined;
  const mustAsk = isInDoubt(event, seed);
  const should = mustAsk ? await askWhatShould(event) : undefined;
  if (mustAsk && !should) return undefined;
  const neighbours = commandsOf(configuration.hooks.filter(hook => hook.event === event.name));
  return caseOfRun(event, { ...seed, neighbours, should }, saving);
}

async function askWhatShould({ guard, outputs }: EventSpec): Promise<Expectation | undefined> {
  const ask = { label: 'Ask', description: 'you would be asked first', should: { blocked: false, permission: 'ask' } };
  const items = [
    { label: 'Block', description: guard?.blocked, should: { blocked: true } },
    { label: 'Allow', description: guard?.allowed, should: { blocked: false } },
    ...(outputs?.permissionDecision ? [ask] : []),
  ];
  const placeHolder = 'This run may not have gone as you meant. The case will expect what you choose.';
  return (await pickOne(items, { title: 'What should happen?', placeHolder }))?.should;
}

function casesIn(path: string, text: string): FoundCase[] {
  const found = text.trim() ? readCases(path, text) : [];
  const [first] = found;
  if (first?.name === path && 'fault' in first)
    throw new EditRefused(`${basename(path)} cannot be read, so nothing was saved. ${first.fault}`);
  return found;
}

function withCase(path: string, value: Case | StepsCase) {
  const before = currentText(path);
  return { path, version: versionOf(before), text: appendCases(path, before, [value]) };
}
