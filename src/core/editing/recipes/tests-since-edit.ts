import type { Step } from '../../running/cases/step';
import { testCommand } from './defaults';
import type { Recipe } from './recipe';

const write = (name: string): Step => ({ tool: 'Write', input: { file_path: `<project>/${name}`, content: 'a' } });
const bash = (command: string, ending: Step = { result: { stdout: 'ok' } }): Step => ({
  tool: 'Bash',
  input: { command },
  ...ending,
});
const EDIT = write('cart.js');
const STOPS: Step = { stop: 'Done.', expect: { blocked: false } };
const sentBack = (reason: string): Step => ({ stop: 'Done.', expect: { blocked: true, claudeSees: [reason] } });
const UNTESTED = sentBack('has not run since your last change');

const casesFor = (command: string): Record<string, Step[]> => ({
  'blocks until the tests have run': [{ prompt: 'Fix the total.' }, EDIT, UNTESTED, bash(command), STOPS],
  'asks again after another edit': [EDIT, bash(command), write('total.js'), UNTESTED],
  'does not count tests that fail': [
    EDIT,
    bash(command, { fails: 'Exit code 1' }),
    sentBack('failed after your last change'),
  ],
  'does not count tests whose exit code is hidden': [EDIT, bash(`${command} | tail`), sentBack('with no pipe')],
  'needs no tests for a note': [write('notes.md'), STOPS],
  'keeps sessions apart': [EDIT, ...[STOPS, bash(command)].map(step => ({ ...step, session: 'other' })), UNTESTED],
  'lets Claude stop when it has been sent back in vain': [EDIT, UNTESTED, STOPS],
});

export const testsSinceEdit: Recipe = {
  id: 'tests-since-edit',
  title: 'Tests since the last edit',
  detail: 'Sends Claude back until it has run the tests, and they pass, after its last change.',
  questions: project => [{ id: 'command', prompt: 'The command that runs the tests', value: testCommand(project) }],
  blueprint: ({ command = '' }) => ({
    name: 'tests-since-edit',
    event: 'Stop',
    alsoOn: [
      { event: 'PostToolUse', matcher: 'Edit|Write|NotebookEdit|Bash|PowerShell' },
      { event: 'PostToolUseFailure', matcher: 'Bash|PowerShell' },
    ],
    handler: { timeout: 10 },
    script: { template: 'tests-since-edit', constants: { TESTS: command } },
    runs: [command],
    cases: Object.entries(casesFor(command)).map(([name, steps]) => ({ name, steps })),
  }),
};
