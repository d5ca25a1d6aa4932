import { basename } from 'node:path';
import * as vscode from 'vscode';
import { removedText, setUpText, upToDateText } from '../../../core/editing/claude-plugin/notices';
import {
  isSetUp,
  planRemoval,
  planSetUp,
  tidyAfterRemoval,
  whyPluginIsIdle,
} from '../../../node/claude-plugin/install';
import { pluginFolder } from '../../../node/claude-plugin/places';
import { pickOne } from '../../workbench/questions';
import { confirmWrites } from '../../writing/preview-writes';
import { openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { showNotice } from '../../writing/show-notice';

const TITLE = 'Set Up for Claude';
/** The rest is the command line, which is no reading matter. */
const PREVIEWED = ['hooks.json', 'SKILL.md', 'plugin.json'];

export async function setUpForClaude(services: Services): Promise<void> {
  if (!isSetUp(services.machine)) return write(services, false);
  const update = { label: '$(sync) Update', detail: "Bring the plugin to this extension's version." };
  const remove = { label: '$(trash) Remove', detail: 'Delete its files, except those that you added or edited.' };
  const placeHolder = `The plugin is in ${pluginFolder(services.machine)}`;
  const picked = await pickOne([update, remove], {
    title: TITLE,
    placeHolder,
  });
  if (picked === update) await write(services, true);
  if (picked === remove) await takeOut(services);
}

async function write(services: Services, wasThere: boolean): Promise<void> {
  const { machine, context } = services;
  const plan = () => planSetUp(machine, context.extensionPath);
  const { folder, writes } = plan();
  const idle = () => whyPluginIsIdle(machine, openFolders()[0] ?? machine.home);
  if (writes.length === 0) return void vscode.window.showInformationMessage(upToDateText(folder, idle()));

  const shown = writes.flatMap(({ path, after }) =>
    after && PREVIEWED.includes(basename(path)) ? { path, text: after.bytes.toString() } : [],
  );
  const notes = [
    'In every project, Claude is told of mistakes in the hooks that it edits.',
    'A copy of the command line goes into the same folder.',
  ];
  // Choosing Update was the consent to a change that has nothing to show.
  if (shown.length > 0 && !(await confirmWrites(TITLE, wasThere ? 'Update' : 'Set Up', shown, notes))) return;
  const notice = await (await services.writer()).apply(plan, '');
  void showNotice(services, notice.failed ? notice : { ...notice, text: setUpText(folder, wasThere, idle()) });
}

async function takeOut(services: Services): Promise<void> {
  const { machine, context } = services;
  const notice = await (await services.writer()).apply(() => planRemoval(machine, context.extensionPath), '');
  if (notice.failed) return void showNotice(services, notice);
  void showNotice(services, { ...notice, text: removedText(pluginFolder(machine), tidyAfterRemoval(machine)) });
}
