// Each hook is our own, and has the fault that a public report describes.
import { expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';

const START = `const fs = require('fs');
const input = JSON.parse(fs.readFileSync(0, 'utf8'));
const refuse = why => { console.error(why); process.exit(2); };
`;
const bash = (line, more?) => ({ tool: 'Bash', input: { command: line }, ...more });

/** Runs one case on the wrong hook and then on the fixed one, and gives the first one's message. */
async function failureBeforeFix(events, script, [wrong, fixed], written) {
  const handler = command('node "$CLAUDE_PROJECT_DIR/.claude/hook.cjs"');
  const place = placeWith({
    files: {
      '.claude/settings.json': { hooks: Object.fromEntries(events.map(event => [event, [{ hooks: [handler] }]])) },
      '.claude/hookwright/cases/bug.json': { version: 2, cases: [{ name: 'the bug', ...written }] },
    },
  });
  const run = async part => {
    writeFiles(place.project, { '.claude/hook.cjs': START + script(part) });
    return (await hookwright(place, ['test', '--json'])).json.cases[0];
  };
  const [before, after] = [await run(wrong), await run(fixed)];
  expect([before, after]).toMatchObject([{ passed: false }, { passed: true }]);
  return before.message;
}

// https://github.com/yonatangross/orchestkit/pull/2920 (last-test-run.json)
it("finds that one session's test run satisfies another's gate", async () => {
  const script = key => `const marker = process.env.CLAUDE_PROJECT_DIR + '/.claude/tested-' + ${key};
if (input.hook_event_name === 'PostToolUse' && input.tool_input.command === 'npm test') fs.writeFileSync(marker, '');
if (input.hook_event_name === 'PreToolUse' && input.tool_input.command.startsWith('git commit') && !fs.existsSync(marker))
  refuse('Run the tests first.');`;
  const steps = [
    bash('npm test', { session: 'a' }),
    bash('git commit -m a', { session: 'a', expect: { blocked: false } }),
    bash('git commit -m b', { session: 'b', expect: { blocked: true } }),
  ];
  const versions = ['"anyone"', 'input.session_id'];
  expect(await failureBeforeFix(['PreToolUse', 'PostToolUse'], script, versions, { steps })).toMatch(
    /step 3[^]*should be blocked/i,
  );
});

// https://github.com/arbiterForge/codeArbiter/issues/223
it('finds that a branch guard reads the wrong worktree', async () => {
  const script = cwd => `const branch = require('child_process').execSync('git branch --show-current', { cwd: ${cwd} });
if (String(branch).trim() === 'main') refuse('Not on main.');`;
  const git = { branch: 'main', worktrees: { 'trees/fix': 'fix' } };
  const steps = [
    bash('git commit -m a', { expect: { blocked: true } }),
    bash('git commit -m a', { cwd: 'trees/fix', expect: { blocked: false } }),
  ];
  const versions = ['process.env.CLAUDE_PROJECT_DIR', 'input.cwd'];
  expect(await failureBeforeFix(['PreToolUse'], script, versions, { git, steps })).toMatch(/step 2[^]*is blocked/i);
});

// https://github.com/zilliztech/memsearch/issues/196, where the list is in a user's line. Here it is in Claude's.
it("finds that a hook skips a transcript's content when that is a list", async () => {
  const script =
    ofList => `const lines = fs.readFileSync(input.transcript_path, 'utf8').trim().split('\\n').map(line => JSON.parse(line));
const texts = lines.map(({ message: { content = '' } = {} }) => (typeof content === 'string' ? content : ${ofList}));
fs.writeFileSync(process.env.CLAUDE_PROJECT_DIR + '/memory.md', texts.join('\\n'));`;
  const steps = [
    { prompt: 'Why is the total wrong?' },
    { stop: 'It is rounded twice.' },
    { prompt: 'Thanks.' },
    { stop: 'Done.', expect: { files: { 'memory.md': ['Why is the total wrong?', 'It is rounded twice.'] } } },
  ];
  const versions = ['""', 'content.map(block => block.text ?? "").join("")'];
  expect(await failureBeforeFix(['Stop'], script, versions, { steps })).toMatch(/step 4[^]*rounded twice/i);
});
