import { execFileSync } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { caseFileText } from '../../src/core/running/cases/case-file';
import { caseOfSession } from '../../src/node/cases/save-case';
import { readConfiguration } from '../../src/node/files/project-reader';
import { placesOn, thisMachine } from '../../src/node/machine';
import { recallMoments } from '../../src/node/transcripts/history';
import { factsOf } from '../../src/node/run/gate';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { converse } from '../support/claude-code.mjs';
import { command, hookwright, settings } from '../support/cli.mjs';
import { installGate, installRecipe, shop } from '../support/recipes';

const bash = line => ({ tool: 'Bash', input: { command: line } });

/** Saves the chosen calls of the place's sessions as a case, and sees it pass. */
async function savedFrom(place, isChosen = call => !!call) {
  const { project } = place;
  const machine = thisMachine(place.env);
  const log = new OutcomeLog(machine.configDir, project);
  onTestFinished(() => log.dispose());
  await log.readHistory();
  const configuration = readConfiguration(project, machine);
  const seed = { project, moments: recallMoments(log.calls.filter(isChosen)), files: [] };
  const made = caseOfSession(seed, {
    configuration,
    machine,
    facts: factsOf(project, { machine, trusted: true }),
    places: placesOn(machine, project, `${place.root}/scratch`),
  });
  const file = '.claude/hookwright/cases/sessions.json';
  writeFiles(project, { [file]: caseFileText([made]) });
  expect((await hookwright(place, ['test', file, '--json'])).json.cases).toMatchObject([{ passed: true }]);
  expect(place.read(file)).not.toContain(place.root);
  return made;
}

it('saves two real sessions under "Tests since the last edit" as steps that pass', async () => {
  const guard = command('grep -q "git push" || exit 0; echo "Not on $(git branch --show-current)" >&2; exit 2');
  const place = shop({ '.claude/settings.json': settings('PreToolUse', guard, 'Bash') });
  execFileSync('git', ['init', '-qb', 'trunk'], { cwd: place.project, env: place.env });
  installRecipe(place, 'tests-since-edit');
  const file_path = `${place.project}/src/cart.ts`;
  await converse(place, {
    prompts: ['Fix the total.'],
    steps: [
      { tool: 'Read', input: { file_path } },
      { tool: 'Edit', input: { file_path, old_string: '= 1', new_string: '= 2' } },
      { text: 'Fixed.' },
      ...['git push nowhere', 'false', 'cd src', 'API_TOKEN=hunter2hunter2 npm test'].map(bash),
      { text: 'Tested.' },
    ],
  });
  await converse(place, { prompts: ['Hello.'] });
  execFileSync('git', ['checkout', '-qb', 'later'], { cwd: place.project, env: place.env });

  const made = await savedFrom(place, ({ tool }) => tool !== 'Read');
  const passes = { blocked: false };
  expect(made).toMatchObject({
    git: { branch: 'trunk' },
    files: { 'src/cart.ts': 'export const total = 1;\n' },
    steps: [
      { prompt: 'Fix the total.', session: 'session 1' },
      { tool: 'Edit', input: { file_path: '<project>/src/cart.ts' }, expect: passes },
      { stop: 'Fixed.', expect: { blocked: true, claudeSees: [expect.stringMatching(/^Run npm test/)] } },
      { ...bash('git push nowhere'), expect: { blocked: true, claudeSees: ['Not on trunk'] } },
      { ...bash('false'), fails: expect.stringContaining('Exit code 1') },
      bash('cd src'),
      { cwd: 'src', result: { stdout: expect.stringContaining('2 checks ran') } },
      { stop: 'Tested.', expect: passes },
      { prompt: 'Hello.', session: 'session 2' },
      { stop: 'done', session: 'session 2', expect: passes },
    ],
  });
  expect(JSON.stringify(made)).not.toContain('hunter2');
});

it('saves a session on a detached HEAD as such, after a checkout', async () => {
  const guard = command('git symbolic-ref -q HEAD > /dev/null || { echo "No branch" >&2; exit 2; }');
  const place = shop({ '.claude/settings.json': settings('PreToolUse', guard, 'Bash') });
  const git = (...args) => execFileSync('git', args, { cwd: place.project, env: place.env });
  git('init', '-qb', 'trunk');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.invalid', 'commit', '-qm', 'a', '--allow-empty');
  git('checkout', '-q', '--detach');
  await converse(place, { steps: [bash('true')] });
  git('checkout', '-q', 'trunk');
  expect(await savedFrom(place)).toMatchObject({
    git: { branch: 'HEAD' },
    steps: [{ prompt: 'go' }, { expect: { blocked: true } }, { stop: 'done' }],
  });
});

it('pretends the proofs of a gate that blocked, and does not run a call that a rule refused', async () => {
  const place = shop();
  installGate(place, [{ file: 'built', reason: 'Build it.' }]);
  await converse(place, {
    args: ['--permission-mode', 'default', '--allowedTools', 'Bash'],
    steps: [
      { tool: 'Write', input: { file_path: `${place.project}/a`, content: '' } },
      { text: 'Built.' },
      bash('date > built'),
    ],
  });
  expect(await savedFrom(place)).toMatchObject({
    env: { STOP_GATE_PRETEND: 'failed' },
    steps: [
      { prompt: 'go' },
      { event: 'PreToolUse' },
      { expect: { blocked: true } },
      { tool: 'Bash' },
      { stop: 'done' },
    ],
  });
});
