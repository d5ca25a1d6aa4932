import fs from 'node:fs';
import { expect, it } from 'vitest';
import { configure } from '../../../../src/core/configuration/configuration';
import { payloadFor } from '../../../../src/core/running/dry-run/samples';
import { verifyStop } from '../../../../src/core/running/dry-run/verify-stop';
import { deployWarnings, trialWarnings } from '../../../../src/core/editing/recipes/stop-gate';
import { eventNamed } from '../../../../src/core/spec/events';
import { thisMachine } from '../../../../src/node/machine';
import { dryRun } from '../../../../src/node/run/gate';
import { installGate, shop } from '../../../support/recipes';
import { checkPlace } from '../../../support/rules';

const passesIn = place => async (stop_hook_active, env?) => {
  const scratch = `${place.root}/scratch`;
  const payload = payloadFor(eventNamed('Stop'), { stop_hook_active }, { ...place, scratch });
  const host = { machine: thisMachine(place.env), scratch, trusted: true, consent: async () => true };
  return (await dryRun(configure(place.project, checkPlace(place).files), { event: 'Stop', payload, env }, host))
    .report;
};

it('blocks with a decision on exit 0, prints no log, and lets Claude stop on the second pass', async () => {
  const place = shop();
  installGate(place, [
    { command: 'env; cat check.js >&2; false', reason: 'It fails.' },
    { command: 'true', reason: 'Never.' },
  ]);
  const [first, second] = [await passesIn(place)(false), await passesIn(place)(true)];
  const reason = 'Not shown yet: the build exists. It fails. (env; cat check.js >&2; false: failed)';
  expect(first.handlers[0]).toMatchObject({
    exitCode: 0,
    stdout: `${JSON.stringify({ decision: 'block', reason })}\n`,
    stderr: 'env; cat check.js >&2; false: failed\ntrue: passed\n',
  });
  expect([second.blocked, second.handlers[0].stderr]).toEqual([false, expect.stringContaining('Claude stops, though')]);
});

it('wants a file that exists, is not empty and is newer than its sources', async () => {
  const place = shop();
  installGate(place, [{ file: 'out.js', newerThan: ['src'], reason: 'Build it.' }]);
  const result = async () => (await passesIn(place)(false)).handlers[0].stderr.trim();
  const out = `${place.project}/out.js`;
  expect(await result()).toBe('out.js: missing');
  fs.writeFileSync(out, '');
  expect(await result()).toBe('out.js: empty');
  fs.writeFileSync(out, 'built');
  expect(await result()).toBe('out.js: passed');
  fs.utimesSync(out, 1, 1);
  expect(await result()).toBe('out.js: older than its sources');
});

it('takes wildcards in a file and in its sources', async () => {
  const built = { 'dist/app.js': 'built', 'dist/deep/er/a+b.css': 'built', 'dist/empty.map': '', 'dist/.hid.txt': 'x' };
  const place = shop({ ...built, 'dist/appXjs': 'x' });
  const results = {
    'dist/*.js': 'passed',
    './d*/**/a+*.css': 'passed',
    '**/app.js': 'passed',
    [`${place.project}/dist/*`]: 'passed',
    'dist/*.css': 'missing',
    'dist/*.txt': 'missing',
    'dist/app.js/*': 'missing',
    'gone/*.js': 'missing',
    'dist/*.map': 'empty',
  };
  const proofs = Object.keys(results).map(file => ({ file }));
  installGate(place, [
    ...proofs,
    { file: 'dist/*.js', newerThan: ['src/**/*.ts'] },
    { file: 'dist/*.js', newerThan: ['src/*.go'] },
  ]);
  fs.utimesSync(`${place.project}/dist/app.js`, 1, 1);
  const lines = (await passesIn(place)(false)).handlers[0].stderr.trim().split('\n');
  expect(lines.map(line => line.split(': ')[1])).toEqual([
    ...Object.values(results),
    'older than its sources',
    'its sources are missing',
  ]);
});

it("reports a proof that hangs as failed, before the hook's own timeout", async () => {
  const place = shop();
  installGate(place, [{ command: 'sleep 60 | cat', reason: 'Slow.' }], { timeout: 4 });
  expect(await passesIn(place)(false)).toMatchObject({
    verdict: { kind: 'blocked' },
    toClaude: [expect.stringContaining('timed out')],
  });
});

it.for([
  [1, 'blocks-once', [false, true, false]],
  [3, 'blocks-few', [false, true, true, true, false]],
])('shows every branch of a gate that blocks %i times, and runs no proof', async ([mostBlocks, behaviour, blocks]) => {
  const place = shop();
  installGate(place, [{ command: 'touch proof-ran', reason: 'No.' }], { mostBlocks });
  const verification = await verifyStop(passesIn(place), true);
  expect([verification.behaviour, verification.passes.map(({ report }) => report.blocked)]).toEqual([
    behaviour,
    blocks,
  ]);
  expect(place.has('proof-ran')).toBe(false);
});

it('warns of proofs that deploy, fail or are slow', () => {
  const contract = {
    timeout: 30,
    proofs: [{ command: 'npm test && npx vercel --prod' }, { command: 'npm test' }, { file: 'dist' }],
  };
  expect(deployWarnings(contract)).toEqual([expect.stringContaining('vercel')]);
  expect(trialWarnings(contract, 'a: passed\n', 1000)).toEqual([]);
  expect(trialWarnings(contract, 'a: passed\ndist: missing\n', 20_000)).toEqual([
    expect.stringContaining('dist: missing'),
    expect.stringContaining('slow'),
  ]);
});
