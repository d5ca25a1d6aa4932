import { expect, it } from 'vitest';
import { fixBatch } from '../../../../src/core/checking/rules/fix-batch';
import { fixProject } from '../../../../src/node/check/fix-project';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { applyFix, checkPlace, SETTINGS } from '../../../support/rules';

const fixAll = (place, unsafe = true) =>
  fixProject(new ProjectReader(thisMachine(place.env)), { project: place.project }, { unsafe });
const setting = (key, value) => ({ title: '', safe: true, changes: [{ op: 'set', path: ['hooks', key], value }] });

const groups = index => [
  { matcher: 'bash|edit|MultiEdit', hooks: [command(`cat $CLAUDE_PROJECT_DIR/a${index} $CLAUDE_PROJECT_DIR/b`)] },
  { matcher: 'Bash(git *)|Bash(npm *)', hooks: [command(`echo b${index}`, { once: true, timout: 3000 })] },
  { matcher: 'Bash', timeout: 5, hooks: ['c', 'd'].map(name => command(name + index, { if: 'Bash(a *)|Bash(b *)' })) },
  command(`echo e${index}`, { timeout: '5' }),
];

it.for([0, 2, '\t'])('gives what one fix at a time gives, with the indent %j', indent => {
  const text = JSON.stringify({ hooks: { PostToolUse: [0, 1].flatMap(groups) } }, null, indent);
  const [together, singly] = [0, 1].map(() => placeWith({ files: { [SETTINGS]: text } }));
  for (let next; (next = checkPlace(singly).findings.find(({ fix }) => fix));) applyFix(singly, next);
  const { fixed, refused } = fixAll(together);
  expect([fixed.length > 20, refused.size]).toEqual([true, 0]);
  expect(JSON.parse(together.read(SETTINGS))).toEqual(JSON.parse(singly.read(SETTINGS)));
});

it('applies fixes of different places at once, and leaves one that overlaps', () => {
  const fixes = [setting('a', 2), setting('a', 3), setting('b', 4)];
  const { text, applied, refused } = fixBatch(fixes, '/settings.json', '{"hooks":{"a":1,"b":1}}');
  expect([text, [...applied], refused.size]).toEqual(['{"hooks":{"a":2,"b":4}}', [fixes[0], fixes[2]], 0]);
});

it('lets the others through when one is refused, and quotes only what needs it', () => {
  const yaml = '---\nhooks:\n  a: &x one\n  b: two\n  c: three\nother: *x\n---\n';
  const fixes = [setting('a', 'new'), setting('b', 'plain'), setting('c', 'x: y')];
  const { text, refused } = fixBatch(fixes, '/SKILL.md', yaml);
  expect(text).toBe(yaml.replace('two', 'plain').replace('three', '"x: y"'));
  expect([...refused.keys()]).toEqual([fixes[0]]);
});

it('fixes two findings of one rule on one line', () => {
  const before = 'cat $CLAUDE_PROJECT_DIR/a $CLAUDE_PROJECT_DIR/b';
  const after = 'cat "${CLAUDE_PROJECT_DIR}/a" "${CLAUDE_PROJECT_DIR}/b"';
  const place = placeWith({ files: { [SETTINGS]: settings('Stop', command(before)) } });
  expect(fixAll(place, false).fixed).toHaveLength(2);
  expect(JSON.parse(place.read(SETTINGS))).toEqual(settings('Stop', command(after)));
});
