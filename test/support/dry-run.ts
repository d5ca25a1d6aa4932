import { resolve } from 'node:path';
import { configure } from '../../src/core/configuration/configuration';
import { payloadFor } from '../../src/core/running/dry-run/samples';
import { eventNamed } from '../../src/core/spec/events';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { dryRun } from '../../src/node/run/gate';

/** The report of a dry run in a scratch place, made in this process. */
export async function reportIn(place, event, input = {}, { signal, ...request } = {}) {
  const machine = { ...thisMachine(place.env), distDir: resolve('dist') };
  const scratch = `${place.root}/scratch`;
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
  const payload = payloadFor(eventNamed(event), input, { ...place, scratch });
  const host = { machine, scratch, signal, trusted: true, consent: async () => true };
  return (await dryRun(configuration, { event, payload, ...request }, host)).report;
}
