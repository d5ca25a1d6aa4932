import { expect, it } from 'vitest';
import { overviewOf } from '../../../../src/core/editing/sidebar/overview';
import { scriptOfOnePerson, scriptOfOneProject } from '../../../../src/core/editing/sidebar/preview';
import { command, settings } from '../../../support/cli.mjs';
import { PROJECT } from '../../../support/hook-files';
import { LOCAL, SETTINGS, sidebarOf, USER } from '../../../support/sidebar-project';

const withGroup = group => sidebarOf({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [group] } }) });
function save(sidebar, changes) {
  const [{ id, file, event, matcher, handler }] = sidebar.rows();
  sidebar.edit({ kind: 'save', id, draft: { file, event, matcher, handler, ...changes } });
}

it.for([
  [LOCAL, 'PreToolUse'],
  [SETTINGS, 'PostToolUse'],
])("moves a group's other keys with its only hook, to %s and %s", ([file, event]) => {
  const group = { matcher: 'Bash', description: 'Guards the shell', hooks: [command('a')] };
  const sidebar = withGroup(group);
  save(sidebar, { file, event });
  expect(JSON.parse(sidebar.texts[file])).toEqual({ hooks: { [event]: [group] } });
});

it('leaves those keys with the hooks that stay', () => {
  const sidebar = withGroup({ description: 'Both', hooks: [command('a'), command('b')] });
  save(sidebar, { file: LOCAL });
  expect(JSON.parse(sidebar.texts[LOCAL])).toEqual(settings('PreToolUse', command('a')));
  expect(sidebar.texts[SETTINGS]).toContain('Both');
});

it.for([command(' \n'), { type: 'prompt', prompt: ' ' }, { type: 'mcp_tool', server: 's', tool: '' }])(
  'refuses the blank %j',
  handler => {
    expect(() => save(withGroup({ hooks: [command('a')] }), { handler })).toThrow(/is blank/);
  },
);

it('never rounds a long number that is in the file', () => {
  const digits = '1234567890123456789';
  const handler = { type: 'mcp_tool', server: 's', tool: 't', input: { ids: [0] } };
  const sidebar = sidebarOf({ [SETTINGS]: JSON.stringify(settings('Stop', handler)).replace('0', digits) });
  expect(sidebar.rows()[0].rounded).toBe(digits);
  save(sidebar, { handler: { ...handler, input: { ids: [Number(digits)], more: true } } });
  expect(sidebar.texts[SETTINGS]).toContain(digits);
  expect(() => save(sidebar, { file: LOCAL })).toThrow(`would round ${digits}`);
  save(sidebar, { file: LOCAL, handler: { ...handler, input: { ids: [digits] } } });
  expect(sidebar.texts[LOCAL]).toContain(`"${digits}"`);
});

it.for([
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh', true],
  ['python3 .claude/hooks/a.py', true],
  ['"$HOME"/.claude/hooks/a.sh', false],
  ['[ -x "$CLAUDE_PROJECT_DIR"/a.sh ] && "$CLAUDE_PROJECT_DIR"/a.sh', false],
  ['ls "$CLAUDE_PROJECT_DIR"', false],
])('knows whether other projects may lack the script of %s', ([line, warns]) => {
  const files = sidebarOf({ [USER]: JSON.stringify(settings('Stop', command(line))) }).files();
  const [{ hook }] = files.flatMap(({ sites }) => sites);
  expect(scriptOfOneProject(hook, '/home/dev')).toHaveLength(warns ? 1 : 0);
});

it.for([
  ['"$HOME"/.claude/hooks/a.sh', true],
  ['python3 ~/.claude/hooks/a.py', true],
  ['[ -x ~/.claude/hooks/a.sh ] && ~/.claude/hooks/a.sh', false],
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh', false],
])('knows whether other people may lack the script of %s', ([line, warns]) => {
  const [{ hook }] = withGroup({ hooks: [command(line)] })
    .files()
    .flatMap(({ sites }) => sites);
  const places = { project: PROJECT, home: '/home/dev' };
  expect(scriptOfOnePerson(hook, places, '/home/dev/.claude')).toHaveLength(warns ? 1 : 0);
});

it("offers only the user's settings when no folder is open and the Claude folder is not in the home folder", () => {
  const { destinations } = overviewOf(sidebarOf({}).files(), [], { project: PROJECT, home: PROJECT });
  expect(destinations.map(({ file }) => file)).toEqual([USER]);
});
