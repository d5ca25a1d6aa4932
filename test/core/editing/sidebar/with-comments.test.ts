import { expect, it } from 'vitest';
import { inClaude, SKILL, sidebarOf } from '../../../support/sidebar-project';

const frontmatter = (...parts) => `---\nhooks:\n${parts.join('')}---\n`;
const A = `        # Why a
        - type: command # Its type
          command: 'a'
          # After a
`;
const B = `        # Why b
        - type: command
          command: b
`;
const BASH = '    - matcher: Bash\n      hooks:\n';
const EDIT = BASH.replace('Bash', 'Edit');
const [PRE, POST] = ['  PreToolUse:\n', '  PostToolUse:\n'];

function moved(texts, changes, off = []) {
  const sidebar = sidebarOf(texts);
  sidebar.toggle(...off);
  const { id, file, event, matcher, handler } = sidebar.row('a');
  sidebar.edit({ kind: 'save', id, draft: { file, event, matcher, handler, ...changes } });
  sidebar.toggle(...off);
  return sidebar.texts;
}

it.for([
  ['a new group', [PRE, BASH, B, A], { matcher: 'Edit' }, [PRE, BASH, B, EDIT, A]],
  ['a new event', [PRE, BASH, B, A], { event: 'PostToolUse' }, [PRE, BASH, B, POST, BASH, A]],
  ['a group that is there', [PRE, BASH, A, POST, BASH, B], { event: 'PostToolUse' }, [POST, BASH, B, A]],
])('takes the comments of a hook to %s', ([, before, changes, after]) => {
  for (const eol of ['\n', '\r\n']) {
    const text = parts => frontmatter(...parts).replaceAll('\n', eol);
    expect(moved({ [SKILL]: text(before) }, changes)[SKILL]).toBe(text(after));
  }
});

it('takes the comments of a group with its only hook, through edits made on the way', () => {
  const group = `    # Guards the shell\n${BASH.replace('\n', ' # Only this\n')}`;
  const changes = { event: 'PostToolUse', matcher: 'Edit', handler: { type: 'command', command: 'c' } };
  expect(moved({ [SKILL]: frontmatter(PRE, group, A, POST, EDIT, B) }, changes)[SKILL]).toBe(
    frontmatter(POST, EDIT, B, group.replace('Bash', 'Edit'), A.replace("'a'", 'c')),
  );
});

it('takes them past a hook that is off', () => {
  expect(moved({ [SKILL]: frontmatter(PRE, BASH, A, B) }, { event: 'PostToolUse' }, ['b'])[SKILL]).toBe(
    frontmatter(PRE, BASH, B, POST, BASH, A),
  );
});

it('takes them to another skill, at the depth of that file', () => {
  const other = inClaude('skills/other/SKILL.md');
  const deeper = text => text.replace(/^(?=.)/gm, '  ');
  const texts = { [SKILL]: frontmatter(PRE, BASH, A, B), [other]: frontmatter(deeper(PRE + BASH + B)) };
  expect(moved(texts, { file: other })).toEqual({
    [SKILL]: frontmatter(PRE, BASH, B),
    [other]: frontmatter(deeper(PRE + BASH + B + A)),
  });
});
