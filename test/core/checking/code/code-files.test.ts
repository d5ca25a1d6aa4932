import path from 'node:path';
import { expect, it } from 'vitest';
import { codeFilesOf } from '../../../../src/core/checking/code/remembered';
import { diskFacts } from '../../../../src/node/check/disk-facts';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { thisMachine } from '../../../../src/node/machine';
import { command, placeWith, settings } from '../../../support/cli.mjs';

it.for([
  ['bash h/a.sh', { 'h/a.sh': '. "$(dirname "$0")/b.sh"', 'h/b.sh': 'source h/c.sh', 'h/c.sh': 'exit 2' }],
  ['python3 h/a.py', { 'h/a.py': 'import json\nfrom lib.rules import check\n', 'h/lib/rules.py': 'def check(): pass' }],
  ['node h/a.mjs', { 'h/a.mjs': "import { check } from './b.mjs';", 'h/b.mjs': 'export const check = 1;' }],
  ['node h/a.cjs', { 'h/a.cjs': "require('../dist/b.js');", 'dist/b.js': '' }],
  ['bash h/a.sh', { 'h/a.sh': 'ruby h/b.rb', 'h/b.rb': 'exit 2' }],
])('finds all the files of code that %s leads to', ([line, scripts]) => {
  const files = { '.claude/settings.json': settings('Stop', command(line)), 'h/unused.sh': '', ...scripts };
  const place = placeWith({ files });
  const reader = new ProjectReader(thisMachine(place.env));
  const [{ hook }] = reader.files(place.project).flatMap(({ sites }) => sites);
  expect(codeFilesOf(hook, place, diskFacts(reader))).toEqual(
    Object.keys(scripts).map(name => path.join(place.project, name)),
  );
});
