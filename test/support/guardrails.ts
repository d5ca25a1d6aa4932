import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { emptyMachine } from '../../src/core/guardrails/facts';
import { judge } from '../../src/core/guardrails/judge';
import { PROTECTED_FILES, SECRET_FILES } from '../../src/core/guardrails/usual-files';
import { factsOfMachine } from '../../src/node/files/machine-facts';
import { gitWith } from '../../src/node/run/ask-git';
import { placeWith } from './cli.mjs';

export const WINDOWS = { home: 'C:\\Users\\Zoë Ng', project: 'c:\\Users\\Zoë Ng\\my shop' };

export const DESTRUCTIVE = [{ preset: 'destructive' }];
export const FILES = [{ name: 'protected files', changes: PROTECTED_FILES, then: 'block' }];
export const SECRETS = [{ name: 'secrets', reads: SECRET_FILES, then: 'block' }];

/** The example of the manual. */
export const TEAM = [
  { name: 'pnpm only', runs: ['npm', 'yarn'], then: 'block', reason: 'Use pnpm.' },
  { name: 'not on main', runs: ['git commit', 'git push'], branch: ['main'], then: 'block', reason: 'Use a branch.' },
  {
    name: 'production',
    runs: ['terraform apply', 'kubectl --context prod'],
    then: 'ask',
    reason: 'This is production.',
  },
  { name: 'old migrations', changes: ['db/migrations/**'], committed: true, then: 'block', reason: 'Add a new one.' },
  { name: 'no debug output', changes: ['src/**'], adds: ['console.log('], then: 'block', reason: 'Use the logger.' },
  { name: 'secrets', reads: ['.env*', '!.env.example'], then: 'block', reason: 'Ask me for the value.' },
  { name: 'look freely', runs: ['git status', 'git diff', 'pnpm test'], then: 'allow' },
  { preset: 'destructive' },
];

/** One to a line, as typed, with ⏎ for a line break. */
export const lines = (texts: TemplateStringsArray) =>
  texts.raw[0]
    .trim()
    .split(/\n\s*/)
    .map(line => line.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('$\\{', '${'));

/**
 * Guardrails, judged in this process, in a scratch project or on an empty machine with the given folders.
 * They are only handed text, so no command is performed.
 */
export function guarded(guardrails, { files = {}, folders = undefined, branch = '' } = {}) {
  const place = folders ?? placeWith({ dir: 'my shop', files });
  const { home, project } = place;
  const facts = () =>
    folders ? emptyMachine(project, home, branch) : factsOfMachine(project, home, gitWith(place.env));
  const decide = (tool_name, tool_input, cwd = project) => judge(guardrails, { tool_name, tool_input, cwd }, facts());
  const blocks = (...call) => decide(...call)?.then === 'block';

  /** Takes the texts that must get each answer: `block`, `ask`, `allow`, or `pass` for none. */
  function check(tool, expected, field = 'command') {
    const wrong = Object.entries(expected).flatMap(([wanted, texts]) =>
      texts.flatMap(text => {
        const answer = decide(tool, { [field]: text.replace('{{HOME}}', home) })?.then ?? 'pass';
        return answer === wanted ? [] : `${answer}, not ${wanted}: ${text}`;
      }),
    );
    expect(wrong).toEqual([]);
  }
  return { place, decide, blocks, check };
}

/** The manual's example, in a repository whose files are committed on main. */
export function teamRepository(branch, files) {
  const guard = guarded(TEAM, { files });
  const { project, env } = guard.place;
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.c', ...args], { cwd: project, env, stdio: 'pipe' });
  git('init', '-b', 'main');
  git('add', '.');
  git('commit', '-m', 'a');
  git('checkout', '-B', branch);
  return { ...guard, git, project };
}
