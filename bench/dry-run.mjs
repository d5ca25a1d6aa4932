import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { loadSource } from '../scripts/load-source.mjs';
import { scratch } from '../test/support/scratch.mjs';
import { inTurns, ms, timed } from './timing.mjs';

export async function measure() {
  const source = await loadSource(
    'src/node/run/gate.ts',
    'src/node/files/project-reader.ts',
    'src/node/machine.ts',
    'src/core/configuration/configuration.ts',
    'src/core/running/dry-run/samples.ts',
    'src/core/spec/events.ts',
  );
  const place = scratch({
    files: {
      '.claude/settings.json': {
        hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] }] },
      },
    },
  });
  const host = {
    machine: source.thisMachine(place.env),
    scratch: `${place.root}/scratch`,
    trusted: true,
    consent: async () => true,
  };
  const reader = new source.ProjectReader(host.machine);

  async function dryRun() {
    const configuration = source.configure(place.project, reader.files(place.project));
    const payload = source.payloadFor(source.eventNamed('PreToolUse'), {}, { ...place, scratch: host.scratch });
    const { report } = await source.dryRun(configuration, { event: 'PreToolUse', payload }, host);
    if (report.handlers[0].exitCode !== 0) throw new Error('The hook did not run.');
  }
  const bareSpawn = () => once(spawn('/bin/sh', ['-c', 'true'], { cwd: place.project, env: place.env }), 'close');
  const [bare, ours] = await inTurns(
    200,
    () => timed(bareSpawn),
    () => timed(dryRun),
  );
  place.remove();
  return [
    {
      work: 'A dry run of "true"',
      figure: `${ms(ours)}, ${ms(ours - bare)} over a bare spawn`,
      target: 'at most 5 ms over',
      holds: ours - bare <= 5,
    },
  ];
}
