import { BadInput } from '../../running/dry-run/payload';
import { testCommand } from './defaults';
import type { Recipe } from './recipe';
import { DEFAULT_LIMITS, deployWarnings, GATE_CAUTION, gateBlueprint, suggestedReason } from './stop-gate';

const LET_GO =
  'If stop_hook_active is true in the input, answer ok: true, since Claude has been sent back once already.';

const withModel = (type: 'prompt' | 'agent', task: string): Omit<Recipe, 'title' | 'detail'> => ({
  id: `done-${type}`,
  caution: 'It spends tokens each time that Claude ends a turn, and a model can be wrong.',
  repeatable: true,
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
        { name: 'lets Claude stop on a yes', only: question, answer: { ok: true }, expect: { blocked: false } },
        {
          name: 'hands Claude the reason for a no',
          only: question,
          answer: { ok: false, reason },
          expect: { blocked: true, claudeSees: [reason] },
        },
      ],
    };
  },
});

/** The gate as plain questions, for the command line. The editor's builder takes any number of proofs. */
const simpleGate: Recipe = {
  id: 'stop-gate',
  title: 'Check before "done" with commands and files',
  detail: 'Choose this when a command or a file can prove it. It is exact, and costs no tokens.',
  caution: GATE_CAUTION,
  repeatable: true,
  questions: project => [
    { id: 'claim', prompt: 'What does Claude claim when it stops?', value: 'the tests pass' },
    { id: 'command', prompt: 'A command that must exit 0, or nothing', value: testCommand(project), optional: true },
    { id: 'file', prompt: 'A file that must exist and not be empty, or nothing', value: '', optional: true },
  ],
  blueprint({ claim = '', command, file }) {
    const checks = [...(command ? [{ command }] : []), ...(file ? [{ file }] : [])];
    if (checks.length === 0) throw new BadInput('A gate needs a proof: give it a command or a file.');
    const proofs = checks.map(check => ({ ...check, reason: suggestedReason(check) }));
    const contract = { claim, proofs, ...DEFAULT_LIMITS };
    const warnings = deployWarnings(contract).map(problem => ({ problem, detail: 'Leave that to CI.' }));
    return { ...gateBlueprint(contract), warnings };
  },
};

export const CHECK_BEFORE_DONE = {
  title: 'Check before "done"',
  detail: 'A Stop gate, which sends Claude back to work until a claim holds.',
  gate: { ...simpleGate, way: 'With commands and files' },
  withModels: [
    {
      ...withModel('prompt', 'Judge from the conversation whether this holds'),
      title: 'Check before "done" with a prompt hook',
      way: 'With a prompt hook',
      detail: 'Choose this when the conversation alone shows it, such as whether every request was met.',
    },
    {
      ...withModel('agent', 'Look through the project and verify that this holds'),
      title: 'Check before "done" with an agent hook',
      way: 'With an agent hook',
      detail: 'Choose this when it takes judgement and a look at the files. It is the slowest.',
    },
  ] satisfies (Recipe & { way: string })[],
};
