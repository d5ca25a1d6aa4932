import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { command } from '../../../support/cli.mjs';
import { LOCAL, SETTINGS, sidebarOf, SKILL } from '../../../support/sidebar-project';

const group = (matcher, names, more) => ({ matcher, ...more, hooks: [...names].map(name => command(name)) });
const json = (...groups) => JSON.stringify({ hooks: { PreToolUse: groups } }, null, 2);
const mixed = json(group('Bash', 'ab'), group('Edit', 'c'), group('Bash', 'd'));
const branch = (list, matcher = 'Bash') =>
  list
    .rows()
    .filter(row => row.matcher === matcher)
    .map(({ handler }) => handler.command)
    .join('');
const move = (list, name, by, past) =>
  list.edit({ kind: 'shift', id: list.row(name).id, by, past: past && list.row(past).id });

it('moves a hook by one row of its branch, whatever the groups, and whichever hooks are off', () => {
  const anyGroups = fc.array(fc.tuple(fc.constantFrom('Bash', 'Bash', 'Edit'), fc.integer({ min: 1, max: 3 })), {
    minLength: 2,
    maxLength: 4,
  });
  const anySteps = fc.array(fc.tuple(fc.nat(), fc.constantFrom(-1, 1, 'switch')), { minLength: 4, maxLength: 8 });
  const property = fc.property(anyGroups, fc.boolean(), anySteps, (shapes, isYaml, steps) => {
    const unused = [...'abcdefghijkl'];
    const text = json(...shapes.map(([matcher, size]) => group(matcher, unused.splice(0, size))));
    const list = sidebarOf(isYaml ? { [SKILL]: `---\n${stringify(JSON.parse(text))}---\n` } : { [SETTINGS]: text });
    const [order, others] = [[...branch(list)], branch(list, 'Edit')];
    const branches = () => [...new Set(list.rows().map(row => row.matcher))];
    const before = branches();
    for (const [pick, step] of order.length > 0 ? steps : []) {
      const at = pick % order.length;
      if (step === 'switch') list.toggle(order[at]);
      else if (!order[at + step]) expect(() => move(list, order[at], step)).toThrow(/already the/);
      else {
        move(list, order[at], step);
        order.splice(at + step, 0, ...order.splice(at, 1));
      }
      expect([branch(list), branch(list, 'Edit')]).toEqual([order.join(''), others]);
      expect(branches()).toEqual(before);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 20 });
});

it('moves past the row that a filter leaves next to it', () => {
  const list = sidebarOf({ [SETTINGS]: mixed });
  move(list, 'd', -1, 'a');
  expect(list.texts[SETTINGS]).toBe(json(group('Bash', 'd'), group('Bash', 'ab'), group('Edit', 'c')));
});

it.for(['c', 'cd'])('leaves the branch where it is when its first group moves down past %s', names => {
  const list = sidebarOf({ [SETTINGS]: json(group('Bash', 'a'), group('Edit', 'b'), group('Bash', names)) });
  move(list, 'a', 1);
  expect(
    list
      .rows()
      .map(({ handler }) => handler.command)
      .join(''),
  ).toBe(`ca${names.slice(1)}b`);
});

it('keeps the place of a hook that is off when the one above it goes to another file', () => {
  const list = sidebarOf({ [SETTINGS]: json(group('Bash', 'abc')) });
  list.toggle('b');
  const draft = { file: LOCAL, event: 'PreToolUse', matcher: 'Bash', handler: command('a') };
  list.edit({ kind: 'save', id: list.row('a').id, draft });
  expect(branch(list)).toBe('bca');
});

it('says why a hook cannot move', () => {
  const texts = {
    [SETTINGS]: json(group('Bash', 'ab'), group('Bash', 'c', { description: 'x' })),
    [LOCAL]: json(group('Bash', 'd')),
  };
  expect(() => move(sidebarOf(texts), 'd', -1)).toThrow('past c, which is in another file (Project)');
  expect(() => move(sidebarOf(texts), 'c', -1)).toThrow('past b, whose group has other fields');
});

it.for([[[]], [['a']], [['b']], [['a', 'b']]])('puts a copy right after its original, with %j off', ([off]) => {
  const list = sidebarOf({ [SETTINGS]: mixed });
  list.toggle(...off);
  const draft = { file: SETTINGS, event: 'PreToolUse', matcher: 'Bash', handler: command('x') };
  list.edit({ kind: 'save', draft, copyOf: list.row('a').id });
  expect(branch(list)).toBe('axbd');
});

it.for([[['b']], [['a', 'b']]])(
  'keeps the place of a hook that is off when the one above it is deleted, with %j off',
  ([off]) => {
    const list = sidebarOf({ [SETTINGS]: json(group('Bash', 'abc')) });
    list.toggle(...off);
    list.edit({ kind: 'delete', id: list.row('a').id });
    list.toggle('b');
    expect(list.texts[SETTINGS]).toBe(json(group('Bash', 'bc')));
  },
);
