import { PassThrough } from 'node:stream';
import { expect, it, vi } from 'vitest';
import { createConnection } from 'vscode-languageserver/node';
import { checkProject } from '../../../../src/node/check/check-project';
import { diskFacts } from '../../../../src/node/check/disk-facts';
import { ProjectReader } from '../../../../src/node/files/project-reader';
import { stackOf } from '../../../../src/node/log-error';
import { thisMachine } from '../../../../src/node/machine';
import { Analysis } from '../../../../src/server/analysis';
import { uriOf, Workspace } from '../../../../src/server/workspace';
import { command, placeWith } from '../../../support/cli.mjs';
import { SETTINGS } from '../../../support/rules';

const fault = new TypeError('private\n    at private (private.js:1:1)');
const fail = () => {
  throw fault;
};
/** One hook to a line, from line 2. */
const settingsWith = (...commands) =>
  `{"hooks":{"PreToolUse":[{"matcher":"bash","hooks":[\n${commands.map(text => JSON.stringify(command(text))).join(',\n')}]}]}}`;

function checkWith(files, broken) {
  const place = placeWith({ files });
  const reader = new ProjectReader(thisMachine(place.env));
  const [read, logError] = [reader.files(place.project), vi.fn()];
  const findings = checkProject(reader, place.project, read, read, { ...diskFacts(reader), ...broken, logError });
  expect(logError).toHaveBeenCalledWith(fault);
  return findings.map(({ start, rule }) => `${start.line} ${rule}`);
}

it('keeps the other rules, and the findings of a rule on the other hooks', () => {
  const onPath = program => (program === 'fatal' ? fail() : false);
  expect(checkWith({ [SETTINGS]: settingsWith('fatal', 'absent') }, { onPath })).toEqual([
    '1 matcher-case',
    '2 could-not-analyse',
    '3 program-not-found',
  ]);
});

it("goes on when a hook's code cannot be read", () => {
  const hooks = settingsWith('python3 "$CLAUDE_PROJECT_DIR/a.py"', '"$CLAUDE_PROJECT_DIR/gone.sh"');
  expect(checkWith({ [SETTINGS]: hooks, 'a.py': 'print(1)' }, { parser: fail, onPath: () => true })).toEqual([
    '1 matcher-case',
    '2 could-not-analyse',
    '3 missing-script',
  ]);
});

it('goes on with the other projects in the editor', () => {
  const [first, second] = [1, 2].map(() => placeWith({ files: { [SETTINGS]: settingsWith('true') } }));
  const workspace = new Workspace(createConnection(new PassThrough(), new PassThrough()), thisMachine(first.env));
  workspace.setFolders([first, second].map(({ project }) => ({ uri: uriOf(project), name: '' })));
  const files = workspace.files.bind(workspace);
  workspace.files = project => (project === first.project ? fail() : files(project));
  const found = new Analysis(workspace).findings.map(({ file, rule }) => [file, rule]);
  expect(Object.fromEntries(found)).toEqual({
    [`${first.project}/${SETTINGS}`]: 'could-not-analyse',
    [`${second.project}/${SETTINGS}`]: 'matcher-case',
  });
});

it('reports a file that the reader fails on, and reads the others', () => {
  const place = placeWith({ files: { [SETTINGS]: {}, '.claude/settings.local.json': settingsWith('true') } });
  const unparsable = { length: 1, slice: fail } as unknown as string;
  const reader = new ProjectReader(thisMachine(place.env), path =>
    path === `${place.project}/${SETTINGS}` ? unparsable : undefined,
  );
  const files = reader.files(place.project);
  expect(checkProject(reader, place.project, files, files).map(({ message }) => message)).toEqual([
    expect.stringContaining('could not analyse'),
    expect.stringContaining('matches no tool'),
  ]);
});

it("logs an error's kind and stack, and nothing of its message", () => {
  expect(stackOf(fault)).toMatch(/^TypeError\n {4}at .*could-not-analyse\.test\.ts/);
  expect(stackOf(fault)).not.toContain('private');
});
