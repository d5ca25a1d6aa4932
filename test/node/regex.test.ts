import { expect, test } from 'vitest';
import { tryRegex } from '../../src/node/regex';

test('tests each subject on its own, even with a global regex', () => {
  expect(tryRegex(/a/g, ['a', 'a', 'b'])).toEqual([true, true, false]);
});

test('gives up on a regex that backtracks without end, and still works afterwards', () => {
  expect(tryRegex(/^(a+)+$/, [`${'a'.repeat(60)}!`])).toBeUndefined();
  expect(tryRegex(/^(a+)+$/, ['aa'])).toEqual([true]);
});

test('a remembered answer depends on the flags, and a caller cannot change it', () => {
  tryRegex(/x/, ['X'])?.fill(true);
  expect(tryRegex(/x/, ['X'])).toEqual([false]);
  expect(tryRegex(/x/i, ['X'])).toEqual([true]);
});
