import { ENV_FILES, ENV_TEMPLATES, examplesOf, PATTERNS_HELP, wholePath } from './path-patterns';
import { words, type Recipe } from './recipe';

const USUAL = [`${ENV_FILES} .git/ *.lock *.lockb package-lock.json pnpm-lock.yaml`, `${ENV_TEMPLATES} !tmp/`].join(
  ' ',
);

export const protectFiles: Recipe = {
  id: 'protect-files',
  title: 'Protect files from edits',
  detail: '.env, lock files and .git/ by default.',
  caution: 'It sees only the paths that a call names: a script or a package manager gets past it.',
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
        { name: 'Edit', tool: 'Edit', block: covered.map(wholePath), allow: free.map(wholePath) },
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
