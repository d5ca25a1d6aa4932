import fs from 'node:fs';
import { betweenTurns, hasFired, hooksEnded, inBackground, logging, until, within } from './background.mjs';
import { bash, NOTHING_ALLOWED, request, toolResults } from './steps.mjs';
import { DOWN, ENTER } from './terminal.mjs';

const WORKTREES_ALLOWED = [...NOTHING_ALLOWED, '--allowedTools', 'EnterWorktree,ExitWorktree'];
const SETTLING_MS = 2000;

/** Does the action once more if the event does not follow: a watcher does not say when it has started. */
async function repeated(place, event, action) {
  for (let tries = 0; tries < 2; tries++) {
    action();
    if (await within(SETTLING_MS, () => hasFired(place, event))) return;
  }
}

async function addFolder(place, directory, { sees, press, enter, requests }) {
  await sees('done');
  await enter(`/add-dir ${directory}`);
  await sees('❯ No, leave it out');
  press(DOWN);
  await sees('❯ Yes, add it');
  press(ENTER);
  await sees('Yes, for this session');
  // A dialog may ignore keys for a moment after it opens.
  await repeated(place, 'DirectoryAdded', () => press(ENTER));
  await hooksEnded(place, 'DirectoryAdded');
  await enter('go on');
  await until('a second turn', () => requests.turns.length > 1);
}

export const WORKSPACE_SCENES = {
  InstructionsLoaded: ({ trigger_file_path }, place) =>
    inBackground(place, 'InstructionsLoaded', {
      steps: trigger_file_path ? [{ tool: 'Read', input: { file_path: trigger_file_path } }] : [],
    }),
  CwdChanged: (input, place) => inBackground(place, 'CwdChanged', { steps: [bash(`cd '${input.new_cwd}'`)] }),
  FileChanged: (input, place) =>
    betweenTurns(place, async () => {
      await repeated(place, 'FileChanged', () => fs.appendFileSync(input.file_path, 'more\n'));
      if (hasFired(place, 'FileChanged')) await hooksEnded(place, 'FileChanged');
    }),
  // The change sets a variable, which the second turn looks for.
  ConfigChange: (input, place) =>
    betweenTurns(
      place,
      async () => {
        await repeated(place, 'ConfigChange', () => fs.writeFileSync(input.file_path, '{"env":{"CHANGED":"yes"}}'));
        await hooksEnded(place, 'ConfigChange');
      },
      {
        steps: [{ text: 'done' }, bash('printenv CHANGED && touch made')],
        judge: () => ({ blocked: !place.has('made') }),
      },
    ),
  DirectoryAdded: ({ directory, source }, place) =>
    source === 'slash_command'
      ? { ...logging(place), terminal: true, person: terminal => addFolder(place, directory, terminal) }
      : betweenTurns(place, send => {
          send(request({ subtype: 'register_repo_root', directory }));
          return hooksEnded(place, 'DirectoryAdded');
        }),
  WorktreeCreate: input => ({
    steps: [{ tool: 'EnterWorktree', input: { name: input.name } }],
    args: WORKTREES_ALLOWED,
    judge: ({ messages }) => ({ blocked: toolResults(messages)[0].message.content[0].is_error === true }),
  }),
  // The case's own WorktreeCreate hook names the folder.
  WorktreeRemove: () => ({
    steps: [
      { tool: 'EnterWorktree', input: { name: 'tree' } },
      { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } },
    ],
    args: WORKTREES_ALLOWED,
  }),
};
