import { expect, it } from 'vitest';
import { follow, trailOf } from '../../../src/core/configuration/identity';
import { command, settings } from '../../support/cli.mjs';
import { hooksOf, projectSettings } from '../../support/hook-files';

const hooks = (words, matcher?) =>
  hooksOf(
    projectSettings(
      settings(
        'PreToolUse',
        words.map(word => command(word)),
        matcher,
      ),
    ),
  );

it('keeps an id when other hooks come, go or move', () => {
  expect(hooks(['x', 'b', 'a'])[2].id).toBe(hooks(['a', 'b', 'c'])[0].id);
});

it('tells duplicates apart', () => {
  const [first, second] = hooks(['a', 'a']);
  expect(first.id).not.toBe(second.id);
});

it.for([
  ['an edit', ['a', 'b2', 'c'], undefined, 'b2'],
  ['an edit of all', ['a2', 'b2', 'c2'], undefined, 'b2'],
  ['a new matcher', ['a', 'b', 'c'], 'Bash', 'b'],
  ['its removal', ['a', 'c'], undefined, undefined],
  ['an edit beside a new hook', ['new', 'a', 'b2', 'c'], undefined, undefined],
])('follows a hook through %s', ([, words, matcher, expected]) => {
  const before = hooks(['a', 'b', 'c']);
  expect(follow(trailOf(before[1], before), hooks(words, matcher))?.written.command).toBe(expected);
});
