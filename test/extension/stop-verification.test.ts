import { expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { configure } from '../../src/core/configuration/configuration';
import { payloadFor } from '../../src/core/running/dry-run/samples';
import { eventNamed } from '../../src/core/spec/events';
import { verify } from '../../src/extension/features/run/stop-verification';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { command, settings } from '../support/cli.mjs';
import { installGate, shop } from '../support/recipes';

it.for([
  ['alone', [], 'blocks-once', /pretended/],
  ['beside a hook that passes', [command('true')], 'stops', /were not run, and count as passed/],
  ['beside a hook that loops', [command('exit 2')], 'loops', /were not run, and count as passed/],
])('verifies a whole event with a built gate %s, and runs no proof', async ([, others, behaviour, detail]) => {
  const place = shop();
  installGate(place, [{ command: 'touch proved', reason: 'It fails.' }]);
  writeFiles(place.project, { '.claude/settings.local.json': settings('Stop', others) });
  const [event, machine, scratch] = [eventNamed('Stop'), thisMachine(place.env), `${place.root}/scratch`];
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
  const request = { event: 'Stop', payload: payloadFor(event, {}, { ...place, scratch }) };
  const host = { machine, scratch, trusted: true, consent: async () => true };

  const { verification, pass } = await verify(event, configuration, request, host);
  expect([verification.behaviour, place.has('proved')]).toEqual([behaviour, false]);
  expect(verification.details.at(-1)).toMatch(detail);
  // Confirm repeats this pass.
  expect(pass).toMatchObject({ env: { STOP_GATE_PRETEND: expect.any(String) }, payload: request.payload });
});
