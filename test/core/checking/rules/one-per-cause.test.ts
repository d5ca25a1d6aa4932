import { PassThrough } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { createConnection } from 'vscode-languageserver/node';
import { thisMachine } from '../../../../src/node/machine';
import { Analysis } from '../../../../src/server/analysis';
import { serveDiagnostics } from '../../../../src/server/diagnostics';
import { serveFixes } from '../../../../src/server/fixes';
import { uriOf, Workspace } from '../../../../src/server/workspace';
import { command, hookwright, placeWith, settings } from '../../../support/cli.mjs';
import { findingsIn, reportedIn, SETTINGS } from '../../../support/rules';

const running = (...lines) =>
  settings(
    'PostToolUse',
    lines.map(line => command(line)),
  );
const SCRIPTS = { 'a.sh': '', 'b.sh': '', '.claude/c.sh': '' };
const UNQUOTED = running(...Object.keys(SCRIPTS).map(name => `sh $CLAUDE_PROJECT_DIR/${name}`));
const LINES = [8, 12, 16];
const unquoted = () => placeWith({ files: { ...SCRIPTS, [SETTINGS]: UNQUOTED } });
const counts = given => reportedIn(given).map(({ rule, others }) => [rule, 1 + others.length]);

describe('one habit in a file', () => {
  const timeouts = [5000, 30_000].map(timeout => command(`echo ${timeout}`, { timeout }));

  it.for([
    ['relative-script-path', running('sh a.sh', 'sh b.sh'), 2],
    ['timeout-in-milliseconds', settings('PostToolUse', timeouts), 2],
  ])('is one finding of %s, and another in the next file', ([rule, hooks, places]) => {
    const files = { ...SCRIPTS, [SETTINGS]: hooks, '.claude/settings.local.json': hooks };
    expect(counts({ files }).filter(([id]) => id === rule)).toEqual([
      [rule, places],
      [rule, places],
    ]);
  });
});

it("makes one finding of a project's unquoted paths", () => {
  const files = { ...SCRIPTS, [SETTINGS]: UNQUOTED, '.claude/settings.local.json': running('ls $CLAUDE_PROJECT_DIR') };
  expect(counts({ files })).toEqual([['unquoted-path-variable', 4]]);
});

it('makes one finding of missing programs whose names start with the same word', () => {
  const hooks = running('shop-start', 'shop-stop', 'shopping', 'till-open');
  expect(counts(hooks)).toEqual([2, 1, 1].map(places => ['program-not-found', places]));
});

it('makes one finding of event names in the wrong case, and keeps a misspelled one apart', () => {
  const groups = [{ hooks: [command('true')] }];
  const hooks = { sessionStart: groups, stop: groups, Notifcation: groups, SesionEnd: groups };
  expect(counts({ hooks })).toEqual([2, 1, 1].map(places => ['unknown-event', places]));
});

it('names all the keys that an object lacks in one finding', () => {
  const manifest = { name: 'shop', userConfig: { till: { description: 'Which till' } } };
  expect(findingsIn({ files: { '.claude-plugin/plugin.json': manifest } }).map(({ message }) => message)).toEqual([
    '"userConfig.till.type" is missing. "userConfig.till.title" is missing. Claude Code does not load this plugin.',
  ]);
});

it.for([
  ['"${CLAUDE_PROJECT_DIR}/bin/a.sh"'],
  ['sh', '"${CLAUDE_PROJECT_DIR}"/bin/a.sh'],
  ['sh', '"$CLAUDE_PROJECT_DIR/bin/a.sh"'],
  ['sh', '-e', '"${CLAUDE_PROJECT_DIR}/bin/a.sh"'],
  ['sh', '"bin/a.sh"'],
])('makes one finding of the quotes in the exec form %j', ([program, ...args]) => {
  const files = { 'bin/a.sh': '#!/bin/sh\n', [SETTINGS]: settings('PostToolUse', command(program, { args })) };
  expect(findingsIn({ files }).map(({ rule }) => rule)).toEqual(['exec-form-variable']);
});

it('makes one finding of the same words in a script, and keeps other words and scripts apart', () => {
  const reading = (...fields) => fields.map(field => `jq .tool_input.${field} <<<"$input" >&2`).join('\n');
  const hooks = ['a.sh', 'b.sh'].map(name => command(`bash "$CLAUDE_PROJECT_DIR/${name}"`));
  const files = {
    [SETTINGS]: settings('PostToolUse', hooks, 'Edit'),
    'a.sh': `input=$(cat)\n${reading('filepath', 'filepath', 'oldstring')}`,
    'b.sh': `input=$(cat)\n${reading('filepath')}`,
  };
  expect(counts({ files })).toEqual([2, 1, 1].map(places => ['unknown-payload-field', places]));
});

it("makes one finding of a folder's scripts that are not executable, and repairs them all", async () => {
  const scripts = { 'a.sh': '#!/bin/sh\n', 'b.sh': '#!/bin/sh\n', 'bin/c.sh': '#!/bin/sh\n' };
  const hooks = running(...Object.keys(scripts).map(name => `"$CLAUDE_PROJECT_DIR/${name}"`));
  const given = { files: { ...scripts, [SETTINGS]: hooks } };
  expect(counts(given)).toEqual([2, 1].map(places => ['script-not-executable', places]));
  const { json } = await hookwright(placeWith(given), ['check', '--fix', '--json']);
  expect([json.fixed.length, json.findings]).toEqual([3, []]);
});

describe('each place of a finding', () => {
  it('is named in the text', async () => {
    const { stdout } = await hookwright(unquoted(), ['check']);
    expect(stdout.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^\.claude\/settings\.json:8:.* The same goes for 2 other places\./),
      '  also at .claude/settings.json:12, 16',
      '0 errors, 1 warning, 0 hints. --fix repairs 3 places.',
    ]);
  });

  it('is a finding in the JSON, since it needs an edit of its own', async () => {
    const { json } = await hookwright(unquoted(), ['check', '--json']);
    expect(json.findings).toMatchObject(
      LINES.map(line => ({ line, fix: 'Quote $CLAUDE_PROJECT_DIR', fixIsSafe: true })),
    );
  });

  it('is a result in SARIF', async () => {
    const { stdout } = await hookwright(unquoted(), ['check', '--format', 'sarif']);
    const { results } = JSON.parse(stdout).runs[0];
    expect(results.map(({ locations }) => locations[0].physicalLocation.region.startLine)).toEqual(LINES);
  });

  it('is an annotation, after the first of every other finding', async () => {
    const hooks = running('sh $CLAUDE_PROJECT_DIR/a.sh', 'sh $CLAUDE_PROJECT_DIR/b.sh', 'sh a.sh');
    const place = placeWith({ files: { ...SCRIPTS, [SETTINGS]: hooks } });
    const { stdout } = await hookwright(place, ['check', '--format', 'github']);
    expect(stdout.match(/(?<=^::warning \S+,line=)\d+/gm)).toEqual(['8', '16', '12']);
  });

  it('is told to Claude after an edit', async () => {
    const { stdout } = await hookwright(unquoted(), ['check-edit', SETTINGS]);
    const { additionalContext } = JSON.parse(stdout).hookSpecificOutput;
    expect(additionalContext).toMatch(/1 warning.*\n.*\n {2}also at \.claude\/settings\.json:12, 16$/);
  });

  it('is repaired by --fix', async () => {
    const { json } = await hookwright(unquoted(), ['check', '--fix', '--json']);
    expect([json.fixed.map(({ line }) => line), json.findings]).toEqual([LINES, []]);
  });

  it('gets its safe fix, although that of the first place is unsafe', async () => {
    const place = placeWith({ files: { ...SCRIPTS, [SETTINGS]: running('sh a.sh', 'sh .claude/c.sh') } });
    const { json } = await hookwright(place, ['check', '--fix', '--json']);
    expect(json).toMatchObject({ fixed: [{ line: 12 }], findings: [{ line: 8, fixIsSafe: false }] });
  });

  it.for(['a.sh', 'b.sh'])('is found when only its script %s is checked', async name => {
    const files = {
      [SETTINGS]: running('sh "$CLAUDE_PROJECT_DIR/a.sh"', 'sh "$CLAUDE_PROJECT_DIR/b.sh"'),
      '.claude/hookwright/config.json': { version: 1, platforms: ['macos'] },
      'a.sh': 'tac notes >&2',
      'b.sh': 'tac notes >&2',
    };
    const { json } = await hookwright(placeWith({ files }), ['check', '--json', name]);
    expect(json.findings).toMatchObject([{ file: expect.stringContaining(name), otherPlaces: [] }]);
  });

  it('has its own squiggle and quick fix in the editor', async () => {
    const place = unquoted();
    const [up, down] = [new PassThrough(), new PassThrough()];
    const [server, editor] = [createConnection(up, down), createConnection(down, up)];
    const workspace = new Workspace(server, thisMachine(place.env));
    const analysis = new Analysis(workspace);
    serveDiagnostics(server, workspace, analysis);
    serveFixes(server, workspace, analysis);
    const published = new Promise(resolve => editor.onNotification('textDocument/publishDiagnostics', resolve));
    workspace.setFolders([{ uri: uriOf(place.project), name: '' }]);
    for (const connection of [server, editor]) connection.listen();

    const { uri, diagnostics } = await published;
    const fixesAt = ({ range }) => editor.sendRequest('textDocument/codeAction', { textDocument: { uri }, range });
    expect(await Promise.all(diagnostics.map(fixesAt))).toMatchObject(
      LINES.map(line => [{ title: 'Quote $CLAUDE_PROJECT_DIR', command: { arguments: [{ line }] } }]),
    );
  });
});
