// Holds `test --as-installed` against real installs of one plugin, whose hooks each look for a file.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { modelEnv, play } from '../support/claude-code.mjs';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const KEPT = ['own.sh', '.hidden', 'inner-link', 'loop/own.sh', 'sibling-link', 'lib-link/a.sh', 'kept/node_modules/a'];
const LOST = ['../lib/a.sh', '../guard/own.sh', 'outer-link', 'absolute-link', 'dist/built.js', 'node_modules/a'];
const ALL = [...KEPT, ...LOST];
const HOOKS = 'plugins/guard/hooks/hooks.json';
const URL = 'https://example.invalid/shop.git';

const lookingFor = (path, index) =>
  command(`test -f "$CLAUDE_PLUGIN_ROOT/${path}" && touch "$HOME/found-${index}"; true`);

function marketplace() {
  const texts = ['own.sh', '.hidden', 'kept/node_modules/a', 'node_modules/a', 'dist/built.js', '../lib/a.sh'];
  const plugins = [{ name: 'guard', source: './plugins/guard' }];
  const cases = [{ name: 'looks', event: 'UserPromptSubmit', sources: [HOOKS], expect: {} }];
  const place = placeWith({
    dir: 'my shop',
    home: { 'outside.sh': '' },
    files: {
      ...Object.fromEntries(texts.map(path => [`plugins/guard/${path}`, ''])),
      [HOOKS]: settings('UserPromptSubmit', ALL.map(lookingFor)),
      'plugins/guard/.claude-plugin/plugin.json': { name: 'guard', version: '1.0.0' },
      '.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Shop' }, plugins },
      '.claude/hookwright/cases/a.json': { version: 1, cases },
      '.gitignore': 'dist\n',
    },
  });
  const root = `${place.project}/plugins/guard`;
  const links = {
    'inner-link': 'own.sh',
    loop: '.',
    'sibling-link': '../lib/a.sh',
    'lib-link': '../lib',
    'outer-link': '../../../home/outside.sh',
    'absolute-link': `${root}/own.sh`,
  };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, `${root}/${name}`);

  const start = (program, args) => execFileSync(program, args, { cwd: place.project, env: modelEnv(place, 1) });
  start('git', ['init', '-q']);
  start('git', ['add', '.', ':!plugins/guard/node_modules']);
  start('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start']);
  // Claude Code clones the address, and git reads this checkout in its place.
  start('git', ['config', '--global', `url.file://${place.project}.insteadOf`, URL]);

  async function foundBy(run) {
    const marks = ALL.map((_, index) => `${place.home}/found-${index}`);
    for (const mark of marks) fs.rmSync(mark, { force: true });
    await run();
    return ALL.filter((_, index) => fs.existsSync(marks[index]));
  }
  function foundOnceInstalled(source) {
    start(process.env.CLAUDE_CODE_BIN, ['plugin', 'marketplace', 'add', source]);
    start(process.env.CLAUDE_CODE_BIN, ['plugin', 'install', 'guard@shop']);
    return foundBy(() => play(place));
  }
  return { foundByTest: (...args) => foundBy(() => hookwright(place, ['test', ...args])), foundOnceInstalled };
}

it('gives a plugin the files that an install from its repository does', async () => {
  const { foundByTest, foundOnceInstalled } = marketplace();
  expect(await foundByTest('--as-installed')).toEqual(KEPT);
  expect(await foundOnceInstalled(URL)).toEqual(KEPT);
});

it('runs a plugin of a local marketplace in its checkout, as a plain test does', async () => {
  const { foundByTest, foundOnceInstalled } = marketplace();
  expect(await foundByTest()).toEqual(ALL);
  expect(await foundOnceInstalled('./')).toEqual(ALL);
});
