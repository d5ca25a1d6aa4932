import { expect, it } from 'vitest';
import { converse } from '../support/claude-code.mjs';
import { placeWith } from '../support/cli.mjs';
import { LOGGED_EVENTS, LOGGED_STEPS, LOGGING_FILES, readLog } from '../support/logged-steps.mjs';

it('fires the events that steps do', async () => {
  const place = placeWith({ files: { ...LOGGING_FILES, 'a.txt': 'a' } });
  await converse(
    { ...place, env: { ...place.env, LOG: `${place.project}/log` } },
    {
      person: true,
      prompts: LOGGED_STEPS.flatMap(({ prompt }) => prompt ?? []),
      steps: LOGGED_STEPS.filter(({ prompt }) => !prompt).map(step => (step.tool ? step : { text: step.stop })),
    },
  );
  expect(readLog(place.read('log'))).toEqual({ events: LOGGED_EVENTS, calls: 7, turns: 2 });
});
