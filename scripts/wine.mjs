// Wine, which runs the Windows builds of Node and bash for the tests.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { cacheFolder } from './programs.mjs';

/** The whole environment for Wine. The overrides keep it from offering to download .NET and a browser. */
export const wineEnv = (prefix, home) => ({
  PATH: '/usr/bin:/bin',
  HOME: home,
  USER: 'me',
  LANG: 'C.UTF-8',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
});

/**
 * The program and arguments that start Wine without address randomisation. With it, Debian's Wine now and then finds
 * its heap on a page that Windows fixes, and about one process in 4,000 fails to start.
 */
export const wine = (...args) => ['setarch', ['--addr-no-randomize', 'wine', ...args]];

/** A Wine prefix in the cache, to make throw-away ones from. A new one takes 15 s and 700 MB. */
export function findWineTemplate() {
  if (!which.sync('wine', { nothrow: true })) throw new Error('wine is not on PATH. Install wine and wine64.');
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'wine-home-'));
  const run = (prefix, [program, args]) =>
    execFileSync(program, args, { env: wineEnv(prefix, home), encoding: 'utf8', stdio: 'pipe' });
  try {
    const template = path.join(cacheFolder(), run(home, wine('--version')).split(/\s/)[0]);
    if (fs.existsSync(template)) return template;
    console.error(`Making a Wine prefix in ${template}`);
    fs.mkdirSync(cacheFolder(), { recursive: true });
    const unfinished = fs.mkdtempSync(`${template}-`);
    run(unfinished, wine('wineboot', '-i'));
    run(unfinished, wine('winecfg', '-v', 'win10'));
    run(unfinished, ['wineserver', ['-w']]);
    fs.renameSync(unfinished, template);
    return template;
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
}
