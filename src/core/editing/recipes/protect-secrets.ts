import { ENV_FILES, ENV_TEMPLATES, examplesOf, PATTERNS_HELP, wholePath } from './path-patterns';
import { words, type Recipe } from './recipe';

const USUAL = [
  `${ENV_FILES} *.env .envrc .dev.vars *.pem *.key *.p12 *.pfx id_rsa id_ecdsa id_ed25519 .ssh/id_*`,
  '.aws/credentials .claude/.credentials.json .git-credentials .netrc .pgpass .pypirc ~/.npmrc',
  `${ENV_TEMPLATES} !example.env !sample.env !*.pub`,
  // A virtual environment of Python is sometimes named .env.
  '!.env/bin !.env/lib !.env/Scripts',
].join(' ');

export const protectSecrets: Recipe = {
  id: 'protect-secrets',
  title: 'Keep secrets from being read',
  detail: '.env files and private keys by default. It leaves .env.example alone.',
  caution: 'A search of a whole folder or a script gets past it. Add permission rules and the sandbox.',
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
        { name: 'Read', tool: 'Read', block: covered.map(wholePath), allow: free.map(wholePath) },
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
