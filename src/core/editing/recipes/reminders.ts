import { packageManager, testCommand } from './defaults';
import type { Recipe } from './recipe';

export const reminders: Recipe = {
  id: 'reminders',
  title: 'Give Claude my reminders again after compaction',
  detail: 'Compaction loses details. A file of reminders is read out after each one.',
  questions(project) {
    const manager = packageManager(project);
    const value = `${manager ? `Use ${manager}. ` : ''}Run ${testCommand(project)} before you say that the work is done.`;
    return [{ id: 'text', prompt: 'The reminders. You can add more to their file later.', value }];
  },
  blueprint: ({ text = '' }) => ({
    name: 'reminders',
    event: 'SessionStart',
    matcher: 'compact',
    handler: {},
    text: `${text.trim()}\n`,
    cases: [
      // The words are the person's to change, so the case only holds that the file is read out.
      { name: 'reminds Claude after compaction', input: { source: 'compact' }, expect: {} },
      { name: 'stays quiet in a new session', input: { source: 'startup' }, expect: { fires: false } },
    ],
  }),
};
