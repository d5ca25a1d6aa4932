import { join } from 'node:path';
import * as vscode from 'vscode';
import { caseFileText, CASES_FOLDER, readCases } from '../../core/cases/case-file';
import { newCase, type CaseSeed } from '../../core/cases/new-case';
import { applyChanges } from '../../core/config/edit/apply-changes';
import { EditRefused } from '../../core/config/edit/change';
import { isFailure } from '../../core/dry-run/failure';
import { versionOf } from '../../core/sidebar/intent';
import { MASK } from '../../core/secrets';
import { eventNamed } from '../../core/spec/events';
import type { Notice } from '../../protocol/sidebar-view';
import { currentText } from '../documents';
import { confirmWrites } from '../preview-writes';
import { runHost } from '../run-host';
import type { Services } from '../services';

/** Adds a case to its event's file, once the person has seen it. Returns that file, and how the write ended. */
export async function saveCase(
  services: Services,
  seed: CaseSeed,
): Promise<{ path: string; notice: Notice } | undefined> {
  const { home, configDir } = services.machine;
  const event = eventNamed(seed.event);
  if (!event) return undefined;
  const made = newCase(
    event,
    seed,
    { project: seed.project, home, scratch: runHost(services).scratch },
    join(configDir, 'settings.json'),
  );
  const name = await vscode.window.showInputBox({
    prompt: 'What does this case show?',
    value: made.name,
    ignoreFocusOut: true,
  });
  if (!name) return undefined;

  const path = join(seed.project, CASES_FOLDER, `${event.name}.json`);
  const before = currentText(path);
  const present = before.trim() ? readCases(path, before) : [];
  const [first] = present;
  if (first?.name === path && 'fault' in first)
    throw new EditRefused(`${event.name}.json cannot be read, so nothing was saved. ${first.fault}`);
  const value = { ...made, name };
  const text = before.trim()
    ? applyChanges(before, 'json', [{ op: 'insert', path: ['cases', present.length], value }])
    : caseFileText([value]);

  const runs = seed.report?.handlers ?? (seed.outcome ? [seed.outcome] : []);
  const notes = [
    JSON.stringify(made).includes(MASK) && 'Secrets are masked. A hook that looks for them may answer differently.',
    runs.some(isFailure) && 'A hook failed here, so the case fails until that is fixed.',
    made.sources?.some(source => source === 'user' || source.endsWith('.local.json')) &&
      'It needs your own settings, which CI does not have.',
  ].filter(note => typeof note === 'string');
  const writes = [{ path, version: versionOf(before), text }];
  if (!(await confirmWrites('Save as case', 'Save', writes, notes))) return undefined;
  const plan = () => ({ writes, bounds: { project: seed.project } });
  const notice = await (await services.writer()).apply(plan, 'The case is saved. "hookwright test" runs it in CI.');
  return { path, notice };
}
