import { expect, it } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { decidesToolCalls } from '../../src/core/configuration/mod';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { placeWith } from '../support/cli.mjs';
import { ALLOWING, mod } from '../support/confirm.mjs';
import { MOD_STYLES, pluginOf, REFUSED_STYLES } from '../support/mod-styles.mjs';

const ROOT = '.claude/skills/mine';
const MODULE = `${ROOT}/hooks/register.ts`;

function modsWith(files) {
  const { env, project, home } = placeWith({ home: { ...mod(ROOT, ALLOWING), ...files } });
  return { home, mods: configure(project, new ProjectReader(thisMachine(env)).files(project)).mods };
}

it("has a plugin's mod in the configuration, as plain data", () => {
  const { home, mods } = modsWith({});
  const found = { plugin: 'mine', file: `${home}/${MODULE}`, events: ['tool.check'] };
  expect(JSON.parse(JSON.stringify(mods))).toMatchObject([found]);
});

it.for(MOD_STYLES)('finds the events that Claude Code finds past %s', ([, files, events]) => {
  expect(modsWith(pluginOf(ROOT, files)).mods.map(found => found.events)).toEqual([events]);
});

it.for(REFUSED_STYLES)('takes an event that is %s for any event', ([, files]) => {
  expect(modsWith(pluginOf(ROOT, files)).mods[0].events).toContain('*');
});

it.for([
  [
    'another name for on',
    { [MODULE]: `export const register = hook => { hook("tool.call", f); hook(\n'*', f) }` },
    ['tool.call', '*'],
  ],
  [
    'a template and types',
    { [MODULE]: "on<'tool.run'>(`tool.run` as const, f); on('!ui.*', f); on('tool.run', g)" },
    ['tool.run', '!ui.*'],
  ],
  ['a byte order mark and CRLF', { [MODULE]: "\uFEFFon('ui.render', f)\r\n// on('tool.call', f)\r\n" }, ['ui.render']],
  [
    'names that are no events',
    { [MODULE]: "load('notes.txt'); $.fs.read('tool.json'); on('topo.run', f)" },
    ['topo.run'],
  ],
  [
    'imports, in a cycle',
    {
      [MODULE]: "import { a } from './a.js'; import { b } from '../b'",
      [`${ROOT}/hooks/a.ts`]: "import './register'; x('tool.call', f)",
      [`${ROOT}/b/index.tsx`]: "on('classic.Stop', f)",
    },
    ['tool.call', 'classic.Stop'],
  ],
  ['an escape', { [MODULE]: String.raw`on('ui.render', f); on('tool\x2ecall', f)` }, ['ui.render', '*']],
  ['a module in which none is found', { [MODULE]: 'export const register = make()' }, ['*']],
  ['a module that is too large', { [MODULE]: ' '.repeat(6_000_000) }, ['*']],
])('reads the events past %s', ([, files, events]) => {
  expect(modsWith(files).mods.map(found => found.events)).toEqual([events]);
});

it.for([
  ['names a missing module', { [`${ROOT}/hooks/hooks.json`]: { modules: ['./none.ts', 7] } }],
  ['is ignored', { [`${ROOT}/hooks/hooks.json`]: '{ "modules": ["./register.ts"], }' }],
  ['is switched off', { '.claude/settings.json': { enabledPlugins: { 'mine@skills-dir': false } } }],
])('has no mod of a plugin that %s', ([, files]) => {
  expect(modsWith(files).mods).toEqual([]);
});

it('knows the events at which a mod can decide a call', () => {
  const deciding = ['tool.check', 'tool.*', '*', '!ui.render', 'classic.*', 'classic.PreToolUse'];
  const others = ['ui.render', 'tool.describe', 'classic.Stop', 'prompt.*'];
  expect([...deciding, ...others].filter(event => decidesToolCalls({ events: [event] }))).toEqual(deciding);
});
