import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ifRuleMatches, parseIfRule } from '../../../../src/core/configuration/matching/if-rule';

const posix = { project: '/p', cwd: '/p', home: '/h' };
const windows = { project: 'C:\\My Code\\p', cwd: 'C:\\My Code\\p', home: 'C:\\Users\\é' };
const edits = (pattern, file_path, places = posix) =>
  ifRuleMatches(`Edit(${pattern})`, { tool: 'Edit', input: { file_path } }, places);
const runs = (pattern, command, tool = 'Bash') =>
  ifRuleMatches(`${tool}(${pattern})`, { tool, input: { command } }, posix);

test.for([
  ['Bash', { tool: 'Bash' }],
  ['Bash(*)', { tool: 'Bash' }],
  ['Bash(echo \\(a\\))', { tool: 'Bash', pattern: 'echo (a)' }],
  ['Bash(git *', undefined],
  ['Bash(git *\\)', undefined],
  ['(git *)', undefined],
] as const)('parses %s', ([text, expected]) => {
  expect(parseIfRule(text)).toEqual(expected);
});

test('after a cd, a relative pattern moves along and one that starts with / stays', () => {
  const places = { ...posix, cwd: '/p/lib' };
  const files = ['/p/src/a.ts', '/p/lib/src/a.ts'];
  expect(files.map(file => edits('src/**', file, places))).toEqual([false, true]);
  expect(files.map(file => edits('/src/**', file, places))).toEqual([true, false]);
});

test.for([
  ['src/**', 'C:\\My Code\\p\\src\\a.ts', true],
  ['/src/*.ts', 'c:\\My Code\\p\\src\\a.ts', true],
  ['src/**', 'src\\a.ts', true],
  ['src/**', 'D:\\My Code\\p\\src\\a.ts', false],
  ['~/.ssh/*', 'C:\\Users\\é\\.ssh\\id', true],
  ['//c/**/.env', 'C:\\a\\.env', true],
  ['//c/**/.env', 'D:\\a\\.env', false],
  ['//**/.env', 'D:\\a\\.env', true],
] as const)('on Windows, %s on %s is %s', ([pattern, file, expected]) => {
  expect(edits(pattern, file, windows)).toBe(expected);
});

test("Glob and Grep are matched on the call's pattern, not its path", () => {
  const call = { tool: 'Grep', input: { pattern: 'TODO', path: '/p/src/a.ts' } };
  const rules = ['Grep(TO*)', 'Grep(todo)', 'Grep(src/**)'];
  expect(rules.map(rule => ifRuleMatches(rule, call, posix))).toEqual([true, false, false]);
  expect(ifRuleMatches('Glob(src/**/*.ts)', { tool: 'Glob', input: { pattern: 'src/a.ts' } }, posix)).toBe(true);
});

test('an MCP tool is matched by its whole name only', () => {
  const rules = ['mcp__db__query', 'mcp__db', 'mcp__db__*', 'mcp__db__query(sql:a)'];
  const call = { tool: 'mcp__db__query', input: { sql: 'a' } };
  expect(rules.map(rule => ifRuleMatches(rule, call, posix))).toEqual([true, false, false, false]);
});

test('PowerShell commands are matched one by one, in any letter case', () => {
  expect(runs('Remove-Item *', 'cd a; remove-item b', 'PowerShell')).toBe(true);
  expect(runs('Remove-Item *', 'Get-Item b', 'PowerShell')).toBe(false);
});

test('patterns that would make a regex backtrack get an answer', () => {
  expect(runs(`${'*a'.repeat(50)}*b`, 'a'.repeat(5000))).toBe(false);
  expect(edits(`${'**/a/'.repeat(50)}b`, `/p/${'a/'.repeat(200)}c`)).toBe(false);
  expect(edits(`${'*?'.repeat(50)}b`, `/p/${'a'.repeat(200)}`)).toBe(false);
});

test('a command that is too long or too deep to parse runs the hook', () => {
  expect(runs('git *', `echo ${'a'.repeat(10_000)}`)).toBe(true);
  expect(runs('git *', `${'echo "$('.repeat(900)}ls${')"'.repeat(900)}`)).toBe(true);
});

test('a call without its field matches no pattern', () => {
  expect(runs('git *', undefined)).toBe(false);
});

test('any pattern and any input get an answer', () => {
  const unit = fc.constantFrom(...'a *$()[]{}"\'`\\/;&|<>=-\n~', 'sudo ', 'if ', '<<');
  const text = fc.string({ unit, maxLength: 20 });
  const answers = (pattern, value) => [runs(pattern, value), edits(pattern, value)].every(x => typeof x === 'boolean');
  fc.assert(fc.property(text, text, answers), { seed: 1, numRuns: 2000 });
});
