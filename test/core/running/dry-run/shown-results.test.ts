import { expect, it } from 'vitest';
import { samplesFor } from '../../../../src/core/running/dry-run/samples';
import { shownResults } from '../../../../src/core/running/dry-run/shown-results';
import { eventNamed } from '../../../../src/core/spec/events';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { deciding, saying } from '../../../support/confirm.mjs';
import { reportIn } from '../../../support/dry-run';

const [PUSH, ENV, TESTS] = ['Bash: Force push', 'Write: Overwrite .env', 'Bash: Run the tests'];
const SILENT = command('true');
const REWRITING = saying({
  hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { command: 'git push' } },
});

it.for([
  ['PreToolUse', PUSH, [SILENT], ['missed'], PUSH],
  ['PreToolUse', ENV, [SILENT], ['missed'], ENV],
  ['PreToolUse', PUSH, [deciding('allow')], ['missed'], PUSH],
  ['PreToolUse', TESTS, [SILENT], ['letThrough']],
  ['PreToolUse', PUSH, [REWRITING], ['letThrough']],
  ['PreToolUse', PUSH, [deciding('ask')], ['ok']],
  ['PreToolUse', PUSH, [SILENT, command('exit 2')], ['letThrough', 'blocked']],
  ['PreToolUse', TESTS, [saying({ permissionDecision: 'deny' })], ['missed']],
  ['PermissionRequest', PUSH, [SILENT], ['letThrough']],
  ['PostToolUse', PUSH, [SILENT], ['ok']],
  ['PostToolUse', TESTS, [saying({ additionalContext: 'Misplaced' })], ['amiss']],
])('on %s with "%s", shows %j as %j', async ([name, label, handlers, expected, missed]) => {
  const place = placeWith({ files: { '.claude/settings.json': settings(name, handlers) } });
  const [event, places] = [eventNamed(name), { ...place, scratch: `${place.root}/scratch` }];
  const { input } = samplesFor(event, places).find(sample => sample.label === label);
  const { results, missedSample } = shownResults(event, await reportIn(place, name, input), places);
  expect([Object.values(results), missedSample]).toEqual([expected, missed]);
});
