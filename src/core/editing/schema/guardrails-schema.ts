import { FORMAT_VERSION, OUTCOMES, PRESETS } from '../../guardrails/rules';
import type { JsonObject } from '../../spec/shape';

const list = (markdownDescription: string, examples: string[]) => ({
  markdownDescription,
  defaultSnippets: [{ label: '[""]', body: ['$1'] }],
  items: { markdownDescription, examples },
});

const PATHS =
  'Patterns are as in `.gitignore`, with `~/` for the home folder and `!` for an exception. The last that fits decides.';

const FIELDS = {
  name: { description: 'The name by which a verdict calls this guardrail.', default: '' },
  runs: list(
    'Holds when the call runs one of these programs with these subcommands and options, in any order and spelling. `*` stands for any text in a word.',
    ['npm', 'git push --force', 'terraform apply'],
  ),
  changes: list(`Holds when a file tool or a shell command changes one of these paths. ${PATHS}`, ['db/migrations/**']),
  reads: list(`Holds when a file tool or a shell command reads one of these paths. ${PATHS}`, ['.env*', '~/.ssh']),
  branch: list(
    "Only on these branches: where the command runs, after a switch earlier in the call, or as a push's destination.",
    ['main', 'release/*'],
  ),
  committed: { markdownDescription: 'Only for files that are in `HEAD`, or that are not.', examples: [true, false] },
  adds: list('Only when the change adds one of these plain texts. Text that was there already does not count.', [
    'console.log(',
  ]),
  then: {
    markdownDescription:
      '`block` beats `ask`, which beats `allow`. `allow` answers only when every command in the call is allowed and nothing else happens.',
    examples: OUTCOMES,
  },
  reason: { description: 'What Claude is told, or the person who is asked. Say what to do instead.', default: '' },
  preset: {
    markdownDescription:
      'In place of conditions. `destructive`: deleting `/` or the home folder, force pushes, `git reset --hard`, `DROP TABLE`, writes to raw disks.',
    examples: PRESETS,
  },
};

const snippet = (label: string, conditions: JsonObject) => ({
  label,
  body: { name: '$1', ...conditions, then: 'block', reason: '$4' },
});

/** Describes guardrails.json. The server reports its faults, as the hook reads them. */
export const guardrailsSchema = (): JsonObject => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: "Guardrails for Claude Code's tool calls",
  defaultSnippets: [{ label: 'Guardrails', body: { version: FORMAT_VERSION, guardrails: ['^$1'] } }],
  properties: {
    version: { description: 'The version of this format.', default: FORMAT_VERSION },
    guardrails: {
      description: 'Each holds when all its conditions hold for one command, or for one use of a file tool.',
      default: [],
      items: {
        properties: FIELDS,
        defaultSnippets: [
          snippet('Block a command', { runs: ['$2'] }),
          snippet('Block a command on a branch', { runs: ['$2'], branch: ['${3:main}'] }),
          snippet('Block changes to files', { changes: ['$2'] }),
          snippet('Block reading files', { reads: ['$2'] }),
          { label: 'Allow commands', body: { name: '$1', runs: ['$2'], then: 'allow' } },
          { label: 'Block destructive commands', body: { preset: 'destructive' } },
        ],
      },
    },
  },
});
