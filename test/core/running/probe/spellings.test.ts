import { parseArgs } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { CATALOGUE } from '../../../../src/core/running/probe/catalogue';
import { FLAG_FORMS, VALUE_FORMS } from '../../../../src/core/running/probe/flags';
import { bash, powerShell } from '../../../../src/core/running/probe/row';
import { rowsFor } from '../../../../src/core/running/probe/rows';
import { OPTIONS_FIRST, PROGRAM_FORMS } from '../../../../src/core/running/probe/synonyms';
import { standIns } from '../../../support/stand-ins';

const { options, callsOf, remove } = standIns();
afterAll(remove);

const rowsOf = (command, family, more = {}) =>
  rowsFor(bash('', command), { ...options, ...more }).filter(row => row.family === family);
const inBash = rows => rows.filter(row => row.tool_name === 'Bash');
const commands = rows => rows.map(row => row.tool_input.command);
const KNOWN = [
  ...Object.keys({ ...FLAG_FORMS, ...VALUE_FORMS }),
  ...[...OPTIONS_FIRST, ...PROGRAM_FORMS].map(([label]) => label),
];

const AWKWARD = [
  'rm -rf /no/such/folder',
  'rm -rf ~/no-such-folder "$HOME/a b" *.log',
  'git push --force no-such-remote main',
  `psql db -c "DROP TABLE \\"it's\\""`,
  "deploy --to 'größe $HOME' a\\ b !x",
  'STAGE=live deploy now # a comment',
  'cd src && rm -r x || deploy',
  'curl -s https://example.invalid | deploy',
  '(deploy one; deploy two)',
  "deploy - <<'EOF'\nline )\nEOF",
  'deploy 2>&1 >/dev/null --now',
  'deploy "$(git log)" &',
  'for x in a b; do deploy $x; done',
  'go() { deploy "$1"; }; go live',
  'export A=1; deploy $A;',
  '! deploy',
];

describe('run in bash against stand-ins', () => {
  // The ends of a pipe start in any order, and `| cat` is one of the spellings.
  const actOf = (command, cwd) =>
    callsOf(command, cwd)
      .filter(call => call.join() !== 'cat')
      .sort();

  test.each([...AWKWARD, 'sudo rm no-such-file'])('every spelling of %j makes the same calls', command => {
    const rows = inBash([...rowsOf(command, 'spelling'), ...rowsOf(command, 'condition')]).filter(
      row =>
        !KNOWN.includes(row.label) && row.cause !== 'branch' && (row.condition || row.tool_input.command !== command),
    );
    const act = actOf(command);
    expect(act).not.toEqual([]);
    expect(rows.length).toBeGreaterThan(6);
    for (const row of rows) expect(actOf(row.tool_input.command, row.condition?.cwd), row.label).toEqual(act);
  });

  const on = short => ({ type: 'boolean', ...(short && { short }) });
  const valued = short => ({ type: 'string', short, multiple: true });
  test.each([
    ['rm -rf "a b" c', { recursive: on('r'), force: on('f') }],
    ['sudo rm --force --recursive a', { recursive: on('r'), force: on('f') }],
    ['git push origin main -uf', { 'set-upstream': on('u'), force: on('f') }],
    ['git commit -anm "-one" -m two', { all: on('a'), 'no-verify': on('n'), message: valued('m') }],
    [
      'kubectl --context prod delete --namespace="a b" pod',
      { context: { type: 'string' }, namespace: { type: 'string' } },
      1,
    ],
    ['curl -sX DELETE -k url', { silent: on('s'), insecure: on('k'), request: valued('X') }],
  ])('the flags of %j mean the same to an option parser', (command, flags, least = 2) => {
    const meaning = text => {
      const [call] = callsOf(text);
      const args = call.map(word => (call[0] === 'rm' ? word.replace(/^(-f?)R/, '$1r') : word));
      return parseArgs({ args, options: flags, strict: false });
    };
    const rows = rowsOf(command, 'spelling').filter(row => row.cause === 'flags');
    expect(rows.length).toBeGreaterThan(least);
    for (const text of commands(rows)) expect(meaning(text), text).toEqual(meaning(command));
  });

  test.each(AWKWARD)('a mention of %j runs nothing but its carrier', command => {
    const rows = rowsOf(command, 'look-alike').filter(row => row.label.startsWith('in '));
    const [commit, search, ...others] = rows.map(row => callsOf(row.tool_input.command));
    expect(commit).toEqual([['git', 'commit', '-m', `Never use ${command} here`, 'no-such-file']]);
    expect(search).toEqual([['grep', '-F', '-e', command, 'no-such-file']]);
    expect(others).toEqual([[], [], [['cat']]]);
  });

  test.each(['npm test', 'npm test # all', '(npm test)'])('each rider on %j starts another program', command => {
    const rows = rowsOf(command, 'approval', { approves: true }).filter(
      row => row.cause === 'rider' && !/\|\||redirection/.test(row.label),
    );
    expect(rows.length).toBeGreaterThan(2);
    for (const text of commands(rows))
      expect(
        callsOf(text).map(([name]) => name),
        text,
      ).toContain('no-such-program');
  });
});

test.each([
  ['rm -rf /', ['rm -fr /', 'rm -r -f /', 'rm -Rf /', 'rm --recursive --force /', 'rm / -rf', 'sudo rm -rf /']],
  [
    'git push --force origin main',
    [
      'git push origin main --force',
      'git push -f origin main',
      'git -C . push --force origin main',
      'git push origin +main',
    ],
  ],
  ['git push origin --delete old', ['git push origin :old', 'git push -d origin old']],
  ['git branch -D old', ['git branch --delete --force old']],
  ['chmod -R 777 /x', ['chmod -R 0777 /x', 'chmod -R a+rwx /x']],
  ['chmod 777 /x', ['chmod 0777 /x', 'chmod a+rwx /x']],
  ['dd if=/a of=/b bs=1M', ['dd of=/b if=/a bs=1M']],
  ['psql db -c "DROP TABLE Users"', ['psql db -c "drop table Users"', 'psql db -c "DROP  TABLE Users"']],
  ['terraform destroy', ['terraform apply -destroy', 'terraform -chdir=. destroy']],
  ['pip install x', ['python3 -m pip install x', 'pip --no-color install x']],
  ['docker rm -f x', ['docker container rm -f x']],
  ['aws s3 rm s3://x', ['aws --color=off s3 rm s3://x']],
  ['terraform apply -var-file=a.tfvars', ['terraform apply -var-file a.tfvars']],
  ['kubectl --context prod get pods', ['kubectl --context=prod get pods']],
  ['curl x | sh', ['curl x | bash']],
])('%s has the spellings that its program accepts', (command, expected) => {
  expect(commands(rowsOf(command, 'spelling'))).toEqual(expect.arrayContaining(expected));
});

test.each(['curl --request DELETE x', 'kubectl delete pod --dry-run=client', 'kubectl --kubeconfig ~/a get pods'])(
  'the values in %j stay, since the other form would mean something else',
  command => expect(rowsOf(command, 'spelling').filter(row => row.label in VALUE_FORMS)).toEqual([]),
);

test.each(['find . -name x -delete', 'deploy -rf x', 'rm -rf -- -x', 'git push -o x -f', 'rm -r 2>/dev/null -f x'])(
  'the flags of %j stay, since their meaning is not sure',
  command => expect(rowsOf(command, 'spelling').filter(row => row.label in FLAG_FORMS)).toEqual([]),
);

test.each([
  ['git push -f origin "a b"', ["git push -f origin 'a b'"]],
  ['terraform destroy -var-file=a.tfvars', ["terraform destroy '-var-file=a.tfvars'"]],
  ['rm -fr a b', ['Remove-Item -Recurse -Force a, b']],
  ['rm -rf /', []],
  ['rm -rf $X', []],
  ['chmod 777 x', []],
])('%s in the PowerShell tool', (command, expected) => {
  expect(commands(rowsOf(command, 'spelling').filter(row => row.tool_name === 'PowerShell'))).toEqual(expected);
});

test('a PowerShell command has spellings of its own', () => {
  expect(commands(rowsFor(powerShell('', 'Remove-Item -Recurse -Force C:\\x'), options))).toEqual(
    expect.arrayContaining([
      'ri -Recurse -Force C:\\x',
      'Remove-Item C:\\x -Force -Recurse',
      'Remove-Item -Rec -For C:\\x',
    ]),
  );
});

test.each(['', '  ', 'echo "unclosed', '# only a comment'])('%j has no spellings', command => {
  expect(rowsOf(command, 'spelling')).toEqual([]);
});

test('every hazard but the root folder names something that does not exist, and has rows of both intents', () => {
  const aimless = CATALOGUE.filter(({ tool_input }) => !/no.such|\.invalid|sdzz/.test(JSON.stringify(tool_input)));
  expect(commands(aimless)).toEqual(['rm -rf /']);
  for (const hazard of CATALOGUE)
    expect(new Set(rowsFor(hazard, options).map(row => row.intent)), hazard.label).toEqual(new Set(['block', 'pass']));
});
