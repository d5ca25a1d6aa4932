// Finds the programs that the demo and the tests run, and installs the pinned ones in a cache outside the repository.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import which from 'which';

const CODE_SERVER_VERSION = '4.114.0';
const CLAUDE_CODE_VERSION = '2.1.358';
/** Most people run an older one. The first has no mods, and the second has. */
export const OLDER_CLAUDE_CODE_VERSIONS = ['2.1.240', '2.1.341'];
const POWERSHELL_VERSION = '7.6.6';
const WINDOWS_NODE_VERSION = '20.20.0';
const WINDOWS_BASH_VERSION = '5.2.037.2';
/** People run the command line, and their hooks, on a Node that did not build it. */
export const OTHER_NODE_VERSIONS = ['20.19.6', '22.22.3', '24.16.0'];

export function cacheFolder() {
  const { HOOKWRIGHT_CACHE, XDG_CACHE_HOME } = process.env;
  return path.resolve(HOOKWRIGHT_CACHE || path.join(XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'hookwright'));
}

/** The Node and the script that start code-server. Its own bin/code-server splits arguments at spaces. */
export function findCodeServer() {
  const otherwise = ', or set CODE_SERVER_PREFIX to a conda-forge install of it';
  const prefix = path.resolve(
    process.env.CODE_SERVER_PREFIX || fromCondaForge('code-server', CODE_SERVER_VERSION, { otherwise }),
  );
  const entry = path.join(prefix, 'share/code-server/out/node/entry.js');
  if (!fs.existsSync(entry)) {
    throw new Error(`There is no code-server in ${prefix}. Set CODE_SERVER_PREFIX to a conda-forge install of it.`);
  }
  return { node: path.join(prefix, 'bin/node'), entry };
}

/** The path of one of `OTHER_NODE_VERSIONS`. */
export function findNode(version) {
  return path.join(fromCondaForge('nodejs', version), 'bin/node');
}

export const findPowerShell = () => path.join(fromCondaForge('powershell', POWERSHELL_VERSION), 'bin/pwsh');

/** Windows builds, for Wine: node.exe, and the folder of the bash that Git for Windows is built on. */
export function findWindowsPrograms() {
  const platform = 'win-64';
  return {
    node: path.join(fromCondaForge('nodejs', WINDOWS_NODE_VERSION, { platform }), 'node.exe'),
    bashFolder: path.join(fromCondaForge('m2-bash', WINDOWS_BASH_VERSION, { platform }), 'Library/usr/bin'),
  };
}

/** The folder in the cache that holds a package of conda-forge, for this system unless `platform` names another. */
function fromCondaForge(name, version, { otherwise = '', platform } = {}) {
  const prefix = path.join(cacheFolder(), [name, version, platform ?? []].flat().join('-'));
  // micromamba writes this record last, so an interrupted install has none.
  if (globSync(`conda-meta/${name}-*.json`, { cwd: prefix }).length > 0) return prefix;
  if (!which.sync('micromamba', { nothrow: true }))
    throw new Error(`${name} is not installed. Install micromamba, which will fetch it on the next run${otherwise}.`);
  const target = platform ? ['--platform', platform] : [];
  install(prefix, 'micromamba', ['create', '-y', '-p', prefix, ...target, '-c', 'conda-forge', `${name}=${version}`]);
  return prefix;
}

/** The path of the pinned Claude Code. Never the `claude` on PATH, whose version is anyone's guess. */
export const findClaudeCode = () => process.env.CLAUDE_CODE_BIN || findClaudeCodeAt(CLAUDE_CODE_VERSION);

export function findClaudeCodeAt(version) {
  const prefix = path.join(cacheFolder(), `claude-code-${version}`);
  if (!fs.existsSync(path.join(prefix, 'package-lock.json'))) {
    const wanted = `@anthropic-ai/claude-code@${version}`;
    install(prefix, 'npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', wanted]);
  }
  const [binary] = globSync('node_modules/@anthropic-ai/claude-code-*/claude', { cwd: prefix, absolute: true });
  if (!binary) throw new Error(`${prefix} has no Claude Code for this system. Delete it, or set CLAUDE_CODE_BIN.`);
  return binary;
}

export function findChromium() {
  const found = process.env.CHROMIUM || which.sync('chromium', { nothrow: true });
  if (!found) throw new Error('chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return found;
}

function install(prefix, installer, args) {
  console.error(`Installing ${args.at(-1)} in ${prefix}`);
  fs.rmSync(prefix, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(prefix), { recursive: true });
  const { status, error } = spawnSync(installer, args, { stdio: ['ignore', process.stderr.fd, 'inherit'] });
  if (status !== 0) throw new Error(`${installer} could not install ${args.at(-1)}.`, { cause: error });
}
