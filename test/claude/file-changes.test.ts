// `test --real` puts the stand-in in the place of Write and Edit, so only this holds them to the real tools.
import { it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { FILE_CHANGES, KEEPING_HOOKS, keptIn } from '../support/file-changes.mjs';
import { scratch } from '../support/scratch.mjs';

it.concurrent.for(FILE_CHANGES)('$name', async (change, { expect, onTestFinished }) => {
  const { before, tool, input, after, originalFile } = change;
  const files = { '.claude/settings.json': { hooks: KEEPING_HOOKS }, 'a.txt': before };
  const place = scratch({ files, env: { KEPT: '{{PROJECT}}' } });
  onTestFinished(place.remove);
  const file_path = `${place.project}/a.txt`;
  const read = { tool: 'Read', input: { file_path } };
  await play(place, { steps: [read, { tool, input: { file_path, ...input } }] });
  expect(keptIn(place)).toEqual({ after, originalFile });
});
