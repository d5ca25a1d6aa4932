import { expect, it } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { dryRun, RunRefused } from '../../src/node/run/gate';
import { command, placeWith, settings } from '../support/cli.mjs';

function prepare(handlers) {
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', handlers) } });
  const machine = thisMachine(place.env);
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
  const host = { machine, scratch: `${place.root}/scratch`, trusted: true, consent: async () => true };
  const run = (request, overrides?) =>
    dryRun(configuration, { event: 'Stop', payload: {}, ...request }, { ...host, ...overrides });
  return { place, run, ids: configuration.hooks.map(hook => hook.id) };
}

it.for([{ trusted: false }, { consent: async () => false }])(
  'runs nothing, not even "anyway", with %o',
  async overrides => {
    const { place, run, ids } = prepare(command('touch ran'));
    await expect(run({ anyway: ids }, overrides)).rejects.toThrow(RunRefused);
    expect(place.has('ran')).toBe(false);
  },
);

it('keeps a hook that was run anyway out of the verdict', async () => {
  const { run, ids } = prepare(command('exit 2', { if: 'Bash' }));
  const { report } = await run({ anyway: ids });
  expect(report).toMatchObject({ blocked: false, handlers: [{ ran: true, counts: false, exitCode: 2 }] });
});

it('runs one hook alone, through the copy that Claude Code would run', async () => {
  const { place, run, ids } = prepare([command('exit 2'), command('touch other'), command('exit 2')]);
  const { report } = await run({ only: ids[0] });
  expect(report).toMatchObject({ blocked: true, others: 1, handlers: [{ ran: false }, { ran: true }] });
  expect(place.has('other')).toBe(false);
});
