import { expect, it } from 'vitest';
import { asProblem, findingOf } from '../../../../src/core/editing/sidebar/problem';
import { command, settings } from '../../../support/cli.mjs';
import { findingsIn } from '../../../support/rules';

const slow = name => command(name, { timeout: 5000 });
const twoOnOneLine = () => findingsIn(JSON.stringify(settings('Stop', [slow('date'), slow('pwd')])));

it('tells apart two findings of one rule on one line, whose fixes have one title', () => {
  const findings = twoOnOneLine();
  expect(findings.map(({ start, fix }) => [start.line, fix.title])).toEqual(Array(2).fill([1, 'Change to 5']));
  expect(findings.map(finding => findingOf(asProblem(finding), findings))).toEqual(findings);
});

it('tells apart two findings at one place by their messages', () => {
  const [first] = twoOnOneLine();
  const second = { ...first, message: 'Another fault' };
  expect(findingOf(asProblem(second), [first, second])).toBe(second);
});

it('takes no neighbour for a finding that is gone', () => {
  const [first, second] = twoOnOneLine();
  expect(findingOf(asProblem(first), [second])).toBeUndefined();
});
