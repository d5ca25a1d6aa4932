import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { installedAs } from '../../../src/core/recipes/install';
import { projectFacts } from '../../../src/node/files/project-facts';
import { hookwright, placeWith } from '../../support/cli.mjs';
import { ALL_RECIPES, defaultsOf, installGate, installRecipe, shop } from '../../support/recipes';
import { checkPlace } from '../../support/rules';

it('has no findings and passes its cases with every recipe in one project', async () => {
  const place = shop();
  for (const { id } of ALL_RECIPES) installRecipe(place, id);
  installGate(place, [{ command: 'npm test', reason: 'The tests fail.' }]);
  installGate(place, [{ file: 'dist', reason: 'Build it.' }], { claim: 'Ça marche', mostBlocks: 3 });
  const { files, findings } = checkPlace(place);
  expect(findings).toEqual([]);

  const { json, code } = await hookwright(place, ['test', '--json']);
  expect(json.cases.filter(({ passed }) => !passed)).toEqual([]);
  expect([code, new Set(json.cases.map(({ file }) => file)).size]).toEqual([0, ALL_RECIPES.length + 2]);

  const hooks = files.flatMap(file => file.sites.map(site => site.hook));
  const found = ALL_RECIPES.map(recipe =>
    installedAs(recipe.blueprint(defaultsOf(recipe, place)), hooks, projectFacts(place.project)),
  );
  expect(new Set(found.filter(Boolean)).size).toBe(ALL_RECIPES.length);
}, 90_000);

it('never overwrites a file', () => {
  const place = shop({ '.claude/hooks/format.mjs': 'mine' });
  expect(Object.keys(installRecipe(place, 'format').files)).toEqual([
    '.claude/hooks/format-2.mjs',
    '.claude/hookwright/cases/format-2.json',
  ]);
  expect(place.read('.claude/hooks/format.mjs')).toBe('mine');
});

it.for([
  ['type-check', { 'package.json': { devDependencies: { 'vue-tsc': '*' } } }, 'vue-tsc --noEmit'],
  ['type-check', { 'tsconfig.json': { references: [] } }, 'tsc --build'],
  ['format', { 'go.mod': '' }, 'gofmt -w'],
  ['background-tests', { 'package.json': { scripts: { test: 'x' } }, 'pnpm-lock.yaml': '' }, 'pnpm test'],
  ['background-tests', { 'Cargo.toml': '' }, 'cargo test'],
])('reads the default of %s from the project', ([id, files, command]) => {
  expect(
    defaultsOf(
      ALL_RECIPES.find(recipe => recipe.id === id),
      placeWith({ files }),
    ).command,
  ).toBe(command);
});

/** The guards only read their input, so nothing here is performed. */
function blockedAmong(id, inputs, asInput) {
  const place = shop();
  const { script } = installRecipe(place, id);
  const env = { ...place.env, CLAUDE_PROJECT_DIR: place.project };
  return inputs.filter(text => {
    const input = JSON.stringify({ cwd: place.project, tool_input: asInput(text.replace('{{HOME}}', place.home)) });
    const { status, stderr } = spawnSync(process.execPath, [script], { input, env, encoding: 'utf8' });
    expect(status === 0 || (status === 2 && !stderr.includes('    at '))).toBe(true);
    return status === 2;
  });
}

describe('the guards', () => {
  it('block destructive commands in their many spellings, and nothing else', () => {
    const blocked = [
      ...[
        'rm -fr /*',
        'sudo  rm -r -f ~/',
        'rm --recursive --force "$HOME"',
        'rm ~ -Rf',
        '/bin/rm -rf ${HOME}/*',
        'rm -rf {{HOME}}',
      ],
      ...[
        'ls; rm -rf /',
        'cd && rm -rf *',
        'bash -lc "rm -rf ~"',
        'echo "$(rm -rf ~)"',
        'A=1 env B=2 \\rm -rf /',
        'sudo -u root rm -rf /',
      ],
      ...[
        'git push -f',
        'git -C app push -uf origin main',
        'true&&git  push  --force',
        'git push origin +main',
        'if a; then git push -f; fi',
      ],
      ...[
        'git push --force-with-lease --force',
        "sqlite3 db 'drop   table a'",
        'psql <<EOF\nDROP DATABASE a;\nEOF',
        'DROP TABLE users;',
      ],
      ...[
        'dd of=/dev/nvme0n1 if=a',
        'cat a >/dev/sda',
        '> /dev/sda',
        'mkfs.ext4 /dev/sdb1',
        'echo a | sudo tee /dev/disk2',
        'bash <<EOF\nrm -rf /\nEOF',
      ],
    ];
    const allowed = [
      ...[
        'rm -rf ./dist',
        'rm -rf ~/old',
        'rm -rf /tmp/a',
        'rm -rf *',
        'rm -rf "$DIR"',
        'rm ~/a',
        'echo rm -rf /',
        'ls / # rm -rf /',
        '',
      ],
      ...[
        'git push --force-with-lease origin main',
        'git push --follow-tags',
        'git push && rm -f a',
        'git commit -m "git push --force"',
      ],
      ...[
        'git commit -m "Drop table prefix"',
        'cat > a.sql <<EOF\nDROP TABLE a;\nEOF',
        'dd if=/dev/sda of=a.img',
        'ls > /dev/null 2>&1',
      ],
      'git commit -m "$(cat <<\'EOF\'\nNever git push -f\nEOF\n)"',
    ];
    expect(blockedAmong('block-destructive', [...blocked, ...allowed], command => ({ command }))).toEqual(blocked);
  });

  it('protect whole path segments', () => {
    const blocked = ['.env', 'api/.env.local', '.git/config', 'src/../.ENV', 'yarn.lock', 'web/package-lock.json'];
    const allowed = [
      'src/app.environment.ts',
      '.env.example',
      '.github/ci.yml',
      '.gitignore',
      'src/lock.ts',
      'my.env.ts',
    ];
    expect(blockedAmong('protect-files', [...blocked, ...allowed], file_path => ({ file_path }))).toEqual(blocked);
  });

  it.for(['block-destructive', 'protect-files'])(
    '%s fails closed, and its cases fail, when its script is missing',
    async id => {
      const place = shop();
      fs.rmSync(installRecipe(place, id).script);
      const stdin = JSON.stringify({ tool_name: id === 'protect-files' ? 'Edit' : 'Bash' });
      expect((await hookwright(place, ['run', 'PreToolUse', '--input', '-', '--json'], { stdin })).json).toMatchObject({
        blocked: true,
        verdict: { kind: 'crashed' },
      });
      expect((await hookwright(place, ['test', '--json'])).json.cases.filter(({ passed }) => passed)).toEqual([]);
    },
  );
});
