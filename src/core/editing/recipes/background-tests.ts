import { testCommand } from './defaults';
import { editOf, standIn, type Recipe } from './recipe';

const withTests = (code: number) => ({
  input: editOf('<project>/cart.js'),
  env: { BACKGROUND_TESTS_COMMAND: standIn('3 tests ran', code) },
});

export const backgroundTests: Recipe = {
  id: 'background-tests',
  title: 'Run the tests in the background after edits',
  detail: 'Claude does not wait, and reads the result on its next turn.',
  questions: project => [{ id: 'command', prompt: 'The command that runs the tests', value: testCommand(project) }],
  blueprint: ({ command = '' }) => ({
    name: 'background-tests',
    event: 'PostToolUse',
    matcher: 'Edit|Write',
    handler: { async: true, timeout: 600 },
    script: { template: 'background-tests', constants: { TESTS: command } },
    runs: [command],
    cases: [
      { name: 'reports passing tests', ...withTests(0), expect: { claudeSees: ['The tests pass'] } },
      {
        name: 'reports failing tests with their output',
        ...withTests(1),
        expect: { claudeSees: ['The tests fail', '3 tests ran'] },
      },
    ],
  }),
};
