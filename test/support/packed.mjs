// The command line as people get it: packed by npm, and installed somewhere else.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { command, placeWith, settings } from './cli.mjs';

const SKILL = '---\nhooks:\n  PreToolUse:\n    - matcher: bash\n      hooks: []\n---\n';

const npm = ({ root, env }, args) =>
  execFileSync('npm', args, {
    env: { ...env, npm_config_update_notifier: 'false' },
    encoding: 'utf8',
    stdio: 'pipe',
    cwd: root,
  });

/** Returns the path of the tarball. */
export function pack(place) {
  const { root } = place;
  // From a copy without scripts, since packing would build again under the other tests.
  for (const name of ['bin', 'dist', 'recipes', '.npmignore'])
    fs.cpSync(name, `${root}/copy/${name}`, { recursive: true });
  const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
  fs.writeFileSync(`${root}/copy/package.json`, JSON.stringify({ ...manifest, scripts: undefined }));
  return `${root}/${npm(place, ['pack', './copy']).trim()}`;
}

/** Returns the path of the installed program. */
export function installPacked(place) {
  const prefix = `${place.root}/my tools`;
  npm(place, ['install', '--global', '--offline', '--prefix', prefix, pack(place)]);
  return `${prefix}/bin/hookwright`;
}

/** Each grammar is a file of its own, which a copy of the command line could lack. */
function expectToReadScripts([program, ...args], env) {
  const { project } = placeWith({
    files: {
      '.claude/settings.json': settings('PreToolUse', [command('python3 a.py'), command('node a.js')]),
      'a.py': 'import json, sys\nprint(json.load(sys.stdin)["toolname"])\n',
      'a.js': 'console.log(JSON.parse(require("fs").readFileSync(0, "utf8")).toolname);\n',
    },
  });
  const { stdout } = spawnSync(program, [...args, 'check', '--json'], { env, cwd: project, encoding: 'utf8' });
  const misread = JSON.parse(stdout).findings.filter(({ rule }) => rule === 'unknown-payload-field');
  expect(misread.map(({ file }) => path.basename(file)).sort()).toEqual(['a.js', 'a.py']);
}

/** Installs the package, and tries its commands with `node` first on PATH. */
export function expectPackedToWorkOn(node) {
  const guard = settings('PreToolUse', command('node --version >&2; exit 2'));
  const place = placeWith({
    dir: 'my shop',
    files: { '.claude/settings.json': guard, '.claude/skills/s/SKILL.md': SKILL },
  });
  const program = installPacked(place);
  const env = { ...place.env, PATH: `${path.dirname(node)}:${place.env.PATH}` };
  const hookwright = (...args) => {
    const { stdout, stderr } = spawnSync(program, [...args, '--json'], { env, cwd: place.project, encoding: 'utf8' });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  };
  const version = execFileSync(node, ['--version'], { env, encoding: 'utf8' });

  expect(hookwright('run', 'PreToolUse')).toMatchObject({ blocked: true, handlers: [{ stderr: version }] });
  expect(hookwright('list').hooks).toMatchObject([{ event: 'PreToolUse', loaded: true }]);
  expect(hookwright('check').findings).toMatchObject([{ rule: 'matcher-case' }]);
  expect(hookwright('add', 'protect-files').files).toContain(`${place.project}/.claude/hooks/guardrails.cjs`);
  const { action, folder } = hookwright('setup-claude');
  expect(action).toBe('written');
  expectToReadScripts([program], env);
  expectToReadScripts([node, `${folder}/dist/cli.js`], env);
  hookwright('check', '--fix');
  expect(place.read('.claude/skills/s/SKILL.md')).toBe(SKILL.replace('bash', 'Bash'));
}
