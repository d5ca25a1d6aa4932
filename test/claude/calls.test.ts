import fs from 'node:fs';
import { expect, it } from 'vitest';
import { converse } from '../support/claude-code.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { SUBAGENT_TASK } from '../support/scripted-model.mjs';

const bash = line => ({ tool: 'Bash', input: { command: line } });
/** A silent hook that writes down its name and its input. */
const witness = (name, more?) => command(`sed 's/^/${name} /' >> "$CLAUDE_PROJECT_DIR/seen"`, more);
const component = (name, hook) =>
  `---\nname: ${name}\ndescription: d\nhooks:\n  PreToolUse:\n    - hooks: ${JSON.stringify([hook])}\n---\nText\n`;
const EVENTS = `UserPromptSubmit UserPromptExpansion PreToolUse PermissionRequest PostToolUse PostToolUseFailure`;
const everywhere = () => Object.fromEntries(EVENTS.split(' ').map(event => [event, [{ hooks: [witness(event)] }]]));
const allowing = tools => ['--permission-mode', 'default', '--allowedTools', tools];

/** Holds each "matched" and "skipped" against what the witnesses really saw. */
async function agreed(place, expected = 'matched') {
  const { calls } = (await hookwright(place, ['why', '--json'])).json;
  const seen = place
    .read('seen')
    .trim()
    .split('\n')
    .map(line => {
      const [, name, payload] = /^(\w+) (.*)/.exec(line);
      const { prompt, tool_input = {} } = JSON.parse(payload);
      return `${name} ${prompt ?? Object.values(tool_input)[0]}`.replace(`${place.project}/`, '');
    });
  const told = calls.flatMap(({ input, hooks }) =>
    hooks
      .filter(({ status, name }) => status === expected && name.startsWith('sed'))
      .map(({ name }) => `${name.split(/[/ ]/)[3]} ${input}`),
  );
  expect(told.sort()).toEqual(seen.sort());
  return input => calls.find(call => call.input === input);
}

it('matches exactly the hooks that Claude Code runs, however a call ends', async () => {
  const hooks = everywhere();
  hooks.PreToolUse.push(
    { matcher: 'Edit', hooks: [witness('edits')] },
    { hooks: [witness('commits', { if: 'Bash(git commit *)' }), witness('texts', { if: 'Read(*.txt)' })] },
    { hooks: [command('echo no >&2; exit 2', { if: 'Bash(echo blocked)' })] },
  );
  hooks.UserPromptSubmit.push({ hooks: [command(`grep -q '"bad"' && exit 2; echo hi`)] });
  const place = placeWith({
    files: {
      'a.txt': 'a',
      '.claude/settings.json': { hooks, permissions: { deny: ['Bash(echo denied)', 'Read(secret)'] } },
      '.claude/skills/one/SKILL.md': component('one', witness('one')),
      '.claude/skills/two/SKILL.md': component('two', witness('two')),
    },
    home: { '.claude/agents/file-name.md': component('reviewer', witness('reviewer')) },
  });
  const agent = { description: 'review', prompt: SUBAGENT_TASK, subagent_type: 'reviewer', run_in_background: false };
  await converse(place, {
    args: allowing('Bash,Edit,Read,Skill'),
    prompts: ['hello', 'bad', '/two x y', '/compact', 'last'],
    steps: [
      ...['false', 'echo blocked', 'echo denied', 'git commit -h', 'git -C . commit -h'].map(bash),
      { tool: 'Bash', input: {} },
      { tool: 'Edit', input: { file_path: 'a.txt', old_string: 'absent', new_string: 'b' } },
      ...['missing.txt', 'secret'].map(file_path => ({ tool: 'Read', input: { file_path } })),
      { tool: 'Write', input: { file_path: '.env', content: 'x' } },
      { tool: 'Skill', input: { skill: 'one' } },
      { tool: 'Agent', input: agent },
      { text: 'done' },
      bash('echo after'),
    ],
    subagentSteps: [bash('echo inner')],
  });

  const callOn = await agreed(place);
  const runs = input => callOn(input).hooks.filter(({ status }) => status === 'ran');
  expect(runs('echo blocked')).toMatchObject([{ result: 'blocked', exitCode: 2, why: 'no' }]);
  expect(['hello', 'bad', '/two x y', 'last'].map(prompt => runs(prompt).map(({ result }) => result))).toEqual([
    ['ok'],
    ['blocked'],
    ['ok'],
    ['ok'],
  ]);
  expect(callOn('echo inner').agent).toBeTruthy();
  expect(callOn('/compact')).toBeUndefined();
});

it('knows which calls came to a permission prompt', async () => {
  const answers = (event, name, fields) =>
    command(`echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...fields } })}'`, {
      if: `Bash(touch ${name})`,
    });
  const hooks = everywhere();
  hooks.PreToolUse.push({
    hooks: ['allow', 'ask', 'deny'].map(word => answers('PreToolUse', `pre-${word}`, { permissionDecision: word })),
  });
  hooks.PermissionRequest.push({
    hooks: ['allow', 'deny'].map(behavior => answers('PermissionRequest', behavior, { decision: { behavior } })),
  });
  const place = placeWith({ files: { '.claude/settings.json': { hooks } } });
  const names = ['allow', 'deny', 'pre-allow', 'pre-ask', 'pre-deny', 'plain'];
  const steps = [bash('echo free'), ...names.map(name => bash(`touch ${name}`))];
  await converse(place, { args: ['--permission-mode', 'default'], steps });
  await agreed(place);
});

it('knows that a call which the person allowed was asked about', async () => {
  const place = placeWith({ files: { '.claude/settings.json': { hooks: everywhere() } } });
  // The answer waits for the hook, which Claude Code would otherwise cancel.
  const person = () => expect.poll(() => place.read('seen'), { timeout: 20_000 }).toContain('PermissionRequest');
  await converse(place, { args: ['--permission-mode', 'default'], person, steps: [bash('touch a')] });
  await agreed(place);
});

it('says that silent hooks ran, when the session has a debug log', async () => {
  const place = placeWith({ files: { '.claude/settings.json': { hooks: everywhere() } } });
  const agent = { description: 'review', prompt: SUBAGENT_TASK, run_in_background: false };
  await converse(place, {
    args: [...allowing('Bash'), '--debug=hooks'],
    prompts: ['first', 'second'],
    steps: [bash('true'), bash('false'), { tool: 'Agent', input: agent }],
    subagentSteps: [bash('echo inner')],
  });
  await agreed(place, 'ran');
});

it('lists the notice of a background task as a prompt, since hooks see it, within a turn and after it', async () => {
  const place = placeWith({ files: { '.claude/settings.json': { hooks: everywhere() } } });
  const background = line => ({ tool: 'Bash', input: { command: line, run_in_background: true } });
  const waitFor = file => `until [ -e ${file} ]; do sleep 0.05; done`;
  const make = file => fs.writeFileSync(`${place.project}/${file}`, '');
  const notices = () => place.read('seen').match(/^UserPromptSubmit .*task-notification/gm);
  await converse(place, {
    steps: [background(waitFor('busy')), bash(`touch busy; ${waitFor('ended')}`), background(waitFor('idle'))],
    host: ({ subtype }) => subtype === 'task_notification' && make('ended'),
    stay() {
      make('idle');
      return expect.poll(notices, { timeout: 30_000 }).toHaveLength(2);
    },
  });
  await agreed(place);
});

it("warns that a resumed session has lost a skill's hooks", async () => {
  const place = placeWith({ files: { '.claude/skills/one/SKILL.md': component('one', witness('one')) } });
  await converse(place, { prompts: ['/one'], steps: [bash('echo before')] });
  await converse(place, { args: [...allowing('Bash'), '--continue'], steps: [bash('echo later')] });
  expect(place.read('seen').match(/echo \w+/g)).toEqual(['echo before']);
  const { calls } = (await hookwright(place, ['why', 'later', '--json'])).json;
  expect(calls[0].hooks[0].why).toContain('If the session was resumed');
});
