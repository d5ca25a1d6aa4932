import { expect, it } from 'vitest';
import { command, settings } from '../../../support/cli.mjs';
import { inline } from '../../../support/hook-scripts';
import { findingsIn, reportedIn, testRule } from '../../../support/rules';

const prompt = text => settings('Stop', { type: 'prompt', prompt: text });
const plugin = handler => ({
  files: { '.claude-plugin/plugin.json': { name: 'p' }, 'hooks/hooks.json': settings('Stop', handler), 'a.js': '' },
});

testRule('empty-command', {
  fires: { nothing: { given: inline(''), at: '""' }, 'a space': { given: inline(' '), at: '" "' } },
  quiet: { true: inline('true') },
});

testRule('npx-on-every-call', {
  fires: {
    '-y': { given: inline('npx -y guard'), at: 'npx' },
    '@latest': { given: inline('npx guard@latest'), at: 'npx' },
  },
  quiet: { 'an installed package': inline('npx prettier .'), 'once in a session': inline('npx -y a', 'SessionStart') },
});

testRule('prompt-answer-format', {
  fires: {
    'a decision': { given: prompt("Is it done? Return {'decision': 'block'} if not."), at: "'decision':" },
    'a word': { given: prompt('Reply with APPROVE or BLOCK.'), at: 'APPROVE' },
  },
  quiet: {
    'no format': prompt('Block if the tests fail.'),
    ok: prompt('Answer yes or no, as {"ok": true} or {"ok": false}.'),
  },
});

testRule('unknown-variable', {
  fires: {
    PLUGIN_ROOT: {
      given: plugin(command('node "${PLUGIN_ROOT}/a.js"')),
      at: '${PLUGIN_ROOT}',
      fixed: 'CLAUDE_PLUGIN_ROOT',
    },
  },
  quiet: { 'a fallback for other tools': plugin(command('node "${PLUGIN_ROOT:-$CLAUDE_PLUGIN_ROOT}/a.js"')) },
});

testRule('exec-form-variable', {
  fires: {
    PLUGIN_ROOT: {
      given: plugin(command('node', { args: ['${PLUGIN_ROOT}/a.js'] })),
      at: '${PLUGIN_ROOT}',
      fixed: 'CLAUDE_PLUGIN_ROOT',
    },
  },
  quiet: { 'the right name': plugin(command('node', { args: ['${CLAUDE_PLUGIN_ROOT}/a.js'] })) },
});

it('knows UserPromptSubmitted for a myth', () => {
  expect(findingsIn(inline('true', 'UserPromptSubmitted'))).toMatchObject([
    { rule: 'unknown-event', fix: { title: 'Change to "UserPromptSubmit"' } },
  ]);
});

it('reports a missing program once', () => {
  const hooks = ['no-such-tool a', 'no-such-tool b', 'no-such-tool c', 'other-tool'].map(text => command(text));
  expect(reportedIn(settings('Stop', hooks)).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^"no-such-tool" .* The same goes for 2 other places\.$/),
    expect.stringMatching(/^"other-tool" .* whole path\.$/),
  ]);
});
