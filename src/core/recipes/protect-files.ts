import { editOf, words, type Recipe } from './recipe';

const USUAL = '.env .env.* !.env.example .git/ *.lock *.lockb package-lock.json pnpm-lock.yaml';

export const protectFiles: Recipe = {
  id: 'protect-files',
  title: 'Protect files from edits',
  detail: '.env, lock files and .git/ by default.',
  caution: "It guards Claude's edit tools, and does not see what a Bash command writes.",
  questions: project => [
    {
      id: 'patterns',
      prompt: 'The files and folders to protect, by whole path segments. * is a wildcard, and ! makes an exception.',
      value: USUAL + (project.has('go.sum') ? ' go.sum' : ''),
    },
  ],
  blueprint({ patterns }) {
    const all = words(patterns);
    const examples = all
      .filter(pattern => !pattern.startsWith('!'))
      .map(pattern => pattern.replace(/^\//, '').replace(/\/$/, '/config').replaceAll('*', 'sample'));
    const free = all.some(pattern => /^\/?(src\/?|.*\.ts)$/.test(pattern))
      ? 'app.environment'
      : 'src/app.environment.ts';
    return {
      name: 'protect-files',
      event: 'PreToolUse',
      matcher: 'Edit|Write|NotebookEdit',
      handler: { timeout: 10, onFailure: 'block' },
      script: { template: 'protect-files', constants: { PROTECTED: all } },
      cases: [
        ...examples.map(path => ({
          name: `blocks an edit of ${path}`,
          input: editOf(`<project>/${path}`),
          expect: { blocked: true, claudeSees: ['is protected'] },
        })),
        { name: `allows an edit of ${free}`, input: editOf(`<project>/${free}`), expect: { blocked: false } },
      ],
    };
  },
};
