import { validate } from '@cfworker/json-schema';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { casesSchema } from '../../src/core/editing/schema/all-schemas';
import { caseFindings } from '../../src/core/running/cases/case-findings';
import { appendCases, readCases } from '../../src/core/running/cases/case-file';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const [SETTINGS, CASES] = ['.claude/settings.json', '.claude/hookwright/cases/a.json'];
const caseFile = cases => ({ version: 1, cases: cases.map(one => ({ name: 'a', event: 'PreToolUse', ...one })) });
const textOf = (...cases) => JSON.stringify(caseFile(cases), null, 2);
const guard = (text, matcher = 'Bash') => settings('PreToolUse', command(text), matcher);
const NO_FORCE = guard('if grep -q -e --force -e "/.env\\""; then exit 2; fi', 'Bash|Read');
const says = output => guard(`echo '${JSON.stringify(output)}'`);
const decides = more => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...more } });

async function run(hooks, cases, files = {}) {
  expect(validate(caseFile(cases), JSON.parse(JSON.stringify(casesSchema())), '7').errors).toEqual([]);
  const place = placeWith({ dir: 'my shop', files: { [SETTINGS]: hooks, [CASES]: caseFile(cases), ...files } });
  const { json, code } = await hookwright(place, ['test', '--json']);
  return { place, code, cases: json.cases, results: json.cases.map(({ passed, message }) => passed || message) };
}
const failing = text => expect.stringContaining(text);

it('runs each entry of a list as a case, on its own line', async () => {
  const { cases } = await run(NO_FORCE, [
    { block: ['git push --force', 'git push -f'], allow: ['git push'] },
    { tool: 'Read', block: ['.env'], allow: ['.env.example'] },
    { tool: 'Write', allow: ['a.txt'] },
    { event: 'UserPromptSubmit', allow: ['hello'] },
  ]);
  expect(cases).toMatchObject([
    { name: 'a: blocks git push --force', passed: true, line: 8 },
    { name: 'a: blocks git push -f', passed: false, line: 9 },
    { name: 'a: allows git push', passed: true, line: 12 },
    { name: 'a: blocks .env', passed: true },
    { name: 'a: allows .env.example', passed: true },
    { name: 'a: allows a.txt', passed: true },
    { passed: false, message: failing('No hook is set up') },
  ]);
});

it('checks a question, a rewritten input and what the user sees', async () => {
  const output = {
    systemMessage: 'Careful',
    ...decides({ permissionDecision: 'ask', updatedInput: { command: 'ls' } }),
  };
  const { results } = await run(says(output), [
    { expect: { userSees: ['Careful'], updatedInput: { command: 'ls' } } },
    { allow: ['ls'] },
    { expect: { userSees: [] } },
    { expect: { updatedInput: { command: 'pwd' } } },
    { expect: { updatedInput: null } },
  ]);
  expect(results).toEqual([
    true,
    failing('asked first'),
    failing('The user should see nothing'),
    failing('"command" should be "pwd", and is "ls"'),
    failing('and should not be'),
  ]);
});

it('reports known gaps, open and closed, and fails on neither', async () => {
  const { place, code, cases } = await run(NO_FORCE, [
    { block: ['git push -f', 'git push --force'], knownGap: 'later' },
  ]);
  expect(cases).toMatchObject([
    { passed: true, knownGap: 'open', message: failing('(later)') },
    { passed: true, knownGap: 'closed', message: failing('Remove "knownGap"') },
  ]);
  expect(code).toBe(0);
  expect((await hookwright(place, ['test', '--verbose'])).stdout).toMatch(
    /known gap: a: .*\n.*has closed.*\n2 cases, 0 failed, 1 known gap, 1 gap closed/,
  );
});

it('takes one program off PATH, and starts in the scratch folder', async () => {
  const { results } = await run(guard('echo "in $PWD: $(echo a | cat) $(echo b | sed s/b/c/)." >&2; exit 2'), [
    { expect: { claudeSees: ['in <project>: a c.'] } },
    { without: ['sed'], cwd: '<scratch>', expect: { claudeSees: ['in <scratch>: a .'] } },
    { cwd: '<scratch>/src', expect: { claudeSees: ['in <scratch>/src:'] } },
    { cwd: 'gone', knownGap: true, expect: {} },
  ]);
  expect(results).toEqual([true, true, true, failing('not a folder')]);
});

it("runs in a scratch project, checks its files and leaves the person's alone", async () => {
  const files = { '.claude/hooks/log.sh': 'cat a.txt b.txt > "$CLAUDE_PROJECT_DIR/out.txt"', 'b.txt': 'two\r\n' };
  const set = { scratchProject: ['b.txt'], files: { 'a.txt': 'one\n' } };
  const wanted = [
    { 'out.txt': 'one\ntwo\n', 'a.txt': ['on'], '.env': null },
    { 'out.txt': 'one' },
    { 'out.txt': ['three'] },
    { 'out.txt': null },
    { 'gone.txt': [] },
  ];
  const cases = wanted.map(after => ({ ...set, expect: { files: after } }));
  const { results, place } = await run(guard('sh "$CLAUDE_PROJECT_DIR/.claude/hooks/log.sh"'), cases, files);
  expect(results).toEqual([
    true,
    ...['should be "one"', 'should hold "three"', 'should not', 'should exist'].map(failing),
  ]);
  expect(fs.readdirSync(place.project).sort()).toEqual(['.claude', 'b.txt']);
});

it.for([
  [{ input: { toolInput: { command: 'a' } }, expect: {} }, '"toolInput"', 'did you mean "tool_input"'],
  [{ input: { command: 'a' }, expect: {} }, '"command"', '"tool_input" is missing'],
  [{ input: { tool_input: { cmd: 'a' } }, expect: {} }, '"cmd"', '"command" is missing'],
  [{ input: { tool_name: 'Read', tool_input: { filePath: 'a' } }, expect: {} }, '"filePath"', '"file_path"'],
  [{ input: { tool_input: 'ls' }, expect: {} }, '"ls"', 'must be an object'],
  [{ event: 'UserPromptSubmit', input: { text: 'a' }, expect: {} }, '"text"', '"prompt" is missing'],
  [{}, '"name"', '"expect" is missing'],
  [{ block: [] }, '"block"', 'nothing is tested'],
  [{ event: 'Stop', block: ['a'] }, '"block"', 'needs an event'],
  [{ block: ['a'], expect: { blocked: false } }, 'false', 'Remove "blocked"'],
  [{ tool: 'Read', expect: {} }, '"Read"', 'goes with'],
  [{ cwd: '<scratch>/../a', expect: {} }, '"<scratch>/../a"', 'stays inside'],
  [{ expect: { files: { '/etc/a': 'b' } } }, '"b"', 'stays inside'],
  [{ without: ['/bin/jq'], expect: {} }, '"/bin/jq"', 'bare names'],
])('refuses %j, for test and check alike', ([one, marked, message]) => {
  const text = textOf(one);
  expect(readCases('a.json', text)).toMatchObject([{ fault: failing(message) }]);
  const findings = caseFindings('a.json', { text }, () => true);
  expect(findings).toMatchObject([{ severity: 'error', message: failing(message) }]);
  expect(text.slice(findings[0].span.start, findings[0].span.end)).toBe(marked);
});

it('accepts an unknown field beside a whole call, and a call that is empty on purpose', () => {
  const inputs = [
    { tool_input: { command: 'a', newer: 1 }, newer: 1 },
    { tool_input: {} },
    { tool_name: 'Agent', tool_input: { description: 'a', prompt: 'b', mode: 'plan' } },
  ];
  const text = textOf(...inputs.map(input => ({ input, expect: {} })));
  expect(caseFindings('a.json', { text }, () => true)).toEqual([]);
});

it('checks files of cases with the project, or by name', async () => {
  const cases = caseFile([{ expect: { bloked: true } }, { sources: ['gone.json'], cwd: '.claude', expect: {} }]);
  const place = placeWith({ files: { [SETTINGS]: guard('true'), [CASES]: cases, 'more.json': cases } });
  const found = async (...names) =>
    (await hookwright(place, ['check', '--json', ...names])).json.findings.map(one => `${one.rule} ${one.severity}`);
  const both = ['hookwright-cases error', 'hookwright-cases warning'];
  expect(await Promise.all([found(), found(CASES), found('more.json'), found(SETTINGS)])).toEqual([
    both,
    both,
    both,
    [],
  ]);
});

it('adds cases after a list', () => {
  const more = caseFile([
    { name: 'b', expect: {} },
    { name: 'c', expect: {} },
  ]).cases;
  const text = appendCases('a.json', textOf({ block: ['x', 'y', 'z'] }), more);
  expect(JSON.parse(text).cases.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
});
