// A throw-away Windows computer under Wine, with Node, Git's bash and the packed command line.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeFiles } from '../../../scripts/profile.mjs';
import { findWindowsPrograms } from '../../../scripts/programs.mjs';
import { findWineTemplate, wine, wineEnv } from '../../../scripts/wine.mjs';
import { installPacked } from '../packed.mjs';

export const HOME = 'C:\\users\\me';
export const GIT = 'C:\\Program Files\\Git';
const PACKAGE = 'C:\\my tools\\lib\\node_modules\\hookwright';

/** Its own registry and drive C:, with the template's system folder. */
function makePrefix(prefix) {
  const template = findWineTemplate();
  for (const folder of ['dosdevices', 'drive_c/tmp', 'drive_c/users/me/Temp'])
    fs.mkdirSync(path.join(prefix, folder), { recursive: true });
  for (const name of ['.update-timestamp', 'system.reg', 'user.reg', 'userdef.reg'])
    fs.copyFileSync(path.join(template, name), path.join(prefix, name));
  fs.symlinkSync(path.join(template, 'drive_c/windows'), path.join(prefix, 'drive_c/windows'));
  fs.symlinkSync('../drive_c', path.join(prefix, 'dosdevices/c:'));
  fs.symlinkSync('/', path.join(prefix, 'dosdevices/z:'));
}

/** Call `stop` when done. All paths that it takes are Windows paths on drive C:. */
export function startComputer() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'windows-')));
  const prefix = path.join(root, 'prefix');
  const onLinux = file => path.join(prefix, 'drive_c', file.slice(2).replaceAll('\\', '/'));
  const env = { ...wineEnv(prefix, root), WINEPATH: 'C:\\nodejs', HOOKWRIGHT_MANAGED_DIR: 'C:\\managed' };
  const programs = findWindowsPrograms();

  makePrefix(prefix);
  fs.cpSync(programs.node, onLinux('C:\\nodejs\\node.exe'));
  fs.cpSync(programs.bashFolder, onLinux(`${GIT}\\bin`), { recursive: true });
  installPacked({ root: onLinux('C:'), env: { PATH: process.env.PATH, HOME: root } });
  // With its server and services kept up, Wine starts a program in a fraction of the time.
  spawnSync('wineserver', ['--persistent=120'], { env, stdio: 'ignore' });
  spawnSync(...wine('cmd', '/c', 'exit'), { env, stdio: 'ignore' });

  /** Windows Node cannot use a Unix pipe as a standard stream, so all three are files. */
  async function node(args, { cwd = 'C:\\', stdin = '', env: more } = {}) {
    const folder = fs.mkdtempSync(path.join(root, 'streams-'));
    const files = ['stdin', 'stdout', 'stderr'].map(name => path.join(folder, name));
    fs.writeFileSync(files[0], stdin);
    const stdio = files.map((file, index) => fs.openSync(file, index === 0 ? 'r' : 'a'));
    const child = spawn(...wine('C:\\nodejs\\node.exe', ...args), {
      cwd: onLinux(cwd),
      env: { ...env, ...more },
      stdio,
    });
    for (const descriptor of stdio) fs.closeSync(descriptor);
    const [code] = await once(child, 'exit');
    const [, stdout, stderr] = files.map(file => fs.readFileSync(file, 'utf8'));
    return { code, stdout, stderr };
  }

  return {
    onLinux,
    node,
    write: (folder, files) => writeFiles(onLinux(folder), files),
    read: file => fs.readFileSync(onLinux(file), 'utf8'),
    /** What the command prints with --json. */
    async hookwright(args, options) {
      const { stdout, stderr } = await node([`${PACKAGE}\\dist\\cli.js`, ...args, '--json'], options);
      if (stderr) throw new Error(stderr);
      return JSON.parse(stdout);
    },
    stop() {
      // This ends the processes of this prefix alone.
      for (const flag of ['--kill', '--wait']) spawnSync('wineserver', [flag], { env });
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
