// Serves VS Code on loopback.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { findCodeServer } from './programs.mjs';

const FLAGS = [
  '--auth=none',
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-proxy',
  '--ignore-last-opened',
];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Starts code-server on a profile from createProfile, which it takes over: the server is ended and the profile removed
 * by `stop`, by a failure to start, or when this process ends.
 */
export async function startCodeServer(profile, { vsix, workspaceTrust = false, env: extraEnv } = {}) {
  let server;
  const interrupt = () => process.exit(130);
  const cleanUp = () => {
    process.off('exit', cleanUp);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (server) killGroup(server);
    server = undefined;
    profile.remove();
  };
  // The server has a process group of its own, so it would outlive us.
  process.on('exit', cleanUp);
  for (const signal of SIGNALS) process.on(signal, interrupt);

  try {
    const { node, entry } = findCodeServer();
    const args = [entry, ...profile.args];
    const env = { ...profile.env, EXTENSIONS_GALLERY: '{}', ...extraEnv };
    if (vsix) await promisify(execFile)(node, [...args, '--install-extension', path.resolve(vsix)], { env });
    args.push(...FLAGS, ...(workspaceTrust ? [] : ['--disable-workspace-trust']));
    server = spawn(node, args, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const url = new URL(await listening(server));
    const exited = once(server, 'exit');
    const stop = async () => {
      cleanUp();
      await exited;
    };
    return { url, exited, stop };
  } catch (error) {
    cleanUp();
    throw error;
  }
}

/** How the workbench served at `url` names a file on this machine. */
export const remoteUri = (url, file) => `vscode-remote://${url.host}${pathToFileURL(file).pathname}`;

function killGroup({ pid }) {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

function listening(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    const fail = why => reject(new Error(`code-server ${why}\n${log}`));
    setTimeout(fail, 60_000, 'did not start').unref();
    server.on('error', reject).on('exit', code => fail(`exited with ${code}`));
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', chunk => {
        if (process.env.CODE_SERVER_LOG) process.stderr.write(chunk);
        const match = (log += chunk).match(/HTTP server listening on (http:\S+)\s/);
        if (match) resolve(match[1]);
      });
    }
  });
}
