import { describe, expect, it } from 'vitest';
import { EVENT_NAMES } from '../../src/core/spec/events';
import { firstDraft, setAside, withEvent, withField, withType } from '../../webview/sidebar/draft';
import { merge, successorOf } from '../../webview/sidebar/merge';
import { readJson, readMatcher, readPairs, showJson, showPairs } from '../../webview/sidebar/typed-values';

const draft = (fields, place) => ({
  file: 'a.json',
  event: 'PreToolUse',
  matcher: 'Bash',
  ...place,
  handler: { type: 'command', command: 'guard', ...fields },
});

describe('a change in the file', () => {
  it('joins the changes to other fields', () => {
    const base = draft({ timeout: 5, async: true });
    const mine = draft({ timeout: 5, async: true, command: 'mine' });
    expect(merge(base, mine, draft({ timeout: 9 }, { matcher: 'Edit' }))).toEqual({
      draft: draft({ timeout: 9, command: 'mine' }, { matcher: 'Edit' }),
      contested: [],
    });
  });

  it.for([
    [{ timeout: 7 }, { timeout: 9 }, ['timeout']],
    [{ timeout: 7 }, {}, ['timeout']],
    [{}, { timeout: 9 }, ['timeout']],
    [{ timeout: 7 }, { timeout: 7 }, []],
  ])('keeps %j against %j', ([mine, theirs, contested]) => {
    expect(merge(draft({ timeout: 5 }), draft(mine), draft(theirs))).toEqual({ draft: draft(mine), contested });
  });

  it('is taken for the same hook only if that runs the same', () => {
    const [edited, unrelated, moved] = [draft({ timeout: 1 }), draft({ command: 'x' }), draft({}, { file: 'b.json' })];
    expect(successorOf(draft(), [unrelated, edited])).toEqual({ row: edited, certain: true });
    expect(successorOf(draft(), [unrelated, moved])).toEqual({ row: moved, certain: true });
    expect(successorOf(draft(), [unrelated])).toEqual({ row: unrelated, certain: false });
    expect(successorOf(draft(), [unrelated, draft({ command: 'y' })])).toBeUndefined();
  });
});

describe('going through a list', () => {
  function walk(steps) {
    let [now, aside] = [draft({ args: ['a'] }), undefined];
    for (const step of steps) now = step(now, (aside = setAside(now, aside)));
    return now;
  }
  const event = name => (now, aside) => withEvent(now, name, aside.matchers);
  const type = name => (now, aside) => withType(now, name, aside.fields);

  it('of events keeps the matcher for those that it suits', () => {
    expect(walk([...EVENT_NAMES, 'PostToolUse'].map(event)).matcher).toBe('Bash');
    expect(walk([event('SessionStart')]).matcher).toBe('');
  });

  it('of types keeps the fields, but not one that was emptied', () => {
    expect(walk([type('http'), type('command')])).toEqual(draft({ args: ['a'] }));
    expect(walk([now => withField(now, 'args', undefined), type('http'), type('command')])).toEqual(draft());
  });
});

describe('what was typed', () => {
  it.for([
    ['{ "id": 1234567890123456789 }', /would be rounded/],
    ['{ "id": ', /not JSON/],
  ])('%s stays as typed, with the reason', ([typed, reason]) => {
    const { value, error } = readJson(typed);
    expect(showJson(value)).toBe(typed);
    expect(error).toMatch(reason);
  });

  it('may have long digits in a string or a fraction', () => {
    const typed = '{ "id": "1234567890123456789", "pi": 3.14159265358979323846, "n": 9007199254740991 }';
    expect(readJson(typed)).toEqual({ value: JSON.parse(typed) });
  });

  it.for([
    [['', 'secret'], /no name/],
    [['A', '2'], /Two headers/],
  ])('in the header %j is not dropped', ([pair, reason]) => {
    const { value, error } = readPairs([['A', '1'], pair]);
    expect(showPairs(value)).toEqual([['A', '1'], pair]);
    expect(error).toMatch(reason);
  });
});

it.for([
  ['Edit, Write', 'Bash', 'Edit|Write|Bash'],
  ['.*', 'Bash', 'Bash'],
  ['^(Edit|Write)$', 'Bash', '^(Edit|Write|Bash)$'],
  ['^(Edit|Write)$', 'Edit', '^(Write)$'],
  ['^(?:Edit)$', 'Edit', ''],
  ['(Edit|Write)', 'Write', '(Edit)'],
  ['^Edit$|^Write$', 'Edit', '^Write$'],
  ['^Edit$', 'Bash', '^Edit$|^Bash$'],
  ['mcp__(a|Read|b)__.*', 'Read', 'mcp__(a|Read|b)__.*|Read'],
])('in the matcher %s, the chip %s gives %s', ([matcher, chip, expected]) => {
  expect(readMatcher(matcher).toggled(chip)).toBe(expected);
});

it("starts a new hook in the user's settings where there is no project, and not in a skill", () => {
  const destinations = ['skill', 'user'].map(scope => ({ scope, file: scope }));
  expect(firstDraft({}, undefined, { destinations }).file).toBe('user');
});
