import fs from 'node:fs';
import { expect, it } from 'vitest';
import { RULES } from '../../../../src/core/checking/rules/all-rules';
import { fixedText } from '../../../../src/core/checking/rules/fix-batch';
import { fixJudge } from '../../../../src/core/checking/rules/safety/judge-fixes';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { checkPlace, findingsIn, SETTINGS } from '../../../support/rules';

const matcher = text => settings('PreToolUse', command('true'), text);
const handler = (text, more) => settings('PreToolUse', command(text, more), 'Bash');
const answering = permissionDecision =>
  handler(`echo '${JSON.stringify({ hookSpecificOutput: { permissionDecision } })}'`);
const onGroup = more => ({ hooks: { Stop: [{ ...more, hooks: [command('true')] }] } });
const event = name => settings(name, command('true'));
const repeated = last => `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}], "Stop": ${last}}}`;

it.for([
  ['mcp-server-matcher', matcher('mcp__github'), matcher('Edit|mcp__github')],
  ['matcher-near-miss', matcher('Edit Write'), matcher('Edit Write|Bash')],
  ['matcher-case', matcher('^write$'), matcher('write.*')],
  ['pattern-in-matcher', matcher('Bash(git *)'), matcher('*.ts')],
  ['misplaced-field', onGroup({ statusMessage: 'x' }), onGroup({ timeout: 1 })],
  ['repeated-key', repeated('[{"hooks": [{"type": "command", "command": "true"}]}]'), repeated('[]')],
  ['unknown-field', handler('true', { statusMesage: 'x' }), handler('true', { timout: 1 })],
  ['invalid-handler', handler('true', { type: undefined }), handler('true', { type: 'container' })],
  ['invalid-setting', { verbose: 'true' }, { disableAllHooks: 'true' }],
  ['invalid-structure', matcher(['Edit', 'Write']), settings('PreToolUse', "Don't remove this")],
  ['unknown-event', event('PreTooluse'), event('AfterTool')],
  [
    'unknown-variable',
    { files: { [SETTINGS]: handler('sh "$CLAUDE_PROJECT_ROOT"/a'), a: 'exit 0' } },
    handler('cd "$CLAUDE_PROJECT_ROOT"'),
  ],
  ['hook-event-name', answering('deny'), answering('allow')],
  ['trailing-comma', '{"hooks": {},}', '{"allowedHttpHookUrls": [],}'],
  ['syntax-error', '{"hooks": {}\n"model": "x"}', '{"hooks": {}\n"disableAllHooks": true}'],
])('%s tells a safe fix from an unsafe one', ([id, ...cases]) => {
  const safety = given => findingsIn(given).find(({ rule }) => rule === id)?.fix?.safe;
  expect(cases.map(safety)).toEqual([true, false]);
});

const answer = fields => `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } })}'`;
const [ALLOW, DENY] = ['allow', 'deny'].map(permissionDecision => answer({ permissionDecision }));
const SCRIPT = '"$CLAUDE_PROJECT_DIR"/a.sh';
const skill = (text, start = '') => ({ files: { '.claude/skills/s/SKILL.md': `${start}---\n${text}\n---\n` } });
const fixOf = (id, given) => findingsIn(given).find(({ rule }) => rule === id).fix;

/** Each way in which a hook that runs this code is dead, by the rule that revives it. */
const DEAD = {
  'matcher-case': code => settings('PreToolUse', command(code), 'bash'),
  'matcher-near-miss': code => settings('PreToolUse', command(code), 'Bsah'),
  'mcp-server-matcher': code => settings('PreToolUse', command(code), 'mcp__github'),
  'invalid-regex': code => settings('PreToolUse', command(code), '**'),
  'pattern-in-matcher': code => settings('PreToolUse', command(code), 'Bash(git *)'),
  'if-never-matches': code => handler(code, { if: 'bash(git *)' }),
  'if-several-rules': code => handler(code, { if: 'Bash(a *)|Bash(b *)' }),
  'unknown-event': code => settings('PreTooluse', command(code)),
  'event-outside-hooks': code => handler(code).hooks,
  'parked-guard': code => ({ Hooks: handler(code).hooks }),
  'handler-without-group': code => ({ hooks: { PreToolUse: [command(code)] } }),
  'invalid-handler': code => handler(undefined, { comand: code }),
  'invalid-setting': code => ({ verbose: 'true', ...handler(code) }),
  'trailing-comma': code => JSON.stringify(handler(code)).replace(/}$/, ',}'),
  'syntax-error': code => JSON.stringify(handler(code)).replace('{', '{"model": "x"\n'),
  'frontmatter-fence': code => skill(`hooks: ${JSON.stringify(handler(code).hooks)}`, '\n'),
  'exec-form-variable': code => ({
    files: { [SETTINGS]: handler('sh', { args: ['$CLAUDE_PROJECT_DIR/a.sh'] }), 'a.sh': code },
  }),
  'relative-script-path': code => ({ files: { [SETTINGS]: handler('sh .claude/a.sh'), '.claude/a.sh': code } }),
  'script-not-executable': code => ({ files: { [SETTINGS]: handler(SCRIPT), 'a.sh': code } }),
};

it.for(Object.entries(DEAD))('%s revives only a hook that is known to do no harm', ([id, dead]) => {
  const codes = [
    DENY,
    ALLOW,
    `${ALLOW} | grep .`,
    answer({ updatedInput: { command: 'ls' } }),
    'rm -r build',
    'npm publish >/dev/null 2>&1',
  ];
  const verdicts = codes.map(code => fixOf(id, dead(code))).map(({ safe, risk }) => safe || risk);
  expect(verdicts).toEqual([true, 'approves', 'approves', 'approves', 'runs-unread', 'runs-unread']);
});

it.for([
  ['a request', { type: 'http', url: 'http://localhost:1/' }],
  ['a model', { type: 'prompt', prompt: 'Is it fine?' }],
  ['Python that removes a folder', command(`python3 -c 'import shutil; shutil.rmtree("build")'`)],
  ['Node that removes a file', command(`node -e 'require("fs").rmSync("a")'`)],
  [
    'Python that captures a program',
    command(`python3 -c 'import subprocess; subprocess.run(["make"], capture_output=True)'`),
  ],
  ['Node that captures a program', command(`node -e 'require("child_process").execSync("make")'`)],
  ['Python that overwrites a file', command(`python3 -c 'open("a", "w").close()'`)],
  ['Node that overwrites a file', command(`node -e 'require("node:fs").writeFileSync("a", "")'`)],
  ['a shell that overwrites a file', command('echo > a')],
  ...['> a', 'sed -i s/a/b/ a', 'tee a', 'sort -o a a', `awk 'BEGIN { system("make") }'`, `trap 'rm a' EXIT`].map(
    text => [text, command(text)],
  ),
  ['a missing script', command(`python3 ${SCRIPT}`)],
])('does not revive %s', ([, dead]) => {
  expect(fixOf('matcher-case', settings('PreToolUse', dead, 'bash')).risk).toBe('runs-unread');
});

it.for(['jq -c . >> calls.log', 'tee -a calls.log >/dev/null', 'grep -q sudo >/dev/null 2>&1 && exit 2'])(
  'revives %s',
  text => {
    expect(fixOf('matcher-case', DEAD['matcher-case'](text)).safe).toBe(true);
  },
);

it('judges only the hooks that a fix revives, and none that runs today', () => {
  const groups = [DEAD['matcher-case'](DENY), handler(`${ALLOW}; make -C $CLAUDE_PROJECT_DIR`)];
  const given = { hooks: { PreToolUse: groups.flatMap(({ hooks }) => hooks.PreToolUse) } };
  expect(['matcher-case', 'unquoted-path-variable'].map(id => fixOf(id, given).safe)).toEqual([true, true]);
});

it.for([
  [{ permissions: { deny: ['Bash'], allow: [] }, model: 'x' }, undefined],
  [{ permissions: { allow: ['Bash'] } }, 'enables-settings'],
  [{ permissions: { defaultMode: 'bypassPermissions' } }, 'enables-settings'],
  [{ statusLine: command('a') }, 'enables-settings'],
  [{ env: { A: 'b' } }, 'enables-settings'],
])('weighs %j in a file that would start to load', ([values, risk]) => {
  expect(fixOf('trailing-comma', JSON.stringify(values).replace(/}$/, ',}')).risk).toBe(risk);
});

it.for([
  ['sh .claude/a.sh', true],
  ['sh ./a.sh', false],
  ['if [ -x ./a.sh ]; then ./a.sh; fi', false],
  ['if [ -x .claude/a.sh ]; then .claude/a.sh; fi', false],
  ['sh .claude/a.sh rules.json', false],
  ['test -f a.conf && sh .claude/a.sh', false],
])('anchoring the script in %s is safe: %s', ([text, safe]) => {
  const files = { [SETTINGS]: handler(text), 'a.sh': 'exit 2', '.claude/a.sh': 'exit 2' };
  expect(fixOf('relative-script-path', { files }).safe).toBe(safe);
});

it('rewrites the test of a script along with its start', () => {
  const given = { files: { [SETTINGS]: handler('if [ -x ./a.sh ]; then ./a.sh; fi'), 'a.sh': 'exit 2' } };
  expect(fixOf('relative-script-path', given).changes[0].value).toMatch(/-x "\S+DIR\S+a.sh" ]; then "\S+DIR\S+a.sh/);
});

it.for([
  ['drops-value', { changes: [{ op: 'remove', path: ['a'] }] }],
  ['drops-value', { changes: [{ op: 'set', path: ['a'], value: 'one' }] }],
  ['drops-value', { changes: [{ op: 'set', path: ['b'], value: [] }] }],
  ['drops-value', { changes: [{ op: 'rename', path: ['a'], key: 'b' }] }],
  ['drops-value', { edits: [{ start: 1, end: 17, text: '' }] }],
  ['drops-comment', { edits: [{ start: 27, end: 34, text: '' }] }],
  ['drops-value', { file: '/a.sh', edits: [{ start: 5, end: 12, text: '' }] }],
])('overrules a rule that calls its fix safe: %s in %j', ([risk, edit]) => {
  const { files } = checkPlace(placeWith({ files: { [SETTINGS]: '{"a": "one two", "b": [1]} /* c */' } }));
  const judged = fixJudge({ file: files.find(({ text }) => text), facts: { read: () => 'true # a note' } });
  expect(judged({ title: '', safe: true, runsToday: true, ...edit })).toMatchObject({ safe: false, risk });
});

it('leaves the comments of a handler above the group that it becomes', () => {
  const text = '---\nhooks:\n  Stop:\n    - type: command # why\n      # command: old\n      command: "true"\n---\n';
  const fix = fixOf('handler-without-group', { files: { '.claude/skills/s/SKILL.md': text } });
  expect([fix.safe, fixedText(fix, 'SKILL.md', text)]).toEqual([
    true,
    expect.stringMatching(/# why\n +# command: old\n/),
  ]);
});

it('has examples for each rule that has a fix, which puts it under the property in fix-property.ts', () => {
  const folder = import.meta.dirname;
  const tests = fs.readdirSync(folder).flatMap(name => fs.readFileSync(`${folder}/${name}`, 'utf8').split('testRule('));
  const hasExample = id => tests.some(test => test.startsWith(`'${id}'`));
  expect(RULES.filter(({ id, fixes }) => fixes && !hasExample(id)).map(({ id }) => id)).toEqual([]);
});
