// Opens VS Code with the packaged extension on a scratch copy of the demo.
import { sync as spawnSync } from 'cross-spawn';
import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { remoteUri, startCodeServer } from './code-server.mjs';
import { addSession, copyDemo } from './demo.mjs';
import { createProfile, displayEnv } from './profile.mjs';

const vsix = path.resolve(process.env.HOOKWRIGHT_VSIX ?? 'hookwright.vsix');
const profile = createProfile();
const demo = copyDemo(profile.dir);
addSession(demo);
const settingsFile = path.join(demo.project, '.claude/settings.json');
// npm puts this project's own tools on PATH, where they would hide that the demo has no prettier or tsc.
const ownPath = process.env.PATH.split(path.delimiter).filter(folder => !/node_modules[\\/]\.bin$/.test(folder));
const env = { ...demo.env, PATH: ownPath.join(path.delimiter) };

function openDesktop(code) {
  const options = { env: { ...profile.env, ...displayEnv(), ...env }, stdio: 'inherit' };
  const run = (...args) => {
    // On Windows this is code.cmd, which Node does not start by itself.
    const { status, error } = spawnSync(code, [...profile.args, ...args], options);
    if (status !== 0) throw error ?? new Error(`${code} ${args.join(' ')} exited with ${status}.`);
  };
  run('--install-extension', vsix);
  // A throw-away home has no keychain to keep secrets in.
  run('--new-window', '--disable-workspace-trust', '--use-inmemory-secretstorage', demo.project, settingsFile);
  console.log(`VS Code is opening the demo. Its copy and its profile are in ${profile.dir}, yours to delete.`);
}

async function openInBrowser() {
  if (process.platform === 'win32')
    throw new Error('There is no `code` command on PATH. Install VS Code with "Add to PATH", and open a new terminal.');
  console.log('There is no `code` command on PATH, so the demo uses code-server: VS Code in a browser.');
  const { url, exited } = await startCodeServer(profile, { vsix, env });
  url.searchParams.set('folder', demo.project);
  url.searchParams.set('payload', JSON.stringify([['openFile', remoteUri(url, settingsFile)]]));
  console.log(`\nOpen ${url.href}\n\nCtrl+C ends the demo and deletes its copy.`);
  await exited;
  throw new Error('code-server ended unexpectedly. Set CODE_SERVER_LOG=1 to see its log.');
}

try {
  if (!fs.existsSync(vsix)) throw new Error(`${vsix} is missing. \`npm start\` builds it and then opens the demo.`);
  const code = which.sync('code', { nothrow: true });
  if (code) openDesktop(code);
  else await openInBrowser();
} catch (error) {
  profile.remove();
  console.error(error.message);
  process.exitCode = 1;
}
