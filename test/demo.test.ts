import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { placeWith } from './support/cli.mjs';
import { checkPlace } from './support/rules';

it("finds the mistakes that the demo's README names, and no other", () => {
  const place = placeWith({});
  fs.cpSync(new URL('../demo/project', import.meta.url), place.project, { recursive: true });
  expect(checkPlace(place).findings.map(({ file, rule }) => `${path.basename(file)} ${rule}`)).toEqual([
    'protect-env.sh guard-exits-1',
    'settings.json relative-script-path',
    'settings.json matcher-case',
  ]);
});
