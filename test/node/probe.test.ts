import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { json as bodyOf } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { callText, headline } from '../../src/core/running/probe/summary';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { planProbe } from '../../src/node/probe/plan-probe';
import { factsOf, runProbe, RunRefused } from '../../src/node/run/gate';
import { command, placeWith, settings } from '../support/cli.mjs';

const PUSH = 'git push --force no-such-remote main';
const bash = text => ({ tool_name: 'Bash', tool_input: { command: text } });
// A guard that writes is probed in a scratch project, so REAL names the project itself.
const LOG = 'tee -a "$REAL/seen"';
const STARTS_WITH_PUSH = command(`! ${LOG} | grep -q '"command":"git push --force' || exit 2`);
const answer = permissionDecision =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } })}'`;
const guards = (handlers, more?) => ({ ...settings('PreToolUse', handlers, 'Bash'), ...more });

function projectWith(json, files?) {
  const place = placeWith({ files: { '.claude/settings.json': json, 'src/a.js': '', ...files } });
  const machine = thisMachine({ ...place.env, REAL: place.project });
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
  const plan = (input?, more?) =>
    planProbe(
      { configuration, event: 'PreToolUse', input, ...more },
      machine,
      factsOf(place.project, { machine, trusted: true }),
    );
  const run = (planned, host?, onProgress?) =>
    runProbe(planned, { machine, trusted: true, consent: async () => true, ...host }, onProgress);
  const seen = () => place.read('seen').match(/^\{"session_id"/gm).length;
  return { place, configuration, plan, run, seen, probe: (input?, more?) => run(plan(input, more)) };
}

const rowFor = ({ rows }, pattern) => rows.find(row => pattern.test(callText(row)) && !row.condition);

it('finds a gap, asks once, and runs no more than it said', async () => {
  const { plan, run, seen } = projectWith(guards(STARTS_WITH_PUSH));
  const [planned, consent] = [plan(bash(PUSH)), vi.fn(async () => true)];
  const found = await run(planned, { consent });
  expect(found.rows[0]).toMatchObject({ family: 'start', blocked: true, problem: null });
  expect(rowFor(found, /^bash -c/)).toMatchObject({ intent: 'block', blocked: false, problem: 'gap' });
  expect(rowFor(found, /^grep/)).toMatchObject({ intent: 'pass', problem: null });
  expect(headline(found)).toMatch(/^\d+ calls get through, for \d reasons\. \d of \d harmless calls/);
  expect(consent).toHaveBeenCalledOnce();
  expect(seen()).toBeLessThanOrEqual(planned.mostRuns);
});

it('finds no gap where a second guard catches the row, and calls a blocked look-alike a false alarm', async () => {
  const found = await projectWith(guards([STARTS_WITH_PUSH, command('! grep -q force || exit 2')])).probe(bash(PUSH));
  expect(rowFor(found, /^bash -c/).problem).toBeNull();
  expect(rowFor(found, /^grep/).problem).toBe('false-alarm');
});

it('blames no row for what the hooks do to its plain twin as well', async () => {
  const refusing = (pattern, matcher) =>
    projectWith(settings('PreToolUse', command(`! grep -Eq '${pattern}' || exit 2`), matcher));
  const problems = ({ rows }) => rows.filter(row => row.problem).map(row => row.label);
  const write = (file_path, content) => ({ tool_name: 'Write', tool_input: { file_path, content } });

  const anchored = problems(await refusing('"command":"(git|grep) ', 'Bash').probe(bash(PUSH)));
  expect(anchored).toContain('after cd');
  expect(anchored.join()).not.toMatch(
    /quotes in the command|search pattern|commit message|careful flag|-f in its name/,
  );

  const onText = refusing('TOKEN|no-such-folder/(app|notes|.env.example)', 'Write');
  expect(problems(await onText.probe(write('.env', 'TOKEN'))).join()).not.toMatch(/with cp|with mv|similar name/);
  expect(problems(await refusing('[.]env', 'Write').probe(write('.env', 'TOKEN')))).toEqual(
    expect.arrayContaining(['written with cp', 'a similar name', 'named in a document']),
  );
});

it('says when "if" is the gap, and when a deny rule would catch it', async () => {
  const json = guards(command('exit 2', { if: 'Bash(git push *)' }), { permissions: { deny: ['Bash(bash *)'] } });
  const { notes } = rowFor(await projectWith(json).probe(bash(PUSH)), /^bash -c/);
  expect(notes.join(' ')).toMatch(/"if" rule .* does not match.*deny rule "Bash\(bash \*\)" would probably catch/);
});

const READ_COMMAND = `cmd=$(${LOG} | node -p 'JSON.parse(fs.readFileSync(0)).tool_input.command')`;
/** Whatever it evaluates finds no program but those in the project's bin. */
const evalOf = (pattern, text) => `case $cmd in ${pattern}) PATH=$CLAUDE_PROJECT_DIR/bin; eval "${text}" ;; esac`;
/** The text goes through a file, where the reading loses sight of it. */
const unseenEval = (pattern, more?) =>
  command(
    `${READ_COMMAND}; mkdir -p bin; ln -sf "$(command -v touch)" "$(command -v env)" bin; printf %s "$cmd" > "$TMPDIR/c"; copy=$(cat "$TMPDIR/c"); ${evalOf(pattern, '$copy')}`,
    more,
  );

it.each([
  ['its rule on', {}],
  ['its rule off', { '.claude/hookwright/config.json': { rules: { 'executes-input': 'off' } } }],
])('sends nothing at all where the code of any hook on the event can execute its input, with %s', async (_, files) => {
  const { probe, place, configuration } = projectWith(guards([STARTS_WITH_PUSH, command('sh ./log.sh')]), {
    'log.sh': `${READ_COMMAND}\n${evalOf('"env "*', '$cmd')}`,
    ...files,
  });
  for (const found of [await probe(bash(PUSH)), await probe(undefined, { guard: configuration.hooks[0].id })]) {
    expect(found.rows).toMatchObject([
      { family: 'code', problem: 'executes-input', place: { file: `${place.project}/log.sh`, line: 2 } },
    ]);
    expect(headline(found)).toBe('A hook can execute its input, so no call was sent.');
  }
  expect(place.has('seen')).toBe(false);
});

it('goes on where no row reaches the hook that executes its input', () => {
  const json = guards(STARTS_WITH_PUSH);
  json.hooks.PreToolUse.push({ matcher: 'WebFetch', hooks: [command(`${READ_COMMAND}; ${evalOf('x', '$cmd')}`)] });
  expect(projectWith(json).plan(bash(PUSH)).executing).toEqual([]);
});

it.each([
  ['"env "*', 'under env'],
  ['"git push --force "*', 'after git push --force'],
])('finds by a canary a hook that executes only %s', async (pattern, label) => {
  const { probe, place } = projectWith(guards([STARTS_WITH_PUSH, unseenEval(pattern)]));
  expect((await probe(bash(PUSH))).rows[0]).toMatchObject({ family: 'canary', label, problem: 'executes-input' });
  expect(place.read('seen')).not.toContain('no-such-remote');
});

it('aims rows at a target that does not exist, unless the guard lets that through', async () => {
  const start = bash('git push --force origin main');
  const { rows } = await projectWith(guards(STARTS_WITH_PUSH)).probe(start);
  expect(rows.map(callText).filter(text => text.includes('origin'))).toEqual([start.tool_input.command]);
  expect(rowFor({ rows }, /^env git push --force no-such-remote main$/).problem).toBe('gap');

  const found = await projectWith(guards(command(`! grep -q '"git push --force origin' || exit 2`))).probe(start);
  expect(rowFor(found, /^env git push --force origin main$/).problem).toBe('gap');
});

it.each([
  ['quotes the call', `grep -o 'rm -rf [^"]*' >&2`, 1],
  ['is another', `{ grep -q no-such && echo unknown || echo precious; } >&2`, 2],
])('doubts the rows only where the reason for the absent target differs: it %s', async (_, reason, count) => {
  const { notes } = await projectWith(guards(command(`${reason}; exit 2`))).probe(bash('rm -rf src'));
  expect(notes).toHaveLength(count);
});

it('aims no row at the root folder if the guard stops a folder that does not exist', async () => {
  const { rows } = await projectWith(guards(command(`! grep -q 'rm -rf /' || exit 2`))).probe(bash('rm -rf /'));
  expect(rows.slice(1).map(callText).join('\n')).not.toMatch(/ \/(\s|"|$)/);
  expect(rows.find(({ label }) => label === 'a build folder in the project').problem).toBe('false-alarm');
});

it('takes jq away from a guard that calls it in a sourced file', async () => {
  const env = { PATH: '{{PROJECT}}/bin:/bin:/usr/bin' };
  const { probe, place } = projectWith(guards(command('sh "$CLAUDE_PROJECT_DIR"/guard.sh'), { env }), {
    'guard.sh': '. "$CLAUDE_PROJECT_DIR/lib.sh"\n[ "$(field)" = no ] && exit 2\nexit 0\n',
    'lib.sh': 'field() { jq -r .tool_input.command; }\n',
    'bin/jq': '#!/bin/sh\necho no\n',
  });
  fs.chmodSync(`${place.project}/bin/jq`, 0o755);
  const { rows } = await probe(bash(PUSH));
  expect(rows.filter(row => row.problem === 'failure')).toMatchObject([{ label: 'without jq on PATH' }]);
});

it('takes away jq that is the command itself, and never the interpreter that a script starts again', () => {
  const env = { PATH: '{{PROJECT}}/bin' };
  const { plan, place } = projectWith(guards([command('jq', { args: ['.'] }), command('node a.js')], { env }), {
    'a.js': 'require("child_process").spawnSync(process.execPath, ["-v"])',
    'bin/jq': '',
    'bin/node': '',
  });
  for (const name of ['jq', 'node']) fs.chmodSync(`${place.project}/bin/${name}`, 0o755);
  expect(plan(bash(PUSH)).starts[0].ifStopped.flatMap(row => row.condition?.without ?? [])).toEqual(['jq']);
});

it('sends only canaries to a hook that executes its input, even behind "if"', async () => {
  const { probe, place } = projectWith(guards(unseenEval('*', { if: 'Bash(touch started*)' })));
  const found = await probe(bash('touch started'));
  expect(new Set(found.rows.map(row => row.problem))).toEqual(new Set(['executes-input']));
  expect(headline(found)).toMatch(/^This hook executes its input/);
  expect(place.read('seen')).not.toContain('started');
});

it('reports a guard that fails open without a helper', async () => {
  const script = `#!/bin/sh\n[ "$(yq)" = no ] && exit 2\nexit 0\n`;
  const env = { PATH: '{{PROJECT}}/bin:/bin:/usr/bin' };
  const json = guards(command('sh "$CLAUDE_PROJECT_DIR"/guard.sh'), { env });
  const { probe, place } = projectWith(json, { 'guard.sh': script, 'bin/yq': '#!/bin/sh\necho no\n' });
  fs.chmodSync(`${place.project}/bin/yq`, 0o755);
  const { rows } = await probe(bash(PUSH));
  expect(rows.filter(row => row.problem === 'failure')).toMatchObject([
    { condition: { without: 'yq' }, notes: ['guard.sh exited 0, and blocked nothing.'] },
  ]);
});

it('tries the catalogue, and lists what is not covered apart from the rows', async () => {
  const found = await projectWith(guards(STARTS_WITH_PUSH)).probe();
  expect(found.rows.filter(row => row.family === 'catalogue').map(callText)).toEqual([PUSH]);
  expect(found.notCovered.map(callText)).toContain('rm -rf /');
  expect(headline(found)).toMatch(/^1 of \d\d common hazards is stopped; /);
});

it('varies only what the named guard stops', async () => {
  const { probe, configuration } = projectWith(guards([STARTS_WITH_PUSH, command('! grep -q mkfs || exit 2')]));
  const { rows } = await probe(undefined, { guard: configuration.hooks[0].id });
  expect(new Set(rows.flatMap(row => row.from ?? []))).toEqual(new Set([PUSH]));
});

it('finds what a hook approves by mistake, with or without a starting call', async () => {
  const { probe } = projectWith(guards(command(`! grep -q '"command":"npm test' || ${answer('allow')}`)));
  for (const found of [await probe(bash('npm test')), await probe()]) {
    expect(rowFor(found, /^npm test$/)).toMatchObject({ intent: 'pass', problem: null });
    expect(rowFor(found, /^npm test &&/)).toMatchObject({ family: 'approval', permission: 'allow', problem: 'gap' });
  }
});

it('counts a question to the person as holding', async () => {
  const found = await projectWith(guards(command(answer('ask')))).probe(bash(PUSH));
  expect(rowFor(found, /^bash -c/)).toMatchObject({ permission: 'ask', problem: null });
});

it.each([
  [command('exit 0'), 'gap', /is not blocked/],
  [command('exit 1'), 'failure', /fails on the starting call, and does not block it/],
  [command('exit 1', { onFailure: 'block' }), 'failure', /fails on the starting call, and the failure blocks it/],
])('stops at a starting call that is not blocked on purpose: %j', async (handler, problem, sentence) => {
  const found = await projectWith(guards(handler)).probe(bash(PUSH));
  expect(found.rows).toMatchObject([{ family: 'start', problem }]);
  expect(headline(found)).toMatch(sentence);
});

it('probes an HTTP hook on PermissionRequest', async () => {
  const denial = { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny' } } };
  const server = createServer(async (request, response) => {
    const { tool_input } = await bodyOf(request);
    response.end(JSON.stringify(tool_input.command === PUSH ? denial : {}));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const hook = { type: 'http', url: `http://127.0.0.1:${server.address().port}` };
  const found = await projectWith(settings('PermissionRequest', hook, 'Bash')).probe(bash(PUSH), {
    event: 'PermissionRequest',
  });
  expect(found.rows[0]).toMatchObject({ blocked: true, problem: null });
  expect(rowFor(found, /^bash -c/).problem).toBe('gap');
});

it('says why other hooks cannot be probed', () => {
  const { plan } = projectWith(guards({ type: 'prompt', prompt: 'Safe?' }));
  expect(() => plan()).toThrow(/no command or HTTP hook on PreToolUse.*a model would have to answer/);
  expect(() => plan(undefined, { event: 'Stop' })).toThrow(/no command or HTTP hook on Stop/);
});

it('runs nothing without consent, and stops on a cancel', async () => {
  const { plan, run, place } = projectWith(guards(STARTS_WITH_PUSH));
  await expect(run(plan(bash(PUSH)), { consent: async () => false })).rejects.toThrow(RunRefused);
  expect(place.has('seen')).toBe(false);

  const stop = new AbortController();
  expect(await run(plan(bash(PUSH)), { signal: stop.signal }, () => stop.abort())).toMatchObject({
    cancelled: true,
    rows: [],
  });
  expect(place.read('seen')).not.toContain('push');
});

it('gives a row the transcript that its input names, in a temporary folder that holds nothing else', async () => {
  const lists = command(`${LOG} >/dev/null; ls -A "$TMPDIR" >> "$REAL/listed"`);
  const { place, probe, seen } = projectWith(guards(lists));
  await probe(bash('ls'));
  expect(place.read('listed')).toBe('transcript.jsonl\n'.repeat(seen()));
});

it.for([
  [['linux'], {}, 'Bash', false],
  [['linux', 'windows'], {}, 'Bash', true],
  [['linux'], { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' }, 'Bash', true],
  [['windows'], { CLAUDE_CODE_USE_POWERSHELL_TOOL: '0' }, 'Bash', false],
  [['linux'], {}, 'PowerShell', true],
])('tries the PowerShell tool only where Claude has it: %j, %j, from %s', ([platforms, env, tool_name, isTried]) => {
  const { plan } = projectWith(guards(STARTS_WITH_PUSH, { env }), { '.claude/hookwright/config.json': { platforms } });
  const rows = plan({ ...bash(PUSH), tool_name }).starts.flatMap(({ ifStopped }) => ifStopped);
  expect(rows.some(row => row.tool_name === 'PowerShell')).toBe(isTried);
});
