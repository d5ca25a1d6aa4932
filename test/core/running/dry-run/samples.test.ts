import { Validator } from '@cfworker/json-schema';
import { expect, it } from 'vitest';
import { payloadSchema } from '../../../../src/core/editing/schema/all-schemas';
import { defaultSample, samplesForHook } from '../../../../src/core/running/dry-run/default-sample';
import { mismatchOf } from '../../../../src/core/running/dry-run/filters';
import { preparePayload } from '../../../../src/core/running/dry-run/payload';
import { withField } from '../../../../src/core/running/dry-run/quick-fields';
import { payloadFor, samplesFor } from '../../../../src/core/running/dry-run/samples';
import { eventNamed, EVENTS } from '../../../../src/core/spec/events';
import { tryRegex } from '../../../../src/node/regex';
import more from '../../../fixtures/recorded/more-payloads.json';
import payloads from '../../../fixtures/recorded/payloads.json';
import { command, settings } from '../../../support/cli.mjs';
import { hooksOf, PLACES, projectSettings } from '../../../support/hook-files';

const plain = value => JSON.parse(JSON.stringify(value));
const schema = new Validator(plain(payloadSchema()), '7');

it.for(Object.entries({ ...payloads, ...more }))('the sample has the fields of the recorded %s', ([, recorded]) => {
  const sample = payloadFor(
    eventNamed(recorded.hook_event_name),
    recorded.tool_name ? { tool_name: recorded.tool_name } : {},
    PLACES,
  );
  expect(Object.keys(sample).sort()).toEqual(Object.keys(recorded).sort());
  expect(schema.validate(recorded).errors).toEqual([]);
});

it.for(EVENTS)('every sample of $name is valid, with its folders filled in', event => {
  for (const { input } of samplesFor(event, PLACES)) {
    const payload = plain(preparePayload(event, payloadFor(event, input, PLACES), PLACES));
    expect(schema.validate(payload).errors).toEqual([]);
    expect(JSON.stringify(payload)).not.toMatch(/<(scratch|project)>/);
  }
});

it.for([
  ['PreToolUse', 'Bash', undefined, { tool_input: { command: expect.stringContaining('--force') } }],
  ['PostToolUse', 'Edit|Write', undefined, { tool_input: { file_path: '/tmp/scratch/src/cart.ts' } }],
  ['PostToolUse', 'Edit', 'Edit(*.py)', { tool_input: { file_path: '/tmp/scratch/src/cart.py' } }],
  ['PostToolUse', undefined, 'Write(docs/**/*.md)', { tool_name: 'Write' }],
  ['PreToolUse', 'Bash', 'Bash(terraform apply *)', { tool_name: 'Bash' }],
  ['PreToolUse', 'mcp__memory__.*', undefined, { tool_name: 'mcp__memory__sample' }],
  ['PreToolUse', '^mcp__(db|cache)__write.*', undefined, { tool_name: 'mcp__db__writesample' }],
  ['PreToolUse', 'TodoWrite', undefined, { tool_name: 'TodoWrite' }],
  ['PreToolUse', 'Task', undefined, { tool_name: 'Agent' }],
  ['SessionStart', 'compact', undefined, { source: 'compact' }],
  ['SubagentStop', 'code-reviewer', undefined, { agent_type: 'code-reviewer' }],
  ['FileChanged', '.envrc|.tool-versions', undefined, { file_path: '/tmp/scratch/.envrc' }],
])('the default sample fires a %s hook with matcher %s and if %s', ([name, matcher, rule, expected]) => {
  const event = eventNamed(name);
  const [hook] = hooksOf(projectSettings(settings(name, command('true', { if: rule }), matcher)));
  const payload = payloadFor(event, defaultSample(event, hook, PLACES, tryRegex).input, PLACES);
  expect(mismatchOf(event, hook, payload, PLACES, tryRegex)).toBeUndefined();
  expect(payload).toMatchObject(expected);
});

it.for(['bash', 'mcp__github', 'Bash(git *)'])('makes up no tool to satisfy the matcher %s', matcher => {
  const event = eventNamed('PreToolUse');
  const [hook] = hooksOf(projectSettings(settings('PreToolUse', command('true'), matcher)));
  const payload = payloadFor(event, defaultSample(event, hook, PLACES, tryRegex).input, PLACES);
  expect(mismatchOf(event, hook, payload, PLACES, tryRegex)).toMatchObject({ matcher, isTooSlow: false });
});

it("keeps the tool's response in step with a changed field", () => {
  const event = eventNamed('PostToolUse');
  const changed = withField(
    event,
    payloadFor(event, { tool_name: 'Write' }, PLACES),
    'tool_input.file_path',
    '/a.ts',
    PLACES,
  );
  expect(changed.tool_response.filePath).toBe('/a.ts');
});

it.for(['SubagentStop', 'PreToolUse'])("gives an agent's %s hook only samples from that agent", name => {
  const event = eventNamed(name);
  const [written] = hooksOf(projectSettings(settings(name, command('true'))));
  const hook = { ...written, source: { ...written.source, scope: 'agent', name: 'reviewer' } };
  const samples = [defaultSample(event, hook, PLACES, tryRegex), ...samplesForHook(event, hook, PLACES)];
  for (const { input } of samples)
    expect(payloadFor(event, input, PLACES)).toMatchObject({ agent_type: 'reviewer', agent_id: expect.any(String) });
});
