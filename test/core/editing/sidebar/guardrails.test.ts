import { describe, expect, it } from 'vitest';
import { editGuardrails } from '../../../../src/core/editing/sidebar/guardrail-edits';
import { listGuardrails } from '../../../../src/core/editing/sidebar/guardrail-list';
import { previewGuardrail } from '../../../../src/core/editing/sidebar/guardrail-preview';
import { TEAM } from '../../../support/guardrails';

const [PNPM, MAIN, , MIGRATIONS] = TEAM;
const save = (texts, guardrail, replaces?) => editGuardrails(texts, { kind: 'saveGuardrail', guardrail, replaces });
const remove = (texts, guardrail) => editGuardrails(texts, { kind: 'removeGuardrail', guardrail });
const saved = (...guardrails) => guardrails.reduce((texts, one) => save(texts, one), { rules: '', cases: '' });

describe('editing guardrails', () => {
  it('changes one field, and keeps the layout', () => {
    const rules = `{\r\n\t"version": 1,\r\n\t"guardrails": [\r\n\t\t${JSON.stringify(PNPM)}\r\n\t]\r\n}\r\n`;
    expect(save({ rules, cases: '' }, { ...PNPM, then: 'ask' }, PNPM).rules).toBe(rules.replace('block', 'ask'));
  });

  it('takes the generated cases along', () => {
    const changed = { ...PNPM, runs: ['bun'] };
    const casesIn = ({ cases }) => JSON.parse(cases).cases;
    expect(casesIn(save(saved(MAIN, PNPM), changed, PNPM))).toEqual(casesIn(saved(MAIN, changed)));
    expect(casesIn(remove(saved(PNPM, MAIN), PNPM))).toEqual(casesIn(saved(MAIN)));
    expect(casesIn(remove(saved(MIGRATIONS), MIGRATIONS))).toEqual([]);
  });

  it('keeps a case that a person has changed', () => {
    const { rules, cases } = saved(PNPM);
    expect(remove({ rules, cases: cases.replace('"yarn"', '"yarn add x"') }, PNPM).cases).toContain('yarn add x');
  });

  it('drops a generated case that a new guardrail overrules', () => {
    const asks = { name: 'careful', runs: ['yarn'], then: 'ask' };
    expect(saved(asks).cases).toContain('"ask"');
    expect(saved(asks, PNPM).cases).not.toContain('"ask"');
  });

  it('refuses one that is gone, a twin, a taken name and a broken file', () => {
    expect(() => save(saved(MAIN), PNPM, PNPM)).toThrow('changed or removed');
    expect(() => save(saved(PNPM), { ...PNPM, name: 'again' })).toThrow('"pnpm only" does this already');
    expect(() => save(saved(PNPM, MAIN), { ...MAIN, name: PNPM.name }, MAIN)).toThrow('Another guardrail is named');
    expect(() => save({ rules: '{', cases: '' }, PNPM)).toThrow('Line 1');
  });
});

it('lists each guardrail with its line, or the fault', () => {
  const text = `{ "version": 1, "guardrails": [\n${TEAM.map(one => JSON.stringify(one)).join(',\n')}] }`;
  expect(listGuardrails('/p', text).rows.map(({ line, summary }) => `${line} ${summary}`)).toEqual([
    '2 Blocks npm, yarn',
    '3 Blocks git commit, git push on main',
    '4 Asks about terraform apply, kubectl --context prod',
    '5 Blocks changing db/migrations/** if committed',
    '6 Blocks changing src/** to add console.log(',
    '7 Blocks reading .env*, !.env.example',
    '8 Allows git status, git diff, pnpm test',
    '9 Blocks destructive commands',
  ]);
  expect(listGuardrails('/p', text.replace('"ask"', '"maybe"')).fault.line).toBe(4);
});

describe('the preview', () => {
  const bash = (command, branch?) => ({ tool: 'Bash', input: { command }, cwd: '/p', branch });
  const preview = (guardrail, calls = [], others = []) =>
    previewGuardrail(guardrail, others, { project: '/p', home: '/home/me', calls });
  const past = (guardrail, ...calls) => preview(guardrail, calls).sections.at(-1);

  it('counts past calls, and masks them', () => {
    const calls = ['npm test', 'npm test', 'echo npm', 'npm login --password hunter2hunter2', 'echo "'].map(one =>
      bash(one),
    );
    const history = past(PNPM, ...calls);
    expect(history.title).toBe('Would have blocked 3 of your last 5 calls');
    expect(history.calls[0]).toEqual({ text: 'npm test', detail: '2 times' });
    expect(JSON.stringify(history)).not.toContain('hunter2');
  });

  it('uses the recorded branch, and says what it cannot know', () => {
    const known = past(MAIN, bash('git commit -m a', 'main'), bash('git commit -m b', 'fix'));
    expect(known).toMatchObject({ calls: [{ text: 'git commit -m a' }], note: '' });
    expect(past(MAIN, bash('git commit')).note).toContain('branch is not recorded');
    const edit = { tool: 'Edit', input: { file_path: '/p/db/migrations/1.sql' }, cwd: '/p' };
    expect(past(MIGRATIONS, edit)).toMatchObject({
      calls: [{ text: 'Edit db/migrations/1.sql' }],
      note: expect.stringContaining('which files were committed'),
    });
  });

  it('warns of a pattern, and of a list on one line', () => {
    expect(preview({ runs: ['npm|yarn'], then: 'block' }).warnings).toEqual([expect.stringContaining('never holds')]);
    expect(preview({ runs: ['npm, yarn'], then: 'block' }).warnings).toEqual([expect.stringContaining('of its own')]);
    expect(TEAM.flatMap(guardrail => preview(guardrail).warnings)).toEqual([]);
  });

  it('names a guardrail that overrules it, and a permission rule that would do', () => {
    const [hits] = preview({ runs: ['npm test'], then: 'allow' }, [], [PNPM]).sections;
    expect(hits.calls[0]).toEqual({ text: 'npm test', detail: 'blocked by "pnpm only"' });
    expect(preview({ changes: ['docs/**'], then: 'allow' }).alternative).toContain('Edit(/docs/**)');
  });
});
