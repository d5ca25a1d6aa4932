import { expect, test } from 'vitest';
import { adviceOn, proposalsFor } from '../../../../src/core/running/probe/proposal';
import { bash, powerShell, tool } from '../../../../src/core/running/probe/row';
import { rowsFor } from '../../../../src/core/running/probe/rows';

const PLACES = { project: '/home/me/shop', home: '/home/me' };

/** As if a guard decided the call itself, and got each of its rows wrong. */
function probed(call, { branch = undefined, approves = false, asks = false, from = 'its decoy' } = {}) {
  const start = {
    ...call,
    family: 'start',
    intent: approves ? 'pass' : 'block',
    blocked: !approves && !asks,
    condition: null,
  };
  const planned = rowsFor(call, { ...PLACES, branch, approves });
  const rows = planned.map(row => ({ ...row, from, problem: row.intent === 'block' ? 'gap' : 'false-alarm' }));
  return { start, planned, rows };
}
const proposed = (call, how?) => proposalsFor([probed(call, how)], { ...PLACES, branch: how?.branch })[0]?.guardrail;

test.each([
  ['git push --force origin main', {}, { runs: ['git push --force'] }],
  ['git push origin release', {}, { runs: ['git push'], branch: ['release'] }],
  ['git add . && git commit -m "Fix it"', { branch: 'main' }, { runs: ['git commit'], branch: ['main'] }],
  ['git commit --no-verify -m fix', {}, { runs: ['git commit --no-verify'] }],
  ['git commit -n -m fix', {}, { runs: ['git commit -n'] }],
  ['git stash drop', {}, { runs: ['git stash drop'] }],
  ['cd web && npm install left-pad --save-exact', {}, { runs: ['npm install'] }],
  ['npm install left-pad', { from: 'npm install left-pad' }, { runs: ['npm install left-pad'] }],
  ['kubectl -n shop delete -f a.yml --context=prod', {}, { runs: ['kubectl delete --context prod'] }],
  ['terraform apply -auto-approve', { asks: true }, { runs: ['terraform apply'], then: 'ask' }],
  ['docker volume rm data', {}, { runs: ['docker volume rm'] }],
  ['sudo apt install jq', {}, { runs: ['sudo'] }],
  ['git diff --stat', { approves: true }, { runs: ['git diff'], then: 'allow' }],
  ['cat config/key.pem', {}, { reads: ['config/key.pem'] }],
  ['echo a > ~/.zshrc', {}, { changes: ['~/.zshrc'] }],
])('from %s', (command, how, rule) => {
  expect(proposed(bash('', command), how)).toEqual({ then: 'block', ...rule });
});

test('from other tools', () => {
  const edit = file_path => proposed(tool('Write', { file_path, content: 'a' })).changes;
  expect(edit('/home/me/shop/no-such-folder/.env')).toEqual(['.env']);
  expect(edit('/home/me/shop/app/[id]/page.tsx')).toEqual(['app/?id?/page.tsx']);
  expect(edit('/etc/no-such-folder/a.conf')).toEqual(['//etc/']);
  expect(proposed(powerShell('', 'git push --force origin main')).runs).toEqual(['git push --force']);
});

test.each(['rm -rf /', 'psql shop -c "DROP TABLE users"'])('the preset does better than a rule for %s', command => {
  expect(proposed(bash('', command))).toEqual({ preset: 'destructive' });
});

test.each(['build && deploy', 'psql shop -c "UPDATE users SET a = 1"'])(
  'nothing tells what is wrong with %s',
  command => {
    expect(proposed(bash('', command))).toBeUndefined();
  },
);

test('several starts share a guardrail, and the advice says what it leaves to do', () => {
  const starts = ['npm publish', 'terraform destroy'].map(command => probed(bash('', command)));
  const proposals = proposalsFor(starts, PLACES);
  expect(proposals).toMatchObject([{ guardrail: { runs: ['npm publish', 'terraform destroy'] } }]);
  expect(
    adviceOn(
      proposals,
      starts.flatMap(({ rows }) => rows),
      'guard.sh',
    ).join(' '),
  ).toMatch(/^A guardrail would close .* gaps\. A guardrail cannot undo a block.* out of guard\.sh\.$/);
});
