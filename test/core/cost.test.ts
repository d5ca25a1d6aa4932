import { expect, it } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { waitFinder } from '../../src/core/history/cost/wait';
import { statisticsOf } from '../../src/core/history/outcomes/statistics';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { tryRegex } from '../../src/node/regex';
import { command, placeWith } from '../support/cli.mjs';

const HOOKS = {
  PreToolUse: [
    { matcher: 'Bash', hooks: [command('guard'), command('audit'), command('lint', { if: 'Bash(git commit *)' })] },
  ],
  PostToolUse: [
    { hooks: [command('note'), command('upload', { async: true })] },
    { matcher: 'Edit|Write', hooks: [command('format')] },
  ],
};

function waits({ commands = [], logged = [], told = [], measured = [] }) {
  const place = placeWith({ files: { '.claude/settings.json': { hooks: HOOKS } } });
  const configuration = configure(place.project, new ProjectReader(thisMachine(place.env)).files(place.project, {}));
  const idOf = name => configuration.hooks.find(({ written }) => written.command === name).id;
  const run = ([name, durationMs, matched = 'Bash']) => ({ hookId: idOf(name), durationMs, matched });
  const call = command => ({
    tool: 'Bash',
    cwd: place.project,
    matchable: { tool_name: 'Bash', tool_input: { command } },
  });
  return waitFinder(
    configuration,
    { ...place, scratch: '' },
    tryRegex,
  )({
    calls: commands.map(call),
    runs: [...logged.map(each => ({ ...run(each), loggedAs: 'id' })), ...told.map(run)],
    measured: new Map(measured.map(([name, medianMs]) => [idOf(name), { medianMs }])),
  });
}

const LOGGED = [
  ['guard', 100],
  ['audit', 300],
  ['lint', 5000],
  ['note', 20],
  ['note', 70, 'Edit'],
  ['upload', 9000],
];

it('adds up the slowest hook of each event, and none in the background', () => {
  expect(waits({ logged: LOGGED })).toEqual([
    { kind: 'Bash call', ms: 320, bases: ['recorded'], unknown: [], hooks: 3, calls: 0 },
    {
      kind: 'edit',
      ms: 70,
      bases: ['recorded'],
      unknown: [{ name: 'format', id: expect.any(String) }],
      hooks: 2,
      calls: 0,
    },
  ]);
});

it('counts a hook with "if" only when most calls meet it', () => {
  const waitOn = (...commands) => waits({ logged: LOGGED, commands })[0].ms;
  expect(waitOn('ls', 'git commit -m a', 'pwd')).toBe(320);
  expect(waitOn('ls', 'git commit -m a', 'git commit -m b')).toBe(5020);
});

it('trusts the debug log first, then a measurement, and last the runs that printed something', () => {
  const [measured, told] = [[['guard', 50]], [['guard', 900]]];
  expect(waits({ told })[0]).toMatchObject({
    ms: 900,
    bases: ['recorded'],
    unknown: [{ name: 'audit' }, { name: 'note' }],
  });
  expect(waits({ told, measured })[0]).toMatchObject({ ms: 50, bases: ['measured'] });
  expect(waits({ told, measured, logged: [['guard', 60]] })[0]).toMatchObject({ ms: 60, bases: ['recorded'] });
});

it('sums time and context for each hook, and lists the costliest first', () => {
  const run = (command, durationMs, contextLength?) => ({
    event: 'PostToolUse',
    result: 'ok',
    command,
    durationMs,
    contextLength,
  });
  const runs = [run('a', 10, 5), run('a', 30, 7), run('a', null), run('b', 500)];
  expect(statisticsOf(runs)).toMatchObject([
    { runs: 1, totalMs: 500, contextLength: 0 },
    { runs: 3, medianMs: 20, slowestMs: 30, totalMs: 40, contextLength: 12 },
  ]);
});
