import { expect, it } from 'vitest';
import { command, settings } from '../../support/cli.mjs';
import { findingsIn } from '../../support/rules';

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
  ['invalid-setting', { cleanupPeriodDays: '7' }, { disableAllHooks: 'true' }],
  ['invalid-structure', matcher(['Edit', 'Write']), settings('PreToolUse', "Don't remove this")],
  ['unknown-event', event('PreTooluse'), event('AfterTool')],
  ['unknown-variable', handler('"$CLAUDE_PROJECT_ROOT"/a'), handler('cd "$CLAUDE_PROJECT_ROOT"')],
  ['hook-event-name', answering('deny'), answering('allow')],
  ['comment', '// note\n{"disableAllHooks": false}', '// note\n{"disableAllHooks": true}'],
  ['trailing-comma', '{"hooks": {},}', '{"allowedHttpHookUrls": [],}'],
  ['syntax-error', '{"hooks": {}\n"model": "x"}', '{"hooks": {}\n"disableAllHooks": true}'],
])('%s tells a safe fix from an unsafe one', ([id, ...cases]) => {
  const safety = given => findingsIn(given).find(({ rule }) => rule === id)?.fix?.safe;
  expect(cases.map(safety)).toEqual([true, false]);
});
