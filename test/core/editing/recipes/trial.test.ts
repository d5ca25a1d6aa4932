import fs from 'node:fs';
import { expect, it } from 'vitest';
import { configure } from '../../../../src/core/configuration/configuration';
import { installationOf } from '../../../../src/core/editing/recipes/install';
import { gateBlueprint } from '../../../../src/core/editing/recipes/stop-gate';
import { trialJob } from '../../../../src/core/editing/recipes/trial';
import { eventNamed } from '../../../../src/core/spec/events';
import { projectFacts } from '../../../../src/node/files/project-facts';
import { thisMachine } from '../../../../src/node/machine';
import { dryRunner, runMany } from '../../../../src/node/run/gate';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { checkPlace, SETTINGS } from '../../../support/rules';

const proofs = [
  { file: 'built.js', reason: 'Build it.' },
  { command: 'false', reason: 'It fails.' },
];
const RESULTS = 'built.js: passed\nfalse: failed\n';

async function tryGateBeside(projectSettings) {
  const place = placeWith({ dir: 'my shop', files: { [SETTINGS]: projectSettings, 'built.js': 'built' } });
  const blueprint = gateBlueprint({ claim: 'the build exists', proofs, timeout: 30, mostBlocks: 1 });
  const template = fs.readFileSync(`recipes/${blueprint.script.template}.mjs`, 'utf8');
  const configuration = configure(place.project, checkPlace(place).files);
  const [{ result }] = await runMany(
    {
      inputs: [installationOf(blueprint, template, projectFacts(place.project))],
      prepare: (installation, scratch) =>
        trialJob(installation, eventNamed('Stop'), configuration, { ...place, scratch }),
      executor: dryRunner,
    },
    { machine: thisMachine(place.env), trusted: true, consent: async () => true },
  );
  return { place, report: result.report };
}

it("tries a gate in the project, without the project's other hooks, and leaves nothing there", async () => {
  const { place, report } = await tryGateBeside(settings('Stop', command('touch other-ran')));
  expect(report).toMatchObject({ blocked: true, handlers: [{ counts: true, stderr: RESULTS }] });
  expect(fs.readdirSync(place.project, { recursive: true }).sort()).toEqual(['.claude', SETTINGS, 'built.js']);
});

it('tries a gate that Claude Code would not run, and says why it would not', async () => {
  const { report } = await tryGateBeside({ disableAllHooks: true });
  expect(report).toMatchObject({
    blocked: false,
    handlers: [{ counts: false, why: expect.stringContaining('disableAllHooks'), stderr: RESULTS }],
  });
});
