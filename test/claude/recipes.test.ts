import fs from 'node:fs';
import { expect, it } from 'vitest';
import { statisticsOf } from '../../src/core/history/outcomes/statistics';
import { converse, play } from '../support/claude-code.mjs';
import { hookwright } from '../support/cli.mjs';
import { installGate, installRecipe, shop } from '../support/recipes';

const bash = command => ({ tool: 'Bash', input: { command } });
const CD = bash('cd src');
const write = (place, name, content) => ({ tool: 'Write', input: { file_path: `${place.project}/${name}`, content } });
const seen = ({ turns }) => JSON.stringify(turns.at(-1).messages);

function shopWith(id, files?) {
  const place = shop(files);
  return { ...place, ...installRecipe(place, id) };
}

it('notifies when Claude waits for permission', async () => {
  const place = shopWith('notify');
  fs.writeFileSync(`${place.root}/notify-send`, `#!/bin/sh\nprintf '%s\\n' "$@" > "${place.project}/notified"\n`, {
    mode: 0o755,
  });
  place.env.PATH = `${place.root}:${place.env.PATH}`;
  const person = () => expect.poll(() => place.has('notified'), { timeout: 30_000 }).toBe(true);
  await converse(place, { args: ['--permission-mode', 'default'], person, steps: [CD, bash('touch a')] });
  expect(place.read('notified')).toMatch(/^--\nClaude Code: my shop\n.*permission/);
});

it('blocks a force push and lets the rest run', async () => {
  const place = shopWith('block-destructive');
  const result = await play(place, {
    steps: [CD, bash('touch made &&  git push nowhere -f'), bash('rm -rf ./dist; touch free')],
  });
  expect([place.has('src/made'), place.has('src/free')]).toEqual([false, true]);
  expect(seen(result)).toContain('force push');
});

it('blocks, asks and allows with guardrails that were added from a terminal', async () => {
  const place = shop();
  for (const [then, runs] of Object.entries({ block: 'touch blocked', ask: 'touch asked', allow: 'touch allowed' }))
    await hookwright(place, ['add', 'guardrails', '--set', `runs=${runs}`, '--set', `then=${then}`]);
  const names = ['blocked', 'asked', 'allowed', 'unruled'];
  const result = await converse(place, {
    args: ['--permission-mode', 'default', '--allowedTools', 'Bash(touch asked)'],
    person: true,
    steps: names.map(name => bash(`touch ${name}`)),
  });
  const prompts = result.messages.filter(({ request }) => request?.subtype === 'can_use_tool');
  expect(prompts.map(({ request }) => request.input.command)).toEqual(['touch asked', 'touch unruled']);
  expect(names.filter(name => place.has(name))).toEqual(['asked', 'allowed', 'unruled']);
  expect(seen(result)).toMatch(/It runs touch blocked\. \[guardrail/);
});

it('protects .env and leaves app.environment.ts editable', async () => {
  const place = shopWith('protect-files');
  await play(place, { steps: [CD, write(place, '.env', 'a'), write(place, 'src/app.environment.ts', 'a')] });
  expect([place.has('.env'), place.has('src/app.environment.ts')]).toEqual([false, true]);
});

it('keeps .env from the model and lets it read .env.example', async () => {
  const place = shopWith('protect-secrets', { '.env': 'KEY=hidden-value', '.env.example': 'KEY=shown-value' });
  const read = name => ({ tool: 'Read', input: { file_path: `${place.project}/${name}` } });
  const result = await play(place, { steps: [CD, read('.env'), bash('head ../.env'), read('.env.example')] });
  expect(seen(result)).toMatch(/may hold secrets.*may hold secrets.*shown-value/);
  expect(seen(result)).not.toContain('hidden-value');
});

it.for(['block-destructive', 'protect-files'])('%s blocks everything while its script is missing', async id => {
  const place = shopWith(id);
  fs.rmSync(place.script);
  await play(place, { steps: [id === 'protect-files' ? write(place, 'made', 'a') : bash('touch made')] });
  expect(place.has('made')).toBe(false);
});

it('formats a file with a space in its name, and goes on after one that it cannot format', async () => {
  const place = shopWith('format');
  const result = await play(place, {
    steps: [CD, write(place, 'src/bad.ts', 'const ='), write(place, 'src/my $file.ts', 'const   a=1')],
  });
  expect(place.read('src/my $file.ts')).toBe('const a = 1;\n');
  expect(seen(result)).not.toContain('prettier');
});

it('hands type errors to Claude', async () => {
  const place = shopWith('type-check');
  expect(seen(await play(place, { steps: [CD, write(place, 'src/a.ts', 'export const a: number = "1";')] }))).toContain(
    'error TS2322',
  );
});

it('gives the reminders after compaction, and not before', async () => {
  const place = shopWith('reminders');
  const { turns } = await converse(place, { prompts: ['go', '/compact', 'on'], steps: [CD] });
  expect(
    [turns[0], turns.at(-1)].map(({ messages }) => JSON.stringify(messages).includes('Run npm test before')),
  ).toEqual([false, true]);
});

it('reports the tests on a later turn', async () => {
  const place = shopWith('background-tests', {
    broken: '',
    'check.js': `require('child_process').execSync('until [ -e go ]; do sleep 0.05; done; touch tested');
      console.log('2 checks ran'); process.exit(1);`,
  });
  const hookRuns = `ps -A -ww -o args= | grep -q '${place.root}.*[b]ackground-tests[.]mjs'`;
  const wait = bash(`touch ../go; until [ -e ../tested ] && ! ${hookRuns}; do sleep 0.05; done`);
  const { turns } = await play(place, { steps: [CD, write(place, 'src/a.ts', 'a'), wait, bash('true')] });
  expect(JSON.stringify(turns[2].messages)).not.toContain('The tests fail');
  expect(seen({ turns })).toMatch(/The tests fail.*2 checks ran/);
  const { outcomes } = (await hookwright(place, ['log', '--json'])).json;
  expect(outcomes).toMatchObject([{ result: 'feedback', message: expect.stringContaining('The tests fail') }]);
});

it.for([1, 3])('a gate sends Claude back %i times while its proof fails', async mostBlocks => {
  const place = shop();
  installGate(place, [{ file: 'out.js', reason: 'Build it first.' }], { mostBlocks });
  const result = await play(place, { steps: [CD] });
  expect(result.turns).toHaveLength(2 + mostBlocks);
  expect(seen(result)).toContain('Build it first.');
  const { outcomes } = (await hookwright(place, ['log', '--json'])).json;
  expect(statisticsOf(outcomes)).toMatchObject([{ runs: mostBlocks + 1, blocks: mostBlocks, warning: undefined }]);
});

it('a gate lets Claude stop when its proofs hold', async () => {
  const place = shop();
  installGate(place, [
    { command: 'node check.js', reason: 'No.' },
    { file: 'src/cart.ts', reason: 'No.' },
  ]);
  expect((await play(place, { steps: [CD] })).turns).toHaveLength(2);
});

it.for(['done-prompt', 'done-agent'])('%s asks a model, and hands its reason to Claude', async id => {
  const yes = await play(shopWith(id), { steps: [CD] });
  expect([yes.turns.length, JSON.stringify(yes.asides)]).toEqual([2, expect.stringContaining('this holds')]);
  expect(seen(await play(shopWith(id), { steps: [CD], verdict: '{"ok":false,"reason":"One is left"}' }))).toContain(
    'One is left',
  );
});
