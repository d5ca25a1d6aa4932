import { expect, it } from 'vitest';
import { guardrailFindings } from '../../../../src/core/editing/guardrails/findings';
import { HOOK_FILE } from '../../../../src/core/guardrails/rules';
import { command, settings } from '../../../support/cli.mjs';
import { FILES, SECRETS, TEAM } from '../../../support/guardrails';
import { SETTINGS, testRule } from '../../../support/rules';

const SCRIPT = `\${CLAUDE_PROJECT_DIR}/${HOOK_FILE}`;
const generatedBy = version => ({
  files: {
    [SETTINGS]: settings('PreToolUse', command('node', { args: [SCRIPT] })),
    [HOOK_FILE]: `// Hookwright guardrails ${version}\r\n`,
  },
});

testRule('outdated-guardrails-hook', {
  fires: { 'an earlier version': { given: generatedBy('0.0.10'), at: SCRIPT, fixed: true } },
  quiet: { 'a later version': generatedBy('10.0.0') },
});

const findingsOn = (text, overrides = new Map()) =>
  guardrailFindings('guardrails.json', text, true, overrides).map(
    ({ rule, span }) => `${rule} ${text.slice(span.start, span.end)}`,
  );
const fileOf = guardrails =>
  JSON.stringify({ version: 1, guardrails: guardrails.map(one => ({ then: 'block', ...one })) });

it.for([
  [[{ runs: ['npm', 'curl | sh'] }], 'guardrail-never-holds "curl | sh"'],
  [[{ runs: ['Bash(npm:*)'] }], 'guardrail-never-holds "Bash(npm:*)"'],
  [[{ changes: ['a', '!a'] }], 'guardrail-never-holds "changes"'],
  [[{ runs: ['cat'], reads: ['a'], then: 'allow' }], 'guardrail-never-holds "runs"'],
  [[{ runs: ['git push --dry-run'], then: 'allow' }, { runs: ['git push'] }], 'hidden-guardrail "then"'],
  [[{ changes: ['src/**'] }, { changes: ['src/gen/*.ts'], adds: ['a'] }], 'hidden-guardrail "then"'],
  [[{ preset: 'destructive' }, { runs: ['git reset --hard'], then: 'ask' }], 'hidden-guardrail "then"'],
  [['a', 'b'].map(program => ({ name: 'same', runs: [program] })), 'duplicate-guardrail-name "same"'],
  [[{ changes: ['docs/**'], then: 'allow' }], 'guardrail-as-permission "allow"'],
])('finds the flaw in %j', ([guardrails, finding]) => {
  expect(findingsOn(fileOf(guardrails))).toEqual([finding]);
  expect(findingsOn(fileOf(guardrails), new Map([[finding.split(' ')[0], 'off']]))).toEqual([]);
});

it.for([
  [TEAM],
  [[...FILES, ...SECRETS]],
  [[{ runs: ['git push --force'] }, { runs: ['git push'], then: 'ask' }]],
  [
    [
      { name: 'a', runs: ['git push'], branch: ['main'] },
      { runs: ['git push'], then: 'allow' },
    ],
  ],
  [[{ changes: ['src/**', '!src/gen'] }, { changes: ['src/gen/a'], then: 'ask' }]],
  [[{ name: 'b', changes: ['a'] }, { reads: ['a'] }]],
  [['git diff', 'git diff --ext-diff'].map(entry => ({ runs: [entry], then: 'allow' }))],
  [[{ runs: ['psql -c "select f(1);"'] }]],
])('says nothing of %j', ([guardrails]) => expect(findingsOn(fileOf(guardrails))).toEqual([]));

it('marks the line of a fault', () => {
  const text = '{\r\n  "version": 1,\r\n  "guardrails": [\r\n    { "run": ["a"] }\r\n  ]\r\n}';
  expect(findingsOn(text)).toEqual(['broken-guardrails { "run": ["a"] }']);
});
