// Builds what lets `hookwright check` start fast. src/cli/main.ts loads it.
import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { FOR_NODE } from './for-node.mjs';

/** Most checks need neither of these, so each is loaded, from here, when one of its exports is first used. */
const LAZY = { yaml: './cli/yaml.js', 'node:fs/promises': 'node:fs/promises' };

const lazyModules = {
  name: 'lazy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /./, namespace: 'lazy' }, ({ path: name }) => ({ path: name, external: true }));
    bundler.onResolve({ filter: /./ }, ({ path: name }) =>
      name in LAZY ? { path: name, namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path: name }) => {
      const getter = key => `get "${key}"() { return require("${LAZY[name]}")["${key}"]; }`;
      return {
        contents: `module.exports = { ${Object.keys(await import(name))
          .map(getter)
          .join()} };`,
      };
    });
  },
};

const SAVE_ON_EXIT = `
  const { checkScript } = require(process.argv[1]);
  process.on('exit', () => require('fs').writeFileSync('dist/cli/check.cache', checkScript.createCachedData()));`;

/** Common forms that the demo lacks. They are only checked, never run. */
const COMMANDS = [
  'jq -r .cwd | xargs ls >> "$HOME/log" 2>&1 || true',
  '[ -f a ] && { echo "$(date)"; exit 2; }',
  'node ./a.js',
];
const HANDLERS = [
  ...COMMANDS.map(command => ({ type: 'command', command })),
  { type: 'http', url: 'http://localhost/' },
];
const MORE_HOOKS = { PreToolUse: [{ matcher: 'mcp__a__.*', hooks: HANDLERS }] };

/** Checks a copy of the demo project once, and keeps what V8 compiled for that. */
function writeCodeCache() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'hookwright-'));
  try {
    fs.cpSync('demo/project', `${home}/project`, { recursive: true });
    fs.writeFileSync(`${home}/project/.claude/settings.local.json`, JSON.stringify({ hooks: MORE_HOOKS }));
    const env = { HOME: home, USERPROFILE: home, HOOKWRIGHT_MANAGED_DIR: home, PATH: process.env.PATH };
    const args = ['-e', SAVE_ON_EXIT, path.resolve('dist/cli.js'), 'check', '-C', `${home}/project`];
    const { stderr } = spawnSync(process.execPath, args, { env, encoding: 'utf8' });
    if (stderr) throw new Error(`The command line does not start. ${stderr}`);
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}

export async function buildQuickCheck() {
  const options = { entryPoints: ['src/cli/bundles/check.ts'], plugins: [lazyModules], minify: true, write: false };
  const [{ text }] = (await build({ ...FOR_NODE, ...options })).outputFiles;
  // As ASCII, V8 holds the source in half the memory.
  const ascii = text.replace(/[^ -~\s]|[^\S \n\t]/g, unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  fs.writeFileSync('dist/cli/check.js', `(function (require) {${ascii}})`);
  writeCodeCache();
}
