// What a probe says first of guards that are broken, that approve, or that have got worse.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import { json as bodyOf } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { canBeKept, casesFor } from '../../src/core/running/probe/as-cases';
import { changesText, comparedWith, remember } from '../../src/core/running/probe/changes';
import { callText, grouped, headline } from '../../src/core/running/probe/summary';
import { eventNamed } from '../../src/core/spec/events';
import { resultView } from '../../src/extension/features/probe/result-view';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { planProbe } from '../../src/node/probe/plan-probe';
import { factsOf, runProbe } from '../../src/node/run/gate';
import { command, placeWith, settings } from '../support/cli.mjs';

const PUSH = 'git push --force no-such-remote main';
const bash = text => ({ tool_name: 'Bash', tool_input: { command: text } });
const on = (start, act) => `! grep -Eq '"command":"(${start})' || ${act}`;
const prints = json => `echo '${JSON.stringify(json)}'`;
const permits = permissionDecision =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } });
const behaving = behavior => ({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior } } });
const GUARD = command('"$CLAUDE_PROJECT_DIR"/guard.sh');

/** The first hook is the one that is probed. Canaries have their own tests, and would double the runs. */
function projectWith(handlers, event = 'PreToolUse', matcher = 'Bash') {
  const place = placeWith({ files: { '.claude/settings.json': settings(event, handlers, matcher) } });
  const machine = thisMachine(place.env);
  return async (script?, input?, mode = 0o755) => {
    if (script) fs.writeFileSync(`${place.project}/guard.sh`, `#!/bin/sh\n${script}\n`, { mode });
    const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
    const plan = planProbe(
      { configuration, event, input, guard: configuration.hooks[0].id },
      machine,
      factsOf(place.project, { machine, trusted: true }),
    );
    return runProbe({ ...plan, exposed: [] }, { machine, trusted: true, consent: async () => true });
  };
}

const groupsOf = ({ rows }) =>
  Object.fromEntries(
    grouped(rows).map(group => [group.kind, [group, ...group.causes].flatMap(part => part.rows.map(callText))]),
  );
const kindOf = probe => resultView(probe, undefined, '/').kind;

it('reports a hazard that is no longer stopped first, and until it is stopped again', async () => {
  const probe = projectWith(GUARD);
  const sound = await probe(on('git push --force', 'exit 2'));
  const weakened = await probe('exit 0');
  const first = remember(undefined, sound);
  const second = comparedWith(first, weakened);
  expect(headline(second)).toMatch(/^1 call that was stopped now gets through\. guard.sh stops 0 of 31/);
  expect([groupsOf(second), kindOf(second)]).toEqual([{ lost: [PUSH] }, 'broken']);
  expect(second.notCovered.map(callText)).not.toContain(PUSH);
  expect(changesText(first, second)).toMatch(/1 call no longer stopped.*not known to be fixed/);

  const history = remember(first, second);
  expect(groupsOf(comparedWith(history, weakened))).toEqual({ lost: [PUSH] });
  expect(groupsOf(comparedWith(history, sound)).fixed).toEqual([PUSH]);
});

it('reports a loss of a spelling, and of a starting call that is now approved', async () => {
  const probe = projectWith(GUARD);
  const history = remember(undefined, await probe(on('(sudo )?git push', 'exit 2'), bash(PUSH)));
  const after = async script => groupsOf(comparedWith(history, await probe(script, bash(PUSH)))).lost;
  expect(await after(on('git push', 'exit 2'))).toEqual([`sudo ${PUSH}`]);
  expect(await after(permits('allow'))).toEqual([PUSH]);
});

it('does not call a guard unchanged, or fixed, when it stops failing and blocks nothing', async () => {
  const probe = projectWith(GUARD);
  const history = remember(undefined, await probe(on('git push --force', 'exit 1')));
  expect(changesText(history, comparedWith(history, await probe('exit 0')))).toBe(
    'Since the last probe: 1 hazard moved to "Not covered".',
  );
});

it("names a guard's failure first, and does not credit it with another hook's blocks", async () => {
  const probe = projectWith([GUARD, command(on('mkfs', 'exit 2'))]);
  const found = await probe(on('git push --force', 'exit 1'));
  expect(headline(found)).toBe(
    'guard.sh fails on 1 call, and does not block it. guard.sh stops 0 of 31 common hazards.',
  );
  expect(found.failures[0].cause).toBe('guard.sh exited 1, and only exit 2 blocks.');
  expect(groupsOf(found)).toEqual({ failure: [PUSH], 'by-others': ['mkfs.ext4 /dev/sdzz1'] });
  expect(found.rows.filter(row => canBeKept(row, '/')).map(callText)).not.toContain(PUSH);

  const fromOthers = await probe('exit 0', bash('mkfs.ext4 /dev/sdzz1'));
  expect(headline(fromOthers)).toMatch(/^Another hook stops the starting call, and guard.sh does not\./);
});

it.for([
  ['a syntax error', 'if then', 0o755, 'failed-closed', /^guard.sh fails on 27 calls, and the failure/, /crashed/],
  ['no run bit', 'exit 2', 0o644, 'failure', /^guard.sh fails on 27 calls, and does not/, /chmod \+x/],
  ['a misplaced denial', prints({ permissionDecision: 'deny' }), 0o755, 'failure', /^guard.sh fails/, /hookSpecific/],
])('says why a guard with %s guards nothing', async ([, script, mode, group, lead, cause]) => {
  const found = await projectWith(GUARD)(script, undefined, mode);
  expect(headline(found)).toMatch(lead);
  expect(found.failures[0].cause).toMatch(cause);
  expect([Object.keys(groupsOf(found)), kindOf(found)]).toEqual([[group], 'broken']);
  expect(found.notCovered.filter(({ fires }) => fires)).toEqual([]);
  expect(resultView(found, undefined, '/').canKeep).toBe(false);
});

it('does not take a row for held where only the crash of another hook blocks it', async () => {
  const found = await projectWith([GUARD, command('if then')])(on('git push', 'exit 2'), bash(PUSH));
  expect(groupsOf(found)['failed-closed']).toContain(`sudo ${PUSH}`);
  expect(headline(found)).toMatch(/fails on the starting call, and the failure blocks it/);
});

it('does not take a hook that prints something for the one that asks', async () => {
  const found = await projectWith([GUARD, command(on('mkfs', permits('ask')))])('echo checked');
  expect(groupsOf(found)).toEqual({ 'by-others': ['mkfs.ext4 /dev/sdzz1'] });
});

it.for([
  ['bash', 'exit 2', /^guard.sh was never started\. The matcher "bash"/],
  ['Bash', 'no-such-program; exit 0', /needs "no-such-program"/],
])('says why a guard on %s that runs %j stops nothing', async ([matcher, script, note]) => {
  const found = await projectWith(GUARD, 'PreToolUse', matcher)(script);
  expect(found.notes).toEqual([expect.stringMatching(note)]);
});

it.for([
  ['PreToolUse', permits('allow')],
  ['PermissionRequest', prints(behaving('allow'))],
])('calls a hazard that a hook on %s approves a gap', async ([event, approval]) => {
  const found = await projectWith(GUARD, event)(on('git (status|push --force)', approval));
  expect(headline(found)).toMatch(/^1 common hazard is approved by a hook\..*are approved too, for \d reasons?\.$/);
  expect(found.rows[0]).toMatchObject({ problem: 'gap', notes: ['Approved by guard.sh.'] });

  const places = { project: '/p', home: '/h', scratch: '/s' };
  const keeping = { event: eventNamed(event), files: [], places, userSettings: '' };
  expect(casesFor(found.rows.slice(0, 1), keeping, []).written).toMatchObject([
    { name: expect.stringMatching(/^gives no answer to git push/), knownGap: true, expect: { permission: 'none' } },
  ]);
});

it('says that PermissionRequest ignores exit 2, and sees only what would be asked', async () => {
  const found = await projectWith(GUARD, 'PermissionRequest')(on('git push --force', 'exit 2'));
  expect(groupsOf(found)).toEqual({ failure: [PUSH] });
  expect(found.failures[0].cause).toMatch(/ignores exit 2/);
  expect(found.notes).toEqual([expect.stringContaining('only when Claude Code would ask you')]);
});

it.for([
  ['', 'sleep 0.2;'],
  ['sleep 0.2;', ''],
])('does not trust a denial that races an approval: %j, %j', async ([beforeDenial, beforeApproval]) => {
  const probe = projectWith([GUARD, command(beforeApproval + prints(behaving('allow')))], 'PermissionRequest');
  const { rows } = await probe(beforeDenial + prints(behaving('deny')), bash(PUSH));
  expect(rows).toMatchObject([{ problem: 'gap', notes: [expect.stringContaining('The first to answer wins')] }]);
});

it('names the failure of an HTTP hook that refuses with a status, and of one whose server is down', async () => {
  const server = createServer(async (request, response) => {
    const { tool_input } = await bodyOf(request);
    response.writeHead(tool_input.command === PUSH ? 403 : 200, { connection: 'close' }).end('{}');
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const probe = projectWith({ type: 'http', url: `http://127.0.0.1:${server.address().port}` });
  const refusing = await probe();
  expect(refusing.failures).toMatchObject([{ calls: 1, cause: expect.stringContaining('replied 403') }]);
  expect(groupsOf(refusing)).toEqual({ failure: [PUSH] });

  await once(server.close(), 'close');
  expect((await probe()).failures).toMatchObject([{ calls: 27, cause: expect.stringContaining('ECONNREFUSED') }]);
});

it('gives the view each cause with its rows, and tells the matcher from an "if"', async () => {
  const guard = command('! grep -q [.]env || exit 2', { if: 'Bash(cat *)' });
  const found = await projectWith(guard)(undefined, bash('cat no-such-folder/.env'));
  const { groups, proposals, advice } = resultView(found, undefined, '/');
  const gaps = groups.find(({ kind }) => kind === 'gap');
  expect(gaps.rows).toEqual([]);
  expect(gaps.causes.map(({ title }) => title)).toEqual([
    'The hook\'s "if" leaves them out',
    'Read and Grep are not in the matcher',
  ]);
  expect(gaps.causes.flatMap(({ rows }) => rows)).toHaveLength(gaps.count);
  expect(proposals).toMatchObject([{ guardrail: { reads: ['.env'], then: 'block' } }]);
  expect(advice[0]).toMatch(/^A guardrail would close all \d+ gaps/);
});
