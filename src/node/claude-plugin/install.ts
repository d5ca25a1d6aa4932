// Works out the writes that put the plugin in the user's Claude folder, update it or take it out.
import { createHash } from 'node:crypto';
import { readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { asJson, pluginTexts } from '../../core/claude-plugin/files';
import { configure, silencedBy } from '../../core/config/configuration';
import { EditRefused } from '../../core/config/edit/change';
import { isObject, own, type JsonObject } from '../../core/spec/shape';
import type { Bounds } from '../files/bounds';
import { entriesOf, statsOf } from '../files/entries';
import { isLink } from '../files/paths';
import { ProjectReader } from '../files/project-reader';
import { decodeText, readRecord } from '../files/read-content';
import { walk } from '../files/walk';
import type { FileState, Write } from '../files/write';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { cacheFolder, pluginFolder, receiptIn } from './places';

const SHELL_LAUNCHER = 'bin/hookwright';
const COPIED = [
  'dist/cli.js',
  'dist/edit-hook.js',
  'dist/THIRD-PARTY-LICENSES.txt',
  SHELL_LAUNCHER,
  'bin/hookwright.cmd',
];

export interface PluginPlan {
  folder: string;
  /** Empty when there is nothing to do. */
  writes: Write[];
  bounds: Bounds;
}

/** Line endings do not count, since git may change them in a Claude folder that it keeps. */
const digest = (bytes: Buffer) => createHash('sha256').update(decodeText(bytes).replaceAll('\r\n', '\n')).digest('hex');

function stateOf(path: string): FileState | undefined {
  const stats = statsOf(path);
  try {
    return stats && { bytes: readFileSync(path), mode: stats.mode & 0o777 };
  } catch (error) {
    throw new EditRefused(`${path} cannot be read (${(error as NodeJS.ErrnoException).code}), so nothing was changed.`);
  }
}

/** The digest of each file as set-up left it. Undefined where it never wrote. */
function writtenIn(folder: string): JsonObject | undefined {
  const { files } = readRecord(receiptIn(folder));
  return isObject(files) ? files : undefined;
}

export const isSetUp = (machine: Machine): boolean => writtenIn(pluginFolder(machine)) !== undefined;

function wantedFiles(packageRoot: string): Map<string, Buffer> {
  const copied = [...COPIED, ...walk(packageRoot, ['recipes/**/*.mjs'], {})];
  return new Map([
    ...copied.map(name => [name, readFileSync(join(packageRoot, name))] as const),
    ...Object.entries(pluginTexts(version)).map(([name, text]) => [name, Buffer.from(text)] as const),
  ]);
}

function writeIfOther(path: string, bytes: Buffer, mode?: number): Write[] {
  const before = stateOf(path);
  const lacksRunBit = !!mode && process.platform !== 'win32' && !((before?.mode ?? 0) & 0o100);
  return before?.bytes.equals(bytes) && !lacksRunBit ? [] : [{ path, before, after: { bytes, mode } }];
}

/** Deletes those of the files that are as set-up left them. */
const removals = (folder: string, written: [string, unknown][]): Write[] =>
  written.flatMap(([name, known]) => {
    const path = join(folder, name);
    const before = stateOf(path);
    return before && digest(before.bytes) === known ? { path, before } : [];
  });

/** `packageRoot` is the folder of the extension or of the command line's package. Throws EditRefused. */
export function planSetUp(machine: Machine, packageRoot: string): PluginPlan {
  if (!onPath('node', machine.env))
    throw new EditRefused(
      'The plugin runs on Node, and "node" is not on PATH, so nothing was written. Install Node 20 or later.',
    );
  const folder = pluginFolder(machine);
  const wanted = wantedFiles(packageRoot);
  const digests = Object.fromEntries([...wanted].map(([name, bytes]) => [name, digest(bytes)]));
  const written = writtenIn(folder);

  const isForeign = (name: string) => {
    const found = stateOf(join(folder, name));
    return found && ![own(digests, name), own(written ?? {}, name)].includes(digest(found.bytes));
  };
  // With no receipt, any file at all means that the folder is somebody else's.
  const foreign = [...wanted.keys(), ...(written ? [] : walk(folder, ['**'], {}))].find(isForeign);
  if (foreign) {
    const cause = own(written ?? {}, foreign) ? 'has been edited since it was set up' : 'was not written by Hookwright';
    throw new EditRefused(`${join(folder, foreign)} ${cause}, so nothing was written. Move it away, and try again.`);
  }

  const outdated = Object.entries(written ?? {}).filter(([name]) => !wanted.has(name));
  const writes = [
    ...[...wanted].flatMap(([name, bytes]) =>
      writeIfOther(join(folder, name), bytes, name === SHELL_LAUNCHER ? 0o755 : undefined),
    ),
    ...removals(folder, outdated),
    ...writeIfOther(receiptIn(folder), Buffer.from(asJson({ version: 1, files: digests }))),
  ];
  return { folder, writes, bounds: { project: folder } };
}

export function planRemoval(machine: Machine): PluginPlan {
  const folder = pluginFolder(machine);
  const written = writtenIn(folder);
  const receipt = receiptIn(folder);
  const writes = written
    ? [...removals(folder, Object.entries(written).reverse()), { path: receipt, before: stateOf(receipt) }]
    : [];
  return { folder, writes, bounds: { project: folder } };
}

function removeEmptyFolders(folder: string): void {
  for (const entry of entriesOf(folder) ?? []) if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  try {
    if (!isLink(folder)) rmdirSync(folder);
  } catch {
    // It holds something, or lies in a read-only folder. Without its files, the plugin is gone all the same.
  }
}

/** Follows the writes of a removal. Returns the files that stay, because they are not as set-up wrote them. */
export function tidyAfterRemoval(machine: Machine, removed: readonly Write[] = []): string[] {
  const folder = pluginFolder(machine);
  removeEmptyFolders(folder);
  rmSync(cacheFolder(machine), { recursive: true, force: true });
  // Windows lists a deleted file while it is open, as the launcher that started this program may be.
  return walk(folder, ['**'], { dot: true })
    .map(name => join(folder, name))
    .filter(path => !removed.some(write => write.path === path));
}

/** Once the plugin is written: why Claude Code would not run its hook in this project. */
export function whyPluginIsIdle(machine: Machine, project: string): string | undefined {
  const { hooks, policy } = configure(project, new ProjectReader(machine).files(project));
  const hook = hooks.find(({ source }) => source.plugin?.root === pluginFolder(machine));
  if (!hook)
    return 'Claude Code will not load it: "enabledPlugins" or managed settings switch it off, or another plugin has its name.';
  const silenced = silencedBy(policy, hook.source);
  return silenced && `Its hook will not run. ${silenced}`;
}
