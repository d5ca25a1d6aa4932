import { expect, it } from 'vitest';
import { anyOtherFolder, likelySubfolder } from '../../src/node/files/project-facts';
import { placeWith } from '../support/cli.mjs';

it.for([
  [['.claude', 'docs', 'src'], 'src', 'src'],
  [['.claude', '__pycache__', 'build', 'server'], 'server', 'server'],
  [['.claude', 'node_modules'], undefined, '.claude'],
  [[], undefined, '..'],
])('among %j, Claude might go into %s', ([folders, likely, other]) => {
  const { project } = placeWith({ files: Object.fromEntries(folders.map(name => [`${name}/file`, ''])) });
  expect([likelySubfolder(project), anyOtherFolder(project)]).toEqual([likely, other]);
});
