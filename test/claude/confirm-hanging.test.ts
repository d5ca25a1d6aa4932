// These wait out real time limits, which would slow the unit tests down.
import { expect, it } from 'vitest';
import { placeWith } from '../support/cli.mjs';
import { isRunning, program, runConfirm, wrapped } from '../support/confirm.mjs';

it('ends a Claude Code that hangs, at its version or in the session, and says so', async () => {
  const [early, late] = [placeWith(), placeWith()];
  const runs = await Promise.all([
    runConfirm(
      early,
      'Stop',
      {},
      { claude: program(early, `#!/bin/sh\necho $$ > '${early.project}/pid'\nsleep 100\n`) },
    ),
    runConfirm(late, 'Stop', {}, { claude: wrapped(late, 'sleep 100') }),
  ]);
  expect(runs.map(({ code, stderr }) => [code, stderr])).toEqual([
    [2, expect.stringContaining('gave no answer in 10 seconds')],
    [2, expect.stringContaining('gave no answer in 20 seconds')],
  ]);
  expect([early, late].filter(place => isRunning(place.read('pid')))).toEqual([]);
});
