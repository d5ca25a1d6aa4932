import { expect, it } from 'vitest';
import { parseFrontmatter } from '../../../src/core/configuration/parse-frontmatter';
import { TOO_DEEP } from '../../../src/core/configuration/problem';

const messages = yaml => parseFrontmatter(`---\n${yaml}\n---\n`).problems.map(({ message }) => message);

it.for([
  ['brackets', `hooks: ${'['.repeat(3000)}${']'.repeat(3000)}`],
  ['brackets that never close', `hooks: ${'['.repeat(1_000_000)}`],
  ['braces', `hooks: ${'{a: '.repeat(3000)}`],
  ['dashes', `hooks:\n  ${'- '.repeat(3000)}a`],
  ['question marks', `hooks:\n  ${'? '.repeat(3000)}a`],
  ['brackets under another key', `description: ${'['.repeat(3000)}\nhooks: {}`],
])('refuses frontmatter that is nested too deep by %s', ([, yaml]) => {
  expect(messages(yaml)).toEqual([TOO_DEEP]);
});

it('reads up to the limit, and does not count brackets in text', () => {
  expect(messages(`hooks: ${'['.repeat(198)}a${']'.repeat(198)}`)).toEqual([]);
  expect(messages(`hooks: "${'['.repeat(3000)}"`)).toEqual([]);
});
