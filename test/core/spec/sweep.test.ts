import { expect, it } from 'vitest';
import { answered, FORMATS } from '../../../scripts/sweep/questions.mjs';
import { unmetDependencies } from '../../../src/core/configuration/dependencies';
import { parseJson } from '../../../src/core/configuration/parse-json';
import { readTopLevel } from '../../../src/core/configuration/read-top-level';

const present = { name: 'present', marketplace: 'skills-dir' };

function loadsForUs(format, file) {
  const { root } = parseJson(JSON.stringify(file));
  const plugin = { name: 'swept', marketplace: 'skills-dir' };
  const missing = file.dependencies && unmetDependencies(new Map([[plugin, root], [present]])).get(plugin);
  const { problems } = readTopLevel(root, { format, scope: 'project', plugin: { ...plugin, missing } });
  return !problems.some(({ drops }) => drops === 'file');
}

it.for(FORMATS)('drops the same files of the format %s as Claude Code did in the sweep', format => {
  // A plugin that is off by default is not refused, and locations.json has that case.
  const questions = answered(format).filter(({ file }) => file.defaultEnabled !== false);
  expect(new Set(questions.map(({ loads }) => loads)).size).toBe(2);
  expect(questions.filter(({ file, loads }) => loadsForUs(format, file) !== loads).slice(0, 20)).toEqual([]);
});
