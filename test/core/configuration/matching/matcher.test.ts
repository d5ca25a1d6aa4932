import { expect, test } from 'vitest';
import { matchingValues, parseMatcher } from '../../../../src/core/configuration/matching/matcher';
import { tryRegex } from '../../../../src/node/regex';

test('tells the four kinds of matcher apart', () => {
  expect(parseMatcher(undefined, {})).toEqual({ kind: 'all' });
  expect(parseMatcher('Edit, Write|', {})).toEqual({ kind: 'names', names: ['Edit', 'Write'] });
  expect(parseMatcher('^Edit', {})).toEqual({ kind: 'regex', regex: /^Edit/ });
  expect(parseMatcher('*.ts', {})).toEqual({ kind: 'broken', error: expect.stringContaining('Nothing to repeat') });
});

test('a hyphen makes a narrow matcher a regex', () => {
  expect(matchingValues('a-b', ['a-b', 'a-bc'], {}, tryRegex)).toEqual(['a-b']);
  expect(matchingValues('a-b', ['a-b', 'a-bc'], { narrow: true }, tryRegex)).toEqual(['a-b', 'a-bc']);
});

test('old names apply to tools alone', () => {
  expect(matchingValues('^Kill', ['Bash', 'TaskStop'], { tools: true }, tryRegex)).toEqual(['TaskStop']);
  expect(matchingValues('Task', ['Agent'], {}, tryRegex)).toEqual([]);
});

test('a regex that runs out of time gives no answer', () => {
  expect(matchingValues('a.*', ['a'], {}, () => undefined)).toBeUndefined();
});
