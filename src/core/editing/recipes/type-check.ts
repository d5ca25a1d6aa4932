import { mentions } from './defaults';
import { editOf, standIn, type Recipe } from './recipe';

export const typeCheck: Recipe = {
  id: 'type-check',
  title: 'Type-check after edits',
  detail: 'After an edit of a .ts, .tsx or .vue file, Claude gets the type errors.',
  questions(project) {
    const program = mentions(project, 'vue-tsc') ? 'vue-tsc' : 'tsc';
    const mode = project.read('tsconfig.json').includes('"references"') ? '--build' : '--noEmit';
    return [{ id: 'command', prompt: 'The type checker', value: `${program} ${mode}` }];
  },
  blueprint({ command = '' }) {
    const env = { TYPE_CHECK_COMMAND: standIn('cart.ts(1,7): error TS2322', 2) };
    return {
      name: 'type-check',
      event: 'PostToolUse',
      matcher: 'Edit|Write',
      handler: { timeout: 120 },
      script: { template: 'type-check', constants: { CHECKER: command } },
      runs: [command],
      cases: [
        { name: 'starts the type checker', input: editOf('<project>/cart.ts'), expect: {} },
        {
          name: 'hands errors to Claude',
          input: editOf('<project>/cart.ts'),
          env,
          expect: { claudeSees: ['error TS2322'] },
        },
        { name: 'skips other files', input: editOf('<project>/README.md'), env, expect: { claudeSees: [] } },
      ],
    };
  },
};
