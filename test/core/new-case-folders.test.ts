import { expect, test } from 'vitest';
import { newCase } from '../../src/core/running/cases/new-case';
import { eventNamed } from '../../src/core/spec/events';

const places = { project: '/p', home: '/home/u', scratch: '/scratch' };

test.for([
  ['/p/sub', 'sub'],
  ['/p/..cache', '..cache'],
  ['/p', undefined],
  ['/', undefined],
  ['/p2', undefined],
])('a case saved in %s keeps only what lies in the project', ([folder, kept]) => {
  const seed = {
    project: '/p',
    event: 'Stop',
    payload: { cwd: folder },
    files: kept ? [`${folder}/a.json`] : ['/p2/a.json'],
  };
  const saved = newCase(eventNamed('Stop'), seed, places, '/home/u/.claude/settings.json');
  expect(saved.cwd).toBe(kept);
  expect(saved.sources).toEqual(kept && ['.claude/settings.json', `${kept}/a.json`]);
});
