import { applyChanges } from '../../src/core/configuration/edit/apply-changes';
import { syntaxOf } from '../../src/core/configuration/hook';
import { readHookFile } from '../../src/core/configuration/hook-file';
import { overviewOf } from '../../src/core/editing/sidebar/overview';
import { planEdit } from '../../src/core/editing/sidebar/plan-edit';
import { settingsSources, switchedOffSources } from '../../src/node/files/locations';
import { PROJECT } from './hook-files';

const machine = { configDir: '/home/dev/.claude', managedDir: '/no/managed' };
export const inClaude = name => `${PROJECT}/.claude/${name}`;
export const [SETTINGS, LOCAL, SKILL, OFF] = [
  'settings.json',
  'settings.local.json',
  'skills/s/SKILL.md',
  'hookwright/off.json',
].map(inClaude);
export const USER = '/home/dev/.claude/settings.json';

/** A project in memory, used as a person uses the list: a hook is named by its command. */
export function sidebarOf(texts) {
  const markdown = path => ({
    path,
    scope: path.includes('/agents/') ? 'agent' : 'skill',
    format: 'frontmatter',
    name: path.split('/').at(-2),
  });
  const files = () =>
    [
      ...settingsSources(machine, PROJECT),
      ...Object.keys(texts)
        .filter(path => path.endsWith('.md'))
        .map(markdown),
      ...switchedOffSources(machine, PROJECT),
    ].map(source => readHookFile(source, { text: texts[source.path] ?? '' }));
  const overview = () => overviewOf(files(), [], { project: PROJECT, home: '/home/dev' });
  const rows = () => overview().rows;
  const row = name => rows().find(({ handler }) => handler.command === name);
  function edit(intent) {
    for (const { path, changes } of planEdit(files(), intent, overview().versions))
      texts[path] = applyChanges(texts[path] ?? '', syntaxOf(path), changes);
  }
  const flip = ({ id, off }) => edit({ kind: off ? 'switchOn' : 'switchOff', id });
  return { texts, files, rows, row, edit, flip, toggle: (...names) => names.forEach(name => flip(row(name))) };
}
