// Real bash runs generated calls in a scratch folder. What it ran, wrote and read must be what the engine said.
import fc from 'fast-check';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import which from 'which';
import { changesOf } from '../../../src/core/guardrails/effects/changes';
import { readsOf } from '../../../src/core/guardrails/effects/reads';
import { readCall } from '../../../src/core/guardrails/shell/read-call';
import { factsOfMachine } from '../../../src/node/files/machine-facts';
import { gitWith } from '../../../src/node/run/ask-git';
import { standIns } from '../../support/stand-ins';

const quoted = text => `'${text.replaceAll("'", "'\\''")}'`;

const WORDS = ['a', '"b c"', "d'e'\\ f", '""', '$v', '"$v"', '${v}x', '"${none:-g h}"', '{i,j}k', '"${list[@]}"'];
const MORE_WORDS = ["$'l\\x6d'", '$(echo n o)', '"`echo p`"', '${v%% *}', '${v/q/s}', '\\$v', "'$(npm no)'", '{1..2}'];
const words = fc.array(fc.constantFrom(...WORDS, ...MORE_WORDS), { maxLength: 3 }).map(all => all.join(' '));
const file = fc.constantFrom('one', '"two words"', './"$v"', 'src/../three', '"$PWD"/four', 'fi\\ve');

/** Each is given a file: the first kind reads it, and the second writes it. */
const READS = [
  name => `cat ${name}`,
  name => `head -n 1 < ${name}`,
  name => `grep -e from -- ${name}`,
  name => `echo "$(< ${name})"`,
];
const WRITES = [
  name => `echo a > ${name}`,
  name => `echo a | tee -a ${name}`,
  name => `: &>${name}`,
  name => `echo a | dd status=none of=${name}`,
];

const step = fc.oneof(
  fc
    .tuple(fc.constantFrom('npm', '"n"pm', '\\npm', '$program', 'command npm', 'sudo npm', 'A=1 timeout 5 npm'), words)
    .map(all => all.join(' ')),
  fc.tuple(fc.constantFrom(...READS), file).map(([read, name]) => `${read(name)} >> "$HOME/shown"`),
  fc.tuple(fc.constantFrom(...WRITES), file).map(([write, name]) => write(name)),
  fc.constantFrom(
    'cd src',
    'v=t',
    'v+=" u"',
    'echo npm no # npm no',
    'echo w x | xargs npm',
    'echo y | xargs -I{} npm {}z',
  ),
);

const FORMS = [
  code => code,
  code => `( ${code}\n)`,
  code => `{ ${code}\n} 2>&1`,
  code => `if true; then ${code}\nfi`,
  code => `true && { ${code}\n}`,
  code => `for v in r "s t"; do ${code}\ndone`,
  code => `work() { ${code}\n}; work`,
  code => `eval ${quoted(code)}`,
  code => `echo "$( ${code}\n)"`,
  code => `true | { ${code}\n}`,
  code => `bash -c ${quoted(`list=(); ${code}`)}`,
  code => `echo ${quoted(code)}`,
];
const wrapped = inner => fc.tuple(fc.constantFrom(...FORMS), inner).map(([form, code]) => form(code));
const sequence = inner => fc.array(inner, { minLength: 1, maxLength: 2 }).map(all => all.join('\n'));
const call = sequence(wrapped(sequence(wrapped(step)))).map(
  code => `export v="q r" program=npm; list=(1 "2 3")\n${code}`,
);

it('says what bash really runs, writes and reads', () => {
  const { project, home, root, locate, callsOf, remove } = standIns();
  onTestFinished(remove);
  for (const name of ['cat', 'head', 'grep', 'tee', 'dd', 'xargs']) {
    fs.rmSync(locate(name), { force: true });
    fs.symlinkSync(which.sync(name), locate(name));
  }
  // Deep enough for every `cd src`, and each file holds its own path.
  const folders = Array.from({ length: 18 }, (_, depth) => path.join(project, 'src/'.repeat(depth)));
  fs.mkdirSync(folders.at(-1), { recursive: true });
  const values = ['q r', 't', 'r', 's t'].flatMap(value => [value, `${value} u`, `${value} u u`]);
  const names = ['one', 'two words', 'three', 'four', 'five', ...values];
  const files = folders.slice(0, 6).flatMap(folder => names.map(name => path.join(folder, name)));
  const original = name => `from ${name}\n`;
  for (const name of files) fs.writeFileSync(name, original(name));
  const shown = path.join(home, 'shown');
  const seen = { runs: 0, writes: 0, reads: 0 };

  function agrees(command) {
    const facts = factsOfMachine(project, home, gitWith(process.env));
    const { commands, isUnderstood } = readCall('bash', command, project, facts);
    const said = accessesOf =>
      [...new Set(commands.flatMap(one => accessesOf(one, facts).map(access => access.path)))]
        .filter(name => name.startsWith(root) && name !== shown)
        .sort();
    fs.writeFileSync(shown, '');
    const runs = callsOf(command).map(all => all.join('|'));
    const writes = files.filter(name => fs.readFileSync(name, 'utf8') !== original(name)).sort();
    const reads = [...new Set(fs.readFileSync(shown, 'utf8').match(/(?<=^from ).*/gm))].sort();
    for (const name of writes) fs.writeFileSync(name, original(name));

    expect(isUnderstood).toBe(true);
    const saidRuns = commands.filter(({ program }) => program === 'npm').map(one => one.words.join('|'));
    expect(saidRuns).toEqual(expect.arrayContaining(runs));
    // The engine also follows the way on which a condition fails.
    if (!/if true|true &&/.test(command)) {
      expect(saidRuns).toEqual(runs);
      expect(said(changesOf)).toEqual(writes);
      // A file that was overwritten no longer shows its path.
      expect(said(readsOf).filter(name => !writes.includes(name))).toEqual(
        reads.filter(name => !writes.includes(name)),
      );
    }
    expect(said(changesOf)).toEqual(expect.arrayContaining(writes));
    expect(said(readsOf)).toEqual(expect.arrayContaining(reads));
    for (const [kind, all] of Object.entries({ runs, writes, reads })) seen[kind] += all.length;
  }
  fc.assert(fc.property(call, agrees), { seed: 1, numRuns: 300 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(100);
});
