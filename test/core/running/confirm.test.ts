// The orders of messages that real Claude Code gives only by chance.
import { expect, it } from 'vitest';
import { addressesIn } from '../../../src/core/running/confirm/addresses';
import { endingOfCall, needsAnotherTry } from '../../../src/core/running/confirm/denials';
import { wordsFor } from '../../../src/core/running/confirm/observe';
import { answerTo } from '../../../src/node/run/claude/scripted-model';

const OURS = 'PreToolUse:Bash hook error: MARK';
const THEIRS = 'PreToolUse:Bash hook error: No';
const callback = { type: 'control_request', request: { callback_id: 'barrier' } };
const denied = count => ({ type: 'control_response', response: { request_id: `after-denial ${count}` } });
const exit = code => ({
  subtype: 'hook_response',
  hook_event: 'PreToolUse',
  exit_code: code,
  outcome: code ? 'error' : 'success',
  output: '',
});
const told = (content, is_error = true) => ({ message: { content: [{ type: 'tool_result', content, is_error }] } });
const recording = (messages, failureBlocks = false) => ({ mark: 'MARK', failureBlocks, messages, turns: [], mods: [] });
const covered = [callback, exit(2), denied(1), told(OURS)];

it.for([
  ['a hook that denies after us', [callback, denied(1), exit(2), told(THEIRS)], true],
  ['an exit 2 after us that Claude Code ignores', [callback, denied(1), exit(2), told(OURS)], false],
  ['a harmless failure before us', [callback, exit(1), denied(1), told(OURS)], false],
  ['a hook that denies before us', covered, null],
  ['one that is later on the second try', [...covered, callback, denied(2), exit(2), told(THEIRS)], true],
  ['one that denies only the first try', [...covered, callback, denied(2), exit(0), told(OURS)], null],
  [
    'our callback timing out',
    [callback, { type: 'control_cancel_request' }, told('PreToolUse hook did not respond')],
    null,
  ],
])('reads %s', ([, messages, blocked]) => {
  expect(endingOfCall(recording(messages)).blocked).toBe(blocked);
});

it('sends the call again only where a denial may have been covered', () => {
  const failing = [callback, exit(1), denied(1), told(OURS)];
  expect([recording(covered), recording(failing), recording(failing, true)].map(needsAnotherTry)).toEqual([
    true,
    false,
    true,
  ]);
});

it('gives no verdict on a call that was performed', () => {
  expect(() => endingOfCall(recording([callback, denied(1), told('done', false)]))).toThrow('may have performed');
});

it("finds where a hook's words end among Claude Code's own", () => {
  const printed = ['A\n\n# Environment\n', '{"hookSpecificOutput":{"additionalContext":"B\\n\\nC"}}'];
  const responses = printed.map(stdout => ({ subtype: 'hook_response', hook_event: 'SessionStart', stdout }));
  const words = [
    'SessionStart:startup hook success: A\n\n# Environment',
    'SessionStart hook additional context: B\n\nC',
  ];
  const content = [...words, '# Environment\nLinux', 'UserPromptSubmit hook success: D'].join('\n\n');
  expect(wordsFor('SessionStart', [{ role: 'system', content }], responses)).toEqual(words);
});

it('gives each prompt hook its own answer, and those of other events a yes', () => {
  const hooks = ['Safe?', 'Safe? Really $ARGUMENTS'].map((prompt, id) => ({
    id,
    event: 'Stop',
    handler: { type: 'prompt', prompt },
  }));
  const ask = (text, event) =>
    answerTo(`${text} {"hook_event_name":"${event}"}`, hooks, { event: 'Stop', answers: ['a', 'b'] });
  expect([ask('Safe?', 'Stop'), ask('Safe? Really', 'Stop')]).toEqual(['a', 'b']);
  expect(JSON.parse(ask('Safe?', 'UserPromptSubmit')).ok).toBe(true);
});

it('knows an address by its shape, whatever the variable is called', () => {
  const addresses = {
    A: 'https://x',
    B: 'logs=grpc://x',
    C: 'collector:4317',
    D: '10.0.0.1',
    E: 'a.b.example',
    F: '[::1]:80',
  };
  const others = {
    LANG: 'en_US.UTF-8',
    PATH: '/bin:/usr/bin',
    V: '1.2.3',
    FILE: 'a.yaml',
    DISPLAY: ':0',
    HTTPS_PROXY: 'http://p',
  };
  expect(addressesIn(addresses, others, { A: '' })).toEqual(Object.keys(addresses));
});
