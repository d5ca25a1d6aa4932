import { testCommand } from './defaults';
import type { Recipe } from './recipe';

const LET_GO =
  'If stop_hook_active is true in the input, answer ok: true, since Claude has been sent back once already.';

const withModel = (type: 'prompt' | 'agent', task: string): Omit<Recipe, 'title' | 'detail'> => ({
  id: `done-${type}`,
  caution: 'It spends tokens each time that Claude ends a turn, and a model can be wrong.',
  questions: project => [
    {
      id: 'claim',
      prompt: 'What must be true before Claude may stop?',
      value: type === 'agent' ? `${testCommand(project)} passes` : 'everything that the user asked for is done',
    },
  ],
  blueprint({ claim = '' }) {
    const question = `${task}: ${claim.replace(/\.$/, '')}.`;
    const reason = 'One task is left.';
    return {
      name: `done-${type}`,
      event: 'Stop',
      handler: {
        type,
        prompt: `${question} If not, answer ok: false with a short reason that says what is left. ${LET_GO}\n\n$ARGUMENTS`,
        timeout: type === 'agent' ? 120 : 30,
      },
      cases: [
        { name: 'lets Claude stop on a yes', only: task, answer: { ok: true }, expect: { blocked: false } },
        {
          name: 'hands Claude the reason for a no',
          only: task,
          answer: { ok: false, reason },
          expect: { blocked: true, claudeSees: [reason] },
        },
      ],
    };
  },
});

export const CHECK_BEFORE_DONE = {
  title: 'Check before "done"',
  detail: 'Sends Claude back to work until a claim holds.',
  gate: {
    title: 'With commands and files',
    detail: 'Choose this when a command or a file can prove it. It is exact, and costs no tokens.',
  },
  withModels: [
    {
      ...withModel('prompt', 'Judge from the conversation whether this holds'),
      title: 'With a prompt hook',
      detail: 'Choose this when the conversation alone shows it, such as whether every request was met.',
    },
    {
      ...withModel('agent', 'Look through the project and verify that this holds'),
      title: 'With an agent hook',
      detail: 'Choose this when it takes judgement and a look at the files. It is the slowest.',
    },
  ] satisfies Recipe[],
};
