import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { command, placeWith, settings } from '../support/cli.mjs';

it('runs when it is installed elsewhere from npm pack', () => {
  const skill = '---\nhooks:\n  PreToolUse:\n    - matcher: bash\n      hooks: []\n---\n';
  const place = placeWith({
    dir: 'my shop',
    files: { '.claude/settings.json': settings('PreToolUse', command('exit 2')), '.claude/skills/s/SKILL.md': skill },
  });
  const options = { env: { ...place.env, npm_config_update_notifier: 'false' }, encoding: 'utf8', stdio: 'pipe' };
  const prefix = `${place.root}/my tools`;
  // From a copy, since packing would build again under the other tests.
  for (const name of ['dist', 'package.json', '.npmignore'])
    fs.cpSync(name, `${place.root}/copy/${name}`, { recursive: true });
  execFileSync('npm', ['pkg', 'delete', 'scripts'], { ...options, cwd: `${place.root}/copy` });
  const tarball = execFileSync('npm', ['pack', './copy'], { ...options, cwd: place.root }).trim();
  execFileSync('npm', ['install', '--global', '--offline', '--prefix', prefix, `${place.root}/${tarball}`], options);
  const hookwright = (...args) =>
    JSON.parse(
      execFileSync('sh', ['-c', '"$@" || true', 'sh', `${prefix}/bin/hookwright`, ...args, '--json'], {
        ...options,
        cwd: place.project,
      }),
    );

  expect(hookwright('run', 'PreToolUse').blocked).toBe(true);
  expect(hookwright('check').findings).toMatchObject([{ rule: 'matcher-case' }]);
}, 60_000);
