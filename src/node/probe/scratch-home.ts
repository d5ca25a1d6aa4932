// A throw-away home for a probed hook that may keep state there. Any other hook keeps the real one, since version
// managers and package caches depend on it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Reading } from '../../core/checking/code/reading';
import type { Hook } from '../../core/configuration/hook';
import { below } from '../../core/paths';
import { usesProject } from '../../core/running/cases/project-use';
import type { HandlerReport } from '../../core/running/dry-run/report';
import { copyTree } from '../cases/copy-tree';
import { makeScratchHome, SCRATCH_HOME } from '../cases/scratch-project';
import { savedReadings } from '../check/disk-facts';
import { statsOf } from '../files/paths';
import type { Machine } from '../machine';

const NAMES_HOME = /\bHOME\b|~\/|\b(homedir|expanduser|USERPROFILE|CLAUDE_CONFIG_DIR|Path\.home)\b/;
const USER_SCRIPTS = '.claude/hooks';

const filesOf = ({ units, unread }: Reading) => [
  ...units.flatMap(({ whole }) => whole.file.path ?? []),
  ...unread.map(({ script }) => script),
];

/** To start a script that lies in the home folder is not yet to use that folder. */
function mayWriteInHome(reading: Reading, scripts: string[]): boolean {
  const words = reading.live.split(/\s+/).filter(word => !scripts.some(script => word.includes(script)));
  return usesProject(reading) && NAMES_HOME.test(words.join(' '));
}

/** Where the hooks need a throw-away home, makes one with their code, and gives the variables that lead to it. */
export function homeApartFor(
  hooks: Hook[],
  project: string,
  scratch: string,
  machine: Machine,
): Record<string, string | undefined> {
  const readings = savedReadings(hooks, project, machine);
  const files = readings.flatMap(filesOf).filter(file => statsOf(file)?.isFile());
  const scripts = files.flatMap(file => below(machine.home, file) ?? []);
  if (!readings.some(reading => mayWriteInHome(reading, scripts))) return {};

  const env = makeScratchHome(scratch);
  // A script's neighbours may be its data.
  for (const path of new Set(scripts.map(script => (script.startsWith(`${USER_SCRIPTS}/`) ? USER_SCRIPTS : script))))
    copyTree(join(machine.home, path), join(scratch, SCRATCH_HOME, path), () => false);
  // Without its cache, uv would download a script's packages in each run.
  return { ...env, XDG_CACHE_HOME: machine.env.XDG_CACHE_HOME ?? join(machine.home, '.cache') };
}

/** The paths that a hook complains of, which the home folder has and its stand-in lacks. */
export function lackingInHome(copy: string, home: string, { stdout, stderr }: HandlerReport): string[] {
  const [, ...afterHome] = `${stderr}\n${stdout}`.split(copy);
  return afterHome
    .flatMap(text => /^[\p{L}\p{M}\p{N}_.@/\\-]+/u.exec(text)?.[0] ?? [])
    .filter(path => existsSync(join(home, path)) && !existsSync(join(copy, path)))
    .map(path => `~${path}`);
}
