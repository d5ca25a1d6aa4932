import { expect, it, onTestFinished } from 'vitest';
import { reportIn } from '../support/dry-run';
import { ENCODED_FILES, ENCODED_PLUGIN_LISTS } from '../support/encoded-files.mjs';
import { checkPlace } from '../support/rules';

it.for(ENCODED_FILES)('$file in $encoding is read, and loads: $loads', ({ loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  const { files, findings } = checkPlace(place);
  const hooks = files.flatMap(({ sites }) => sites.map(({ hook }) => hook));
  expect(hooks.map(({ written, dropped }) => [written.command.slice(0, 6), !dropped])).toEqual([['echo é', loads]]);
  expect(findings.map(({ rule }) => rule)).toEqual(loads ? [] : ['byte-order-mark']);
});

it.for(ENCODED_PLUGIN_LISTS)('a plugin with $name in $encoding loads: $loads', async ({ loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  await reportIn(place, 'PreToolUse', { tool_name: 'Bash', tool_input: { command: 'true' } });
  expect(place.has('ran.log')).toBe(loads);
});
