// By Claude Code's documentation: a recorded case cannot lay out managed settings for the real program.
import { expect, it } from 'vitest';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { placeWith } from '../support/cli.mjs';

const SKILLS = [{ source: 'skills-dir' }];

it.for([
  [{}, true],
  [{ blockedMarketplaces: SKILLS }, false],
  [{ strictKnownMarketplaces: [] }, false],
  [{ strictKnownMarketplaces: SKILLS }, true],
])('under the managed settings %j, a plugin among the skills loads: %s', ([policy, loads]) => {
  const { env, project } = placeWith({
    home: { '.claude/skills/guard/.claude-plugin/plugin.json': { name: 'guard' } },
    managed: { 'managed-settings.json': policy },
  });
  const files = new ProjectReader(thisMachine(env)).files(project);
  expect(files.some(({ source }) => source.plugin?.name === 'guard')).toBe(loads);
});
