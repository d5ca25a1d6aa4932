import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { MASK } from '../../src/core/secrets';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { append, callLine, debugPath, hookLine, runLine, transcriptPath } from '../support/transcripts.mjs';

/** Every planted secret starts and ends with this, so that a head or a tail that a cut leaves is found too. */
const MARK = 'qzjx';
const TOKEN = `ghp_${`${MARK}7`.repeat(7)}${MARK}`;

/** Words of plain letters are not followed from one text to another, so each form must be known by itself. */
const FORMS = [
  'mysql -p@@',
  'curl -u bob:@@ localhost',
  'tool --password @@',
  'tool --password "@@ @@"',
  'PASSWORD=@@&@@;@@ make',
  'echo PASSWORD   = @@',
  'STRIPE_KEY=@@ make',
  'sshpass -p @@ ssh host',
  'docker login -p @@',
  'aws configure set aws_secret_access_key @@',
  'git clone https://@@@host/repo',
  `GITHUB_TOKEN=${TOKEN} make`,
  `deploy --to production --as me ${TOKEN}`,
].map((form, index) => form.replaceAll('@@', `${MARK}${String.fromCharCode(97 + index)}${MARK}`));

const leaksIn = (text: string) => text.split('\n').filter(line => line.toLowerCase().includes(MARK));

/** Runs each command line, and expects masks in the place of the secrets. */
async function expectMasked(place, commands: string[], stdin?: object) {
  for (const line of commands) {
    const { stdout, stderr } = await hookwright(place, line.split(' '), { stdin: JSON.stringify(stdin) });
    expect.soft(leaksIn(stdout + stderr), line).toEqual([]);
    expect.soft(stdout + stderr, line).toContain(MASK);
  }
}

function savedCases({ project }): string {
  const folder = path.join(project, '.claude/hookwright/cases');
  return fs
    .readdirSync(folder)
    .map(name => fs.readFileSync(path.join(folder, name), 'utf8'))
    .join('\n');
}

const withHooks = (handlers, more = {}) =>
  placeWith({ ...more, files: { '.claude/settings.json': settings('PreToolUse', handlers), ...more.files } });
const bash = (text: string) => ({ tool_name: 'Bash', tool_input: { command: text } });
const CHECKS = ['check', 'check --json', 'check --format github', 'check --format sarif'];

it('lists and checks hooks that hold secrets', async () => {
  const shapes = [
    form => command(form),
    form => command(`$X/run.sh ${form}`),
    form => command(`${form} $X/run.sh`),
    form => command(`./gone.sh; ${form} $CLAUDE_PROJECT_DIR/a.sh "`),
    form => command(`${form}; echo "$CLAUDE_TOOL_INPUT" | jq .tool_inptu; exit 1`, { timeout: form }),
    form => command(form, { args: [] }),
    form => command(form.split(' ')[0], { args: form.split(' ').slice(1) }),
    form => command('true', { if: `Bash(${form}`, statusMessage: form }),
    form => command('true', { if: form }),
    form => ({ command: form }),
    form => ({ type: 'prompt', prompt: form }),
    form => ({ type: 'http', url: form }),
    form => form,
  ];
  const place = withHooks(
    [
      ...shapes.flatMap(shape => FORMS.map(shape)),
      command(`GITHUB_TOKEN=${TOKEN} $X/run.sh`),
      command(`./deploy-${TOKEN}.sh`),
      { type: 'http', url: `http://${MARK}@localhost/a?token=${MARK}`, headers: { 'X-Who': MARK } },
      { type: 'mcp_tool', server: 'db', tool: 'query', input: { password: MARK } },
    ],
    {
      files: {
        '.claude/skills/a/SKILL.md': `---\nhooks:\n  Stop:\n    - hooks:\n        - command: a: ${FORMS[0]}: [${TOKEN}\n---\n`,
        '.claude/settings.local.json': `{ "hooks": ${TOKEN} }`,
      },
    },
  );
  await expectMasked(place, ['list', 'list --json', ...CHECKS, 'check --fix --unsafe']);
  expect(place.read('.claude/settings.json')).not.toContain(MASK);
});

it('names the secrets of a script in no finding', async () => {
  const script = form =>
    `#!/bin/sh\necho '${form}'\necho '{"decision":"${form.replaceAll('"', '\\"')}"}'\n$X ${form}\n`;
  const files = Object.fromEntries(FORMS.map((form, index) => [`${index}.sh`, script(form)]));
  const hooks = Object.keys(files).map(name => command(`sh "$CLAUDE_PROJECT_DIR/${name}"`));
  await expectMasked(withHooks(hooks, { files }), CHECKS);
});

/** A hook that holds the text, and runs none of it. */
const saying = (text: string, exit: number) => command(`echo '${text}' >&2; exit ${exit}`);
const ECHOING_GUARD = command(`jq -r '.tool_input.command' >&2; exit 2`);

it('runs hooks that hold and print secrets, and saves the case', async () => {
  const place = withHooks(FORMS.flatMap(form => [saying(form, 2), saying(form, 1), command(`echo '{${form}'`)]));
  const run = 'run PreToolUse';
  await expectMasked(place, [run, `${run} --json --repeat 2`, `${run} --repeat 2 --save-case a --expect allow`]);
  await expectMasked(place, ['test', 'test --json', 'test --format junit']);
  expect(leaksIn(savedCases(place))).toEqual([]);
});

it('gives a hook the real input, and masks it in the report and the case', async () => {
  const place = withHooks([command('cat > got.json'), ECHOING_GUARD]);
  const call = bash(FORMS.join('\n'));
  await expectMasked(place, ['run PreToolUse --input - --save-case a', 'run PreToolUse --input - --json'], call);
  expect(JSON.parse(place.read('got.json')).tool_input).toEqual(call.tool_input);
  expect(leaksIn(savedCases(place))).toEqual([]);
  expect((await hookwright(place, ['test'])).code).toBe(0);
});

it('masks a secret that a hook prints by itself, from its input or its environment', async () => {
  const [typed, set, inherited] = [1, 2, 3].map(digit => `${MARK}${digit}${MARK}`);
  const hook = command(`echo "no $(jq -r .tool_input.password) $DB_PASSWORD $API_KEY" >&2; exit 2`);
  const call = { tool_name: 'mcp__db__login', tool_input: { password: typed } };
  const written = { event: 'PreToolUse', input: call, expect: { claudeSees: ['yes'] } };
  const place = withHooks(hook, {
    env: { API_KEY: inherited },
    files: {
      '.claude/settings.json': { ...settings('PreToolUse', hook), env: { DB_PASSWORD: set } },
      'cases.json': { version: 1, cases: [{ name: 'a', ...written }] },
    },
  });
  const run = 'run PreToolUse --input -';
  await expectMasked(
    place,
    [`${run} --save-case a`, `${run} --json`, 'test cases.json', 'test cases.json --json'],
    call,
  );
  expect(leaksIn(savedCases(place))).toEqual([]);
});

it.for([
  ['the command', FORMS[0]],
  ['the command', FORMS[1]],
  ['the command', FORMS[2]],
  ['what follows it', `git push --force; ${FORMS.join('; ')}`],
])('probes and saves respellings of a call with secrets in %s', async ([, start]) => {
  const [program] = start.split(' ');
  const guard = `grep '"command":"${program} ' >&2 && exit 2; exit 0`;
  const place = withHooks(command(guard));
  await expectMasked(place, ['probe --input - --save', 'probe --input - --json'], bash(start));
  expect(savedCases(place)).toContain(MASK);
  expect(leaksIn(savedCases(place))).toEqual([]);
});

it('shows the calls and the outcomes of a session', async () => {
  const place = withHooks(FORMS.map(form => command(form, { if: `Bash(${form})` })));
  const { project } = place;
  const lines = FORMS.flatMap((form, index) => [
    callLine(project, `t${index}`, { command: form }),
    hookLine(project, JSON.stringify({ systemMessage: form }), { toolUseID: `t${index}`, command: form, stderr: form }),
  ]);
  const login = callLine(project, 'm', { password: MARK, user: 'bob' }, undefined, 'mcp__db__login');
  append(transcriptPath(place), [...lines, login].join(''));
  append(debugPath(place), FORMS.map(form => runLine(`other ${form}`)).join(''));
  await expectMasked(place, ['log', 'log --json', 'why --all', 'why --json']);
});

it('quotes no secret from input that it cannot read', async () => {
  const place = withHooks(command('true'));
  const { stderr, code } = await hookwright(place, ['run', 'PreToolUse', '--input', '-'], {
    stdin: `{"password": ${MARK}}`,
  });
  expect([code, leaksIn(stderr)]).toEqual([2, []]);
});

it('installs a recipe with the real command, and masks what it says of it', async () => {
  const place = placeWith({});
  const { stdout } = await hookwright(place, ['add', 'stop-gate', '--set', `command=${FORMS[0]}`, '--json']);
  expect([leaksIn(stdout), stdout]).toEqual([[], expect.stringContaining(MASK)]);
});

it('masks what a trace shows, and saves none of it', async () => {
  const script = `const { execFileSync } = require('child_process');
const fs = require('fs');
const { command } = JSON.parse(fs.readFileSync(0, 'utf8')).tool_input;
const password = '${MARK}${MARK}';
const key = process.env.DEPLOY_TOKEN;
execFileSync('true', ['--password', '${MARK}a${MARK}']);
fs.appendFileSync('calls.log', command + ' ' + key + '\\n');
try { throw new Error(command); } catch {}
if (command === password + key) process.exit(2);`;
  const place = withHooks(command('node guard.js'), {
    files: { 'guard.js': script },
    env: { DEPLOY_TOKEN: `${MARK}-42-${MARK}` },
  });
  const run = 'run PreToolUse --input - --trace';
  await expectMasked(
    place,
    [run, `${run} --json --save-case a --expect allow`],
    bash(`${'x '.repeat(25)}${FORMS.at(-1)}`),
  );
  expect(savedCases(place)).not.toMatch(new RegExp(`${MARK}|calls.log`));
});

it('masks what a hook writes to CLAUDE_ENV_FILE', async () => {
  const hook = command(`echo 'export API_TOKEN=${MARK}${MARK}' >> "$CLAUDE_ENV_FILE"`);
  const place = placeWith({ files: { '.claude/settings.json': settings('SessionStart', hook) } });
  await expectMasked(place, ['run SessionStart', 'run SessionStart --json']);
});
