import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { checkEdit } from '../../src/node/claude-plugin/check-edit';
import { isUnrelated } from '../../src/node/claude-plugin/watch-list';
import { thisMachine } from '../../src/node/machine';
import { command, placeWith, settings } from '../support/cli.mjs';

const MISTAKE = 'file=$(jq -r .tool_input.filepath)\necho "$file" >> /dev/null\n';
const running = script => settings('PreToolUse', command(`bash "${script}"`), 'Edit');
const SOUND = {
  '.claude/settings.json': running('$CLAUDE_PROJECT_DIR/tools/guard.sh'),
  'tools/guard.sh': '. "$CLAUDE_PROJECT_DIR/src/lib.sh"\n',
  'src/lib.sh': '',
  'src/cart.sh': '',
};

/** Edits as the hook sees them, after one that has made the watch list. Each gives its rules, or "unrelated". */
function session(layout = {}) {
  const place = placeWith({ dir: 'my shop', ...layout, files: { ...SOUND, ...layout.files } });
  const machine = thisMachine(place.env);
  const write = (name, content) => {
    const file = path.resolve(place.project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  };
  const edit = (name, content = MISTAKE) => {
    const file = write(name, content);
    const { project } = place;
    if (isUnrelated(file, project, machine)) return 'unrelated';
    return checkEdit(file, project, machine).flatMap(({ rule }) => (rule === 'program-not-found' ? [] : rule));
  };
  edit('src/cart.sh');
  return { place, write, edit };
}

const FOUND = ['unknown-payload-field'];

it('passes over files that no hook leads to, new ones included', () => {
  const { edit } = session();
  for (const name of ['src/cart.sh', 'README.md', 'src/hooks/use-cart.ts', 'src/commands/buy.md', 'src/guard.sh'])
    expect(edit(name), name).toBe('unrelated');
});

it.each(['tools/guard.sh', 'src/lib.sh'])('checks %s, which a hook runs or loads', name => {
  expect(session().edit(name)).toEqual(FOUND);
});

it("checks a user hook's script outside the project, under either name of a link", () => {
  const { place, edit } = session({
    home: { '.claude/settings.json': running('{{PROJECT}}/linked/mine.sh'), 'dotfiles/mine.sh': '' },
    links: { linked: '{{HOME}}/dotfiles' },
  });
  expect(edit(`${place.home}/dotfiles/mine.sh`)).toEqual(FOUND);
  expect(edit('linked/mine.sh')).toEqual(FOUND);
});

it("checks a script that this project borrows from another's .claude folder", () => {
  const script = '../other/.claude/hooks/guard.sh';
  const { edit } = session({ files: { '.claude/settings.json': running(`$CLAUDE_PROJECT_DIR/${script}`) } });
  expect(edit(script)).toEqual(FOUND);
});

const SKILL = `---\n${stringify(running('$CLAUDE_PROJECT_DIR/src/cart.sh'))}\n---\n`;

it.each([
  ['.claude/settings.local.json', running('$CLAUDE_PROJECT_DIR/src/cart.sh')],
  ['.claude/skills/s/SKILL.md', SKILL],
  ['.claude/agents/a.md', SKILL],
  ['plugins/p/hooks/hooks.json', running('$CLAUDE_PROJECT_DIR/src/cart.sh')],
  ['src/lib.sh', '. "$CLAUDE_PROJECT_DIR/src/cart.sh"\n'],
])('notices that %s has brought a script into use, whoever wrote it', (name, content) => {
  const { write, edit } = session();
  write(name, content);
  expect(edit('src/cart.sh')).toEqual(FOUND);
});

it('reports on a script once a hook file names it, and on no other file', () => {
  const { edit } = session({ files: { '.claude/settings.local.json': '{,}' } });
  expect(edit('.claude/settings.json', running('$CLAUDE_PROJECT_DIR/src/cart.sh'))).toEqual(FOUND);
  expect(edit('src/cart.sh', '')).toEqual([]);
});

it('reports a fault of the script that shows at its hook', () => {
  const direct = settings('Stop', command('"$CLAUDE_PROJECT_DIR/done.rb"'));
  const { edit } = session({ files: { '.claude/settings.json': direct } });
  expect(edit('done.rb', '#!/usr/bin/env ruby\n')).toEqual(['script-not-executable']);
});

it.each([
  'packages/api/.claude/settings.json',
  '.claude/worktrees/w/.claude/settings.json',
  'a/b/c/d/e/hooks/hooks.json',
  '../home/.claude/settings.json',
])('checks the hook file %s', name => {
  expect(session().edit(name, settings('PreToolUse', command('true'), 'bash'))).toEqual(['matcher-case']);
});

it('answers as a hook with errors and warnings alone, and runs no hook', () => {
  const marking = settings('PostToolUse', command('touch "$CLAUDE_PROJECT_DIR/ran"'));
  const mistaken = { hooks: { ...marking.hooks, ...settings('PreToolUse', command('true'), 'bash').hooks } };
  const place = placeWith({ files: { '.claude/settings.json': mistaken, 'cart.js': '' } });
  const after = name =>
    execFileSync(process.execPath, [path.resolve('dist/edit-hook.js')], {
      cwd: place.project,
      env: { ...place.env, CLAUDE_PROJECT_DIR: place.project },
      input: JSON.stringify({ cwd: place.project, tool_input: { file_path: `${place.project}/${name}` } }),
      encoding: 'utf8',
    });
  expect([after('cart.js'), after('cart.js'), after('absent.js')]).toEqual(['', '', '']);
  expect(JSON.parse(after('.claude/settings.json')).hookSpecificOutput).toEqual({
    hookEventName: 'PostToolUse',
    additionalContext: expect.stringMatching(/1 error and 0 warnings.*\n\.claude\/settings\.json:.*\[matcher-case\]$/),
  });
  expect(place.has('ran')).toBe(false);
});
