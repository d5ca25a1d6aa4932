// A throw-away VS Code profile and home folder, so that neither the demo nor a test touches the person's own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'git.enabled': false,
  'files.autoSave': 'off', // as on the desktop; code-server's default would write to fixtures
};

const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR', 'XDG_SESSION_TYPE', 'LANG'];

/** Windows has other names for the home and the temporary folder, and its programs need these to start. */
function windowsEnv(home, temporary) {
  const kept = ['PATH', 'PATHEXT', 'ComSpec', 'SystemRoot', 'SystemDrive', 'windir', 'ProgramFiles'];
  const [APPDATA, LOCALAPPDATA] = ['Roaming', 'Local'].map(name => path.join(home, 'AppData', name));
  for (const folder of [APPDATA, LOCALAPPDATA]) fs.mkdirSync(folder, { recursive: true });
  const own = { USERPROFILE: home, APPDATA, LOCALAPPDATA, TEMP: temporary, TMP: temporary };
  return { ...Object.fromEntries(kept.map(name => [name, process.env[name]])), ...own };
}

/** `env` is the whole environment to start VS Code with, and `args` point it at the profile. */
export function createProfile({ settings, machineSettings = {}, homeFiles = {} } = {}) {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hw-'))); // short, as it holds Unix sockets
  const [home, managed, data, extensions] = ['home', 'managed', 'data', 'ext'].map(name => path.join(dir, name));
  for (const folder of [home, managed]) fs.mkdirSync(folder);
  writeFiles(home, homeFiles);
  writeFiles(data, {
    'User/settings.json': { ...QUIET_SETTINGS, ...settings },
    'Machine/settings.json': machineSettings,
  });
  return {
    dir,
    home,
    managed,
    args: ['--user-data-dir', data, '--extensions-dir', extensions],
    env: {
      PATH: ['/usr/bin', '/bin', path.dirname(process.execPath)].join(path.delimiter),
      HOME: home,
      ...(process.platform === 'win32' && windowsEnv(home, dir)),
      TMPDIR: dir,
      HOOKWRIGHT_MANAGED_DIR: managed,
      VSCODE_CLI: '1', // or the extension host takes a login shell's PATH instead of this one
    },
    remove: () => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** What desktop VS Code needs of the person's environment to show a window. */
export const displayEnv = () => ({
  ...Object.fromEntries(DISPLAY_VARIABLES.map(name => [name, process.env[name]])),
  XAUTHORITY: process.env.XAUTHORITY ?? path.join(os.homedir(), '.Xauthority'),
});

/** Writes `{ name: content }` under `base`, as JSON when the content is not a string. */
export function writeFiles(base, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(base, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
}
