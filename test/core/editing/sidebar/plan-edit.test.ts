import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { applyChanges } from '../../../../src/core/configuration/edit/apply-changes';
import { syntaxOf } from '../../../../src/core/configuration/hook';
import { readHookFile } from '../../../../src/core/configuration/hook-file';
import { versionOf } from '../../../../src/core/editing/sidebar/intent';
import { planEdit } from '../../../../src/core/editing/sidebar/plan-edit';
import { settingsSources, switchedOffSources } from '../../../../src/node/files/locations';
import { command, settings } from '../../../support/cli.mjs';
import { PROJECT } from '../../../support/hook-files';

const machine = { configDir: '/home/dev/.claude', managedDir: '/no/managed' };
const [SETTINGS, LOCAL, SKILL, OFF] = [
  'settings.json',
  'settings.local.json',
  'skills/s/SKILL.md',
  'hookwright/off.json',
].map(name => `${PROJECT}/.claude/${name}`);
const PLUGIN = '/home/dev/plugins/p/hooks/hooks.json';
const sources = [
  ...settingsSources(machine, PROJECT),
  ...switchedOffSources(machine, PROJECT),
  { path: SKILL, scope: 'skill', format: 'frontmatter' },
  { path: PLUGIN, scope: 'plugin', format: 'plugin-hooks' },
];

/** Files in memory, by path. One is parsed again only when its text has changed. */
function project(texts) {
  const parsed = new Map();
  const read = source => {
    const text = texts[source.path] ?? '';
    if (parsed.get(source)?.text !== text) parsed.set(source, readHookFile(source, { text }));
    return parsed.get(source);
  };
  const files = () => sources.map(read);
  return {
    texts,
    hooks: path =>
      files()
        .find(({ source }) => source.path === path)
        .sites.map(site => site.hook),
    value: path => files().find(({ source }) => source.path === path).root?.value,
    edit(intent, seen = Object.fromEntries(files().map(({ source, text }) => [source.path, versionOf(text)]))) {
      const plan = planEdit(files(), intent, seen);
      for (const { path, changes } of plan) texts[path] = applyChanges(texts[path] ?? '', syntaxOf(path), changes);
      return plan.map(({ path }) => path);
    },
  };
}

const EVENTS = ['PreToolUse', 'PostToolUse', 'SessionStart'];
const anyHandler = fc.record(
  {
    type: fc.constant('command'),
    command: fc.constantFrom('a', 'echo "é" | b', "c: 'd' # e", 'x\ny'),
    timeout: fc.constantFrom(5, 0.5),
    note: fc.constant('ours'),
  },
  { requiredKeys: ['type', 'command'], noNullPrototype: true },
);
const anyMatcher = fc.constantFrom('', 'Bash', 'Edit|Write');
const anyGroup = fc.record(
  { matcher: anyMatcher, description: fc.constant('why'), hooks: fc.array(anyHandler, { minLength: 1, maxLength: 3 }) },
  { requiredKeys: ['hooks'], noNullPrototype: true },
);
const anyHooks = fc.dictionary(fc.constantFrom(...EVENTS), fc.array(anyGroup, { minLength: 1, maxLength: 3 }), {
  minKeys: 1,
  noNullPrototype: true,
});

/** Each gives a file, and the text before and after its hooks, which no edit may touch. */
const json =
  (indent, eol, repeat = '') =>
  hooks => {
    const [head, tail] = JSON.stringify({ model: 'é', hooks: 0, env: { A: '1' } }, null, indent).split('0');
    const body = JSON.stringify(hooks, null, indent).replaceAll('\n', `\n${indent}`);
    return [SETTINGS, head.replace('{', `{${repeat}`), body, tail].map(text => text.replaceAll('\n', eol));
  };
const yaml = eol => hooks =>
  [
    SKILL,
    '---\n# ours\nname: s\nhooks:',
    stringify({ hooks }, { aliasDuplicateObjects: false }).slice(6, -1),
    '\ndescription: d # kept\n---\n# Body\n',
  ].map(text => text.replaceAll('\n', eol));
const anyFile = fc
  .tuple(
    anyHooks,
    fc.constantFrom(
      json('', '\n'),
      json('  ', '\n'),
      json('\t', '\r\n'),
      json('    ', '\n', '"hooks": {"Stop": []},'),
      yaml('\n'),
      yaml('\r\n'),
    ),
  )
  .map(([hooks, write]) => write(hooks));

const summary = ({ event, matcher, written, handler }) =>
  JSON.stringify([event, matcher ?? '', Object.entries(written ?? handler).sort()]);
const holds = (property, seed) => fc.assert(property, { seed, numRuns: 80 });

describe('in any formatting', () => {
  it('an edit has the intended hooks, and leaves the rest of the file as it was', () => {
    const anyDraft = fc.record({ event: fc.constantFrom(...EVENTS), matcher: anyMatcher, handler: anyHandler });
    const anyAction = fc.constantFrom('add', 'change', 'move', 'delete');
    holds(
      fc.property(
        anyFile,
        fc.array(fc.tuple(anyAction, fc.nat(), anyDraft), { minLength: 1, maxLength: 4 }),
        ([path, head, body, tail], steps) => {
          const files = project({ [path]: head + body + tail });
          for (const [action, pick, draft] of steps) {
            const before = [...files.hooks(path), ...files.hooks(LOCAL)];
            const hook = files.hooks(path)[pick % files.hooks(path).length];
            if (!hook) return;
            const { id } = hook;
            const others = before.filter(other => other.id !== id);
            const [intent, expected] = {
              add: [{ kind: 'save', draft: { ...draft, file: path } }, [...before, draft]],
              change: [{ kind: 'save', id, draft: { ...draft, file: path } }, [...others, draft]],
              move: [{ kind: 'save', id, draft: { ...draft, file: LOCAL } }, [...others, draft]],
              delete: [{ kind: 'delete', id }, others],
            }[action];
            expect(files.edit(intent)).toEqual(action === 'move' ? [LOCAL, path] : expect.anything());
            const after = [...files.hooks(path), ...files.hooks(LOCAL)];
            expect(after.map(summary).sort()).toEqual(expected.map(summary).sort());
            expect(after.filter(({ dropped }) => dropped)).toEqual([]);
            expect([files.texts[path].slice(0, head.length), files.texts[path].slice(-tail.length)]).toEqual([
              head,
              tail,
            ]);
          }
        },
      ),
      1,
    );
  });
});

const clean = `${JSON.stringify(settings('PreToolUse', [command('a'), command('b')], 'Bash'), null, 2)}\n`;
const draft = { file: SETTINGS, event: 'PreToolUse', matcher: 'Bash', handler: command('c') };

it('reorders within a group, and changes the matcher of a group', () => {
  const files = project({ [SETTINGS]: clean });
  files.edit({ kind: 'shift', id: files.hooks(SETTINGS)[1].id, by: -1 });
  files.edit({ kind: 'setMatcher', id: files.hooks(SETTINGS)[0].id, matcher: 'Read' });
  expect(files.value(SETTINGS)).toEqual(settings('PreToolUse', [command('b'), command('a')], 'Read'));
});

it('keeps a local hook in the local store', () => {
  const files = project({ [LOCAL]: clean });
  expect(files.edit({ kind: 'switchOff', id: files.hooks(LOCAL)[0].id })[0]).toMatch(/off\.local\.json$/);
});

it.for([
  ['an invalid handler', clean, { ...draft, handler: command('c', { timeout: '5' }) }, /would refuse this hook/],
  [
    'a type that the event does not take',
    clean,
    { ...draft, event: 'SessionStart', handler: { type: 'prompt', prompt: 'x' } },
    /takes no prompt/,
  ],
  ['a guard hidden in a field', clean, { ...draft, handler: command('c', { PreToolUse: 'x' }) }, /would then ignore/],
  ['a file with a comment', `// x\n${clean}`, draft, /does not parse.*Line 1/],
  ['managed settings', clean, { ...draft, file: '/no/managed/managed-settings.json' }, /read-only/],
  ['any other file', clean, { ...draft, file: '/etc/passwd' }, /not one of this project's hook files/],
])('refuses %s', ([, text, refused, message]) => {
  expect(() => project({ [SETTINGS]: text }).edit({ kind: 'save', draft: refused })).toThrow(message);
});

it('refuses an edit against a stale version, or of a hook that has changed', () => {
  const files = project({ [SETTINGS]: clean });
  const [{ id }] = files.hooks(SETTINGS);
  files.texts[SETTINGS] = clean.replace('"a"', '"a2"');
  expect(() => files.edit({ kind: 'save', draft }, { [SETTINGS]: versionOf(clean) })).toThrow(/just changed/);
  expect(() => files.edit({ kind: 'save', id, draft })).toThrow(/changed or removed/);
});

it.for([
  ['a newer store', { version: 2 }, {}, /not in the format/],
  ['a store that points outside', { version: 1 }, { file: '../package.json' }, /not one of this project's hook files/],
])('switches nothing on from %s', ([, header, switchedOffFrom, message]) => {
  const files = project({
    [OFF]: JSON.stringify({ ...header, hooks: { Stop: [{ hooks: [command('a')], switchedOffFrom }] } }),
  });
  expect(() => files.edit({ kind: 'switchOn', id: files.hooks(OFF)[0].id })).toThrow(message);
});

it.for([
  [OFF, '../../.claude/settings.json'],
  [OFF, '../../plugins/p/hooks/hooks.json'],
  [OFF.replace('off.json', 'off.local.json'), '../../.claude/settings.json'],
])('lets %s put no hook into %s, outside the project', ([store, file]) => {
  const stored = { version: 1, hooks: { Stop: [{ hooks: [command('a')], switchedOffFrom: { file } }] } };
  const files = project({ [store]: JSON.stringify(stored) });
  expect(() => files.edit({ kind: 'switchOn', id: files.hooks(store)[0].id })).toThrow(/outside the project/);
});

it.for([PLUGIN, '/home/dev/.claude/settings.json'])("switches a hook of %s off and on, by the user's store", path => {
  const usersStore = '/home/dev/.claude/hookwright/off.json';
  const files = project({ [path]: JSON.stringify(settings('Stop', command('a'))) });
  expect(files.edit({ kind: 'switchOff', id: files.hooks(path)[0].id })).toEqual([usersStore, path]);
  expect(files.edit({ kind: 'switchOn', id: files.hooks(usersStore)[0].id })).toEqual([path, usersStore]);
  expect(files.value(path)).toEqual(settings('Stop', command('a')));
});
