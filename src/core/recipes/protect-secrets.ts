import { examplesOf, inProject, PATTERNS_HELP } from './path-patterns';
import { words, type Recipe } from './recipe';

const USUAL = [
  '.env .env.* *.env *.pem *.key *.p12 *.pfx id_rsa id_ecdsa id_ed25519 .ssh/id_* .aws/credentials .netrc',
  '!.env.example !.env.*.example !.env.sample !.env.template !example.env !*.pub',
  // A virtual environment of Python is sometimes named .env.
  '!.env/bin !.env/lib',
].join(' ');

export const protectSecrets: Recipe = {
  id: 'protect-secrets',
  title: 'Keep secrets from being read',
  detail: '.env files and private keys by default. It leaves .env.example alone.',
  caution: 'A search of a whole folder, a variable or a script gets past it. Add permission rules and the sandbox.',
  questions: () => [
    { id: 'patterns', prompt: `The files and folders that hold secrets, ${PATTERNS_HELP}`, value: USUAL },
  ],
  blueprint({ patterns }) {
    const all = words(patterns);
    const { covered, free } = examplesOf(all);
    const first = covered.slice(0, 1);
    return {
      name: 'protect-secrets',
      event: 'PreToolUse',
      matcher: 'Read|Grep|Bash|PowerShell',
      handler: { timeout: 10, onFailure: 'block' },
      script: { template: 'protect-secrets', constants: { SECRETS: all } },
      cases: [
        { name: 'Read', tool: 'Read', block: covered.map(inProject), allow: free.map(inProject) },
        { name: 'Bash', block: first.map(path => `grep KEY '${path}'`), allow: [`ls -l '${first.join('')}'`] },
        {
          name: 'PowerShell',
          tool: 'PowerShell',
          block: first.map(path => `Get-Content '${path}'`),
          allow: [`Test-Path '${first.join('')}'`],
        },
      ],
    };
  },
};
