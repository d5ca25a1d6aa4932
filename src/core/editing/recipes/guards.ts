// The recipes that add guardrails.
import type { Guardrail } from '../../guardrails/rules';
import { PROTECTED_FILES, SECRET_FILES } from '../../guardrails/usual-files';
import { BadInput } from '../../running/dry-run/payload';
import { ON_FAILURE_SINCE } from '../../spec/handlers';
import { guardrailsBlueprint } from '../guardrails/adding';
import { words, type Blueprint, type Question, type Recipe } from './recipe';

const IF_IT_CANNOT_START = `Without node or its script, it blocks only in Claude Code ${ON_FAILURE_SINCE} or later.`;
const CAUTION = `It catches accidents only: an alias or a script gets past it. ${IF_IT_CANNOT_START}`;
const PATTERNS_HELP = 'by whole path segments. * is a wildcard, and ! makes an exception.';

/** A recipe's pattern fits at any depth, where in a rule one with a slash starts at the project. */
function atAnyDepth(pattern: string): string {
  const [, not = '', path = ''] = /^(!?)\/*(.*)$/.exec(pattern) ?? [];
  return /^(~|\.|\*\*)\//.test(path) || !/\/./.test(path) ? not + path : `${not}**/${path}`;
}
const asAnswer = (patterns: string[]) => patterns.map(pattern => pattern.replace('**/', '')).join(' ');

const blueprintOf = (name: string, guardrail: Guardrail): Blueprint => ({ ...guardrailsBlueprint([guardrail]), name });

export const blockDestructive: Recipe = {
  id: 'block-destructive',
  title: 'Block destructive commands',
  detail:
    'Deleting / or the home folder, force pushes, git reset --hard and git clean, DROP TABLE, writes to raw disks.',
  caution: CAUTION,
  questions: () => [],
  blueprint: () => blueprintOf('block-destructive', { preset: 'destructive' }),
};

export const protectFiles: Recipe = {
  id: 'protect-files',
  title: 'Protect files from edits',
  detail: '.env, lock files and .git/ by default.',
  caution: `It sees only the paths that a call names: a script or a package manager gets past it. ${IF_IT_CANNOT_START}`,
  questions: project => [
    {
      id: 'patterns',
      prompt: `The files and folders to protect, ${PATTERNS_HELP}`,
      value: asAnswer(PROTECTED_FILES) + (project.has('go.sum') ? ' go.sum' : ''),
    },
  ],
  blueprint: ({ patterns }) =>
    blueprintOf('protect-files', {
      name: 'protect-files',
      changes: words(patterns).map(atAnyDepth),
      then: 'block',
      reason: 'This file is protected. If it must change, ask the user to edit it.',
    }),
};

export const protectSecrets: Recipe = {
  id: 'protect-secrets',
  title: 'Keep secrets from being read',
  detail: '.env files, private keys and cloud credentials by default. It leaves .env.example alone.',
  caution: `A search of a whole folder or a script gets past it. Add permission rules and the sandbox. ${IF_IT_CANNOT_START}`,
  questions: () => [
    {
      id: 'patterns',
      prompt: `The files and folders that hold secrets, ${PATTERNS_HELP}`,
      value: asAnswer(SECRET_FILES),
    },
  ],
  blueprint: ({ patterns }) =>
    blueprintOf('protect-secrets', {
      name: 'protect-secrets',
      reads: words(patterns).map(atAnyDepth),
      then: 'block',
      reason: 'This file may hold secrets. Ask the user for what you need from it.',
    }),
};

const field = (id: string, prompt: string, more?: Partial<Question>): Question => ({
  id,
  prompt,
  value: '',
  optional: true,
  ...more,
});
const oneOf = (...labels: string[]) => ({ choices: labels.map(label => ({ label, detail: '' })) });

/** An entry to a line, as repeating `--set` gives. A line is a list in JSON, or else entries between `separator`s. */
function entriesOf(answer = '', separator?: RegExp): string[] | undefined {
  const entries = answer.split('\n').flatMap(line => {
    if (!/^\[\s*"/.test(line)) return (separator ? line.split(separator) : [line]).map(entry => entry.trim());
    try {
      return JSON.parse(line) as string[];
    } catch {
      throw new BadInput(`This starts as a list in JSON, and is none: ${line}`);
    }
  });
  return answer ? entries.filter(entry => entry !== '') : undefined;
}

/** Not one within braces or quotes. */
const COMMA = /,(?![^{]*\})(?=(?:[^"]*"[^"]*")*[^"]*$)/;

/** For the command line. The editor has a form. */
export const anyGuardrail: Recipe = {
  id: 'guardrails',
  title: 'Guardrails',
  detail: 'Block, ask about or allow a command, a change or a read. With no answers, only the hook that enforces them.',
  caution: CAUTION,
  repeatable: true,
  questions: () => [
    field('name', 'The name by which a verdict calls it'),
    field('runs', 'Commands, with commas between them, such as "npm, git push --force"', { isList: true }),
    field('changes', 'Paths that are changed, as in .gitignore, with commas between them', { isList: true }),
    field('reads', 'Paths that are read, likewise', { isList: true }),
    field('branch', 'Only on these branches', { isList: true }),
    field('committed', 'Only for files that are in HEAD, or that are not:', oneOf('true', 'false')),
    field('adds', 'Only when the change adds this text. Repeat it for another', { isList: true }),
    field('preset', 'In place of the conditions:', oneOf('destructive')),
    field('then', 'What happens, by default the first:', oneOf('block', 'ask', 'allow')),
    field('reason', 'What Claude is told, or the person who is asked'),
  ],
  blueprint(answers) {
    if (!Object.values(answers).some(Boolean)) return guardrailsBlueprint([]);
    const { name, runs, changes, reads, branch, committed, adds, preset, then, reason } = answers;
    const fields = {
      preset,
      name,
      runs: entriesOf(runs, COMMA),
      changes: entriesOf(changes, COMMA),
      reads: entriesOf(reads, COMMA),
      branch: entriesOf(branch, COMMA),
      committed: committed && committed === 'true',
      adds: entriesOf(adds),
      then: then || (preset ? '' : 'block'),
      reason,
    };
    const given = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
    // The rule file's own reader refuses what is no guardrail.
    return guardrailsBlueprint([Object.fromEntries(given) as unknown as Guardrail]);
  },
};
