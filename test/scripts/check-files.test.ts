import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, it } from 'vitest';
import { placeWith } from '../support/cli.mjs';

function checkTracked(files) {
  const place = placeWith({ files: { ...files, 'untracked.txt': '' } });
  const options = { cwd: place.project, env: place.env, encoding: 'utf8', stdio: 'pipe' };
  execFileSync('git', ['init'], options);
  execFileSync('git', ['add', ...Object.keys(files)], options);
  return spawnSync(process.execPath, [path.resolve('scripts/check-files.mjs')], options);
}

it('accepts known entries, and leaves untracked files alone', () => {
  expect(checkTracked({ 'README.md': '', 'src/é b.ts': 'x'.repeat(500_000) })).toMatchObject({ status: 0, stderr: '' });
});

it.for([
  ['tool-1.0-py3-none-any.whl', 1, 'tool-1.0-py3-none-any.whl is not expected at the root'],
  ['notes/a.md', 1, 'notes is not expected at the root'],
  ['test/fixtures/é b.json', 500_001, 'é b.json: 500001 bytes is over the limit'],
])('refuses %s', ([name, size, message]) => {
  const result = checkTracked({ [name]: 'x'.repeat(size) });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
