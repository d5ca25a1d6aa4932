import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findingsIn } from '../../../support/rules';

/** Model-written hooks with one mistake each, and their corrected twins. */
const MISTAKES = JSON.parse(
  fs.readFileSync(new URL('../../../fixtures/script-mistakes.json', import.meta.url), 'utf8'),
);

const CAUGHT_BY = {
  'reason-on-stdout-py': 'reason-on-stdout',
  'advice-on-stdout-sh': 'unread-advice',
  'payload-from-argument-sh': 'payload-not-passed',
  'stdin-read-twice-sh': 'stdin-used-up',
  'unescaped-json-sh': 'unescaped-json',
  'echo-mangles-payload-sh': 'echo-mangles-payload',
  'errexit-before-verdict-sh': 'errexit-before-verdict',
  'exit-lost-in-pipe-sh': 'lost-exit-2',
  'wrong-field-through-function-py': 'unknown-payload-field',
  'exit-1-in-sourced-file-sh': 'guard-exits-1',
  'log-line-before-json-sh': 'text-beside-json',
  'relative-pattern-sh': 'relative-file-pattern',
  'field-of-other-tool-sh': 'unknown-payload-field',
  'script-does-not-parse-py': 'broken-script',
  'allows-everything-else-sh': 'allows-by-default',
};

describe.for(MISTAKES)('$name', ({ name, wrong, right, executable }) => {
  const rulesIn = files => findingsIn({ files, executable }).map(({ rule }) => rule);
  it('is caught', () => expect(rulesIn(wrong)).toEqual([CAUGHT_BY[name]]));
  it('has a quiet twin', () => expect(rulesIn(right)).toEqual([]));
});
