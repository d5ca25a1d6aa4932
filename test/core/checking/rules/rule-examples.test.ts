import { expect, it } from 'vitest';
import { EXAMPLES } from '../../../../scripts/rule-examples/index.mjs';
import { ALL_RULES } from '../../../../src/core/checking/rules/all-rules';
import { checkSnapshot } from '../../../../src/node/check/fix-project';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { placeWith } from '../../../support/cli.mjs';

/** Empty stand-ins, so that no result depends on what this machine has installed. */
const PROGRAMS = 'bash grep guard jq log node notify npm npx osascript prettier python3 ruff sh'
  .split(' ')
  .map(name => `bin/${name}`);

function rulesFoundIn({ files, home, executable }) {
  const place = placeWith({
    files: { ...Object.fromEntries(PROGRAMS.map(path => [path, ''])), ...files },
    home,
    executable: [...PROGRAMS, ...executable],
    env: { PATH: '{{PROJECT}}/bin' },
  });
  const { findings } = checkSnapshot(new ProjectReader(thisMachine(place.env)), { project: place.project });
  return [...new Set(findings.map(({ rule }) => rule))];
}

it('has examples in scripts/rule-examples for each rule', () => {
  // That one reports a fault of Hookwright's, which no hook should be able to show.
  const ids = ALL_RULES.map(({ id }) => id).filter(id => id !== 'could-not-analyse');
  expect(Object.keys(EXAMPLES).sort()).toEqual([...ids, 'hookwright-cases', 'hookwright-config'].sort());
});

it.for(Object.entries(EXAMPLES))(
  'finds only %s in its wrong example, and nothing in the right one',
  ([id, example]) => {
    expect([rulesFoundIn(example.wrong.layout), rulesFoundIn(example.right.layout)]).toEqual([[id], []]);
  },
);
