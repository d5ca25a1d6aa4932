import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { projectWith } from './projects.mjs';
import { inTurns, ms, timed } from './timing.mjs';

export async function measure() {
  const places = [projectWith(10), projectWith(150)];
  const node =
    ({ project, env }, ...args) =>
    () =>
      timed(() => execFileSync(process.execPath, args, { cwd: project, env }));
  const checks = places.map(place => node(place, path.resolve('dist/cli.js'), 'check'));
  const [bare, small, large] = await inTurns(100, node(places[0], '-e', '0'), ...checks);
  for (const place of places) place.remove();
  const ratio = time => `${(time / bare).toFixed(2)}×`;
  const figure = `${ms(small)}, ${ratio(small)} the ${ms(bare)} of node -e 0; with 150 handlers, ${ratio(large)}`;
  return [{ work: 'hookwright check, 10 handlers', figure, target: 'at most 4×', holds: small <= 4 * bare }];
}
