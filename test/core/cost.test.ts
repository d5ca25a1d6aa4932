import { expect, it } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { waitFinder } from '../../src/core/history/cost/wait';
import { statisticsOf } from '../../src/core/history/outcomes/statistics';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { tryRegex } from '../../src/node/regex';
import { costRows, isTypical } from '../../webview/outcomes/cost-rows';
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

function costs({ commands = [], logged = [], told = [], measured = [] }) {
  const place = placeWith({ files: { '.claude/settings.json': { hooks: HOOKS } } });
  const configuration = configure(place.project, new ProjectReader(thisMachine(place.env)).files(place.project, {}));
  const idOf = name => configuration.hooks.find(({ written }) => written.command === name).id;
  const run = ([name, durationMs, matched = 'Bash', toolUseId]) => ({
    hookId: idOf(name),
    name,
    durationMs,
    matched,
    toolUseId,
  });
  const call = command => ({
    tool: 'Bash',
    toolUseId: command,
    cwd: place.project,
    matchable: { tool_name: 'Bash', tool_input: { command } },
  });
  const runs = [...logged.map(each => ({ ...run(each), loggedAs: 'id' })), ...told.map(run)];
  const times = new Map(measured.map(([name, medianMs]) => [idOf(name), { medianMs }]));
  const findWaits = waitFinder(configuration, { ...place, scratch: '' }, tryRegex);
  const { waits, shares } = findWaits({ calls: commands.map(call), runs, measured: times });
  const hooks = configuration.hooks.map(({ id, written }) => ({
    id,
    name: written.command,
    share: shares.get(id),
    measured: times.get(id),
  }));
  return { waits, rows: costRows(statisticsOf(runs), [{ hooks }]) };
}

const waits = timings => costs(timings).waits;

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
  const [measured, told] = [[['guard', 50]], [['guard', 900, 'Bash', 'ls']]];
  expect(waits({ told, commands: ['ls'] })[0]).toMatchObject({
    ms: 900,
    bases: ['recorded'],
    unknown: [{ name: 'audit' }, { name: 'note' }],
  });
  expect(waits({ told, measured, commands: ['ls'] })[0]).toMatchObject({ ms: 50, bases: ['measured'] });
  expect(waits({ told, measured, logged: [['guard', 60]] })[0]).toMatchObject({ ms: 60, bases: ['recorded'] });
});

it('does not let one unusual run stand for a hook that is silent on the other calls', () => {
  const session = { commands: [...'abcdefghij'], told: [['guard', 4000, 'Bash', 'c']] };
  const {
    waits: [bash],
    rows,
  } = costs(session);
  expect(bash).toMatchObject({ ms: 0, unknown: [{ name: 'guard' }, { name: 'audit' }, { name: 'note' }] });
  expect(rows.slice(0, 3).map(row => [row.name, isTypical(row)])).toEqual([
    ['audit', false],
    ['note', false],
    ['guard', false],
  ]);

  const measured = costs({
    ...session,
    measured: [
      ['guard', 5],
      ['audit', 800],
      ['note', 1],
    ],
  });
  expect(measured.waits[0].ms).toBe(801);
  expect(measured.rows.slice(0, 3).map(({ name }) => name)).toEqual(['audit', 'guard', 'note']);
});

it('takes the recorded times of a hook that prints on most calls', () => {
  const {
    waits: [bash],
    rows,
  } = costs({ commands: [...'abc'], told: [...'ab'].map(id => ['guard', 200, 'Bash', id]) });
  expect([bash.ms, rows.filter(isTypical).map(({ name }) => name)]).toEqual([200, ['guard']]);
});

it('does not take blocks, which have no time, for a record of what a guard costs', () => {
  const { rows } = costs({ commands: ['a'], told: [['guard', null, 'Bash', 'a']] });
  expect(rows.filter(isTypical)).toEqual([]);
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
