import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { projectWithMistakes } from './projects.mjs';
import { inTurns, ms, timed } from './timing.mjs';

const SETTINGS = '.claude/settings.json';
const FIXES = 500;

export async function measure() {
  const place = projectWithMistakes(FIXES);
  const mistaken = place.read(SETTINGS);
  // With --json, a check does not try the fixes in order to count them.
  const check =
    (expected, ...flags) =>
    async () => {
      fs.writeFileSync(path.join(place.project, SETTINGS), mistaken);
      const args = [path.resolve('dist/cli.js'), 'check', '--json', ...flags];
      let stdout;
      const time = await timed(
        () => ({ stdout } = spawnSync(process.execPath, args, { cwd: place.project, env: place.env })),
      );
      const { length } = JSON.parse(stdout).fixed;
      if (length !== expected) throw new Error(`${length} fixes were applied, not ${expected}.`);
      return time;
    };
  const [checking, fixing] = await inTurns(10, check(0), check(FIXES, '--fix', '--unsafe'));
  place.remove();
  const figure = `${ms(fixing)}, ${(fixing / checking).toFixed(1)}× the ${ms(checking)} of one check`;
  return [{ work: `hookwright check --fix, ${FIXES} fixes`, figure, target: 'under 5×', holds: fixing < 5 * checking }];
}
