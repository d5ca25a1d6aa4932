import { examplesOf, inProject, PATTERNS_HELP } from './path-patterns';
import { words, type Recipe } from './recipe';

const USUAL = [
  '.env .env.* !.env.example !.env.*.example !.env.sample !.env.template',
  '.git/ *.lock *.lockb package-lock.json pnpm-lock.yaml',
].join(' ');

export const protectFiles: Recipe = {
  id: 'protect-files',
  title: 'Protect files from edits',
  detail: '.env, lock files and .git/ by default.',
  caution: 'It sees only the paths that a call names: a variable, a script or a package manager gets past it.',
  questions: project => [
    {
      id: 'patterns',
      prompt: `The files and folders to protect, ${PATTERNS_HELP}`,
      value: USUAL + (project.has('go.sum') ? ' go.sum' : ''),
    },
  ],
  blueprint({ patterns }) {
    const all = words(patterns);
    const { covered, free } = examplesOf(all);
    const first = covered.slice(0, 1);
    return {
      name: 'protect-files',
      event: 'PreToolUse',
      matcher: 'Edit|Write|NotebookEdit|Bash|PowerShell',
      handler: { timeout: 10, onFailure: 'block' },
      script: { template: 'protect-files', constants: { PROTECTED: all } },
      cases: [
        { name: 'Edit', tool: 'Edit', block: covered.map(inProject), allow: free.map(inProject) },
        { name: 'Bash', block: first.map(path => `echo a >> '${path}'`), allow: [`cat '${first.join('')}'`] },
        {
          name: 'PowerShell',
          tool: 'PowerShell',
          block: first.map(path => `Set-Content '${path}' a`),
          allow: [`Get-Content '${first.join('')}'`],
        },
      ],
    };
  },
};
