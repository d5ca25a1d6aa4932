// Works out the writes that put the plugin in the user's Claude folder, update it or take it out.
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { version } from '../../../package.json';
import { silencedBy } from '../../core/configuration/configuration';
import { EditRefused } from '../../core/configuration/edit/change';
import { asJson, pluginTexts } from '../../core/editing/claude-plugin/files';
import { samePath, stepsTo } from '../../core/paths';
import { isObject, own, type JsonObject } from '../../core/spec/shape';
import type { Bounds } from '../files/bounds';
import { entriesOf, realPathOf } from '../files/paths';
import { readConfiguration } from '../files/project-reader';
import { readRecord } from '../files/read-content';
import { walk } from '../files/search';
import type { Write } from '../files/write';
import { removeIfEmpty } from '../files/writer';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { digest, OwnFiles, stateOf } from './own-files';
import { cacheFolder, pluginFolder, receiptIn } from './places';

const SHELL_LAUNCHER = 'bin/hookwright';
const COPIED = [
  ...['grammar-python', 'grammar-javascript', 'cli-main', 'cli', 'edit-hook'].map(name => `dist/${name}.js`),
  'dist/guardrails.cjs',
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

export const isSetUp = (machine: Machine): boolean => isObject(readRecord(receiptIn(pluginFolder(machine))).files);

function wantedFiles(packageRoot: string): Map<string, Buffer> {
  const copied = [
    // Before the entry that names them, so that the command line works at every moment of an update.
    ...walk(packageRoot, ['dist/lib-*.js'], {}),
    ...COPIED,
    ...walk(packageRoot, ['recipes/**/*.mjs', 'dist/tracers/**/*.{js,cjs,mjs,py,sh,bash}'], {}),
  ];
  return new Map([
    ...copied.map(name => [name, readFileSync(join(packageRoot, name))] as const),
    ...Object.entries(pluginTexts(version)).map(([name, text]) => [name, Buffer.from(text)] as const),
  ]);
}

/** The plugin's own copy of the command line has no originals, since the files beside it may have been edited. */
function ownFilesIn(folder: string, packageRoot: string): OwnFiles {
  const isOwnCopy = samePath(realPathOf(packageRoot), realPathOf(folder));
  return new OwnFiles(folder, isOwnCopy ? new Map<string, Buffer>() : wantedFiles(packageRoot));
}

function writeIfOther(path: string, bytes: Buffer, mode?: number): Write[] {
  const before = stateOf(path);
  const lacksRunBit = !!mode && process.platform !== 'win32' && !((before?.mode ?? 0) & 0o100);
  return before?.bytes.equals(bytes) && !lacksRunBit ? [] : [{ path, before, after: { bytes, mode } }];
}

/** `packageRoot` is the folder of the extension or of the command line's package. Throws EditRefused. */
export function planSetUp(machine: Machine, packageRoot: string): PluginPlan {
  if (!onPath('node', machine.env))
    throw new EditRefused(
      'The plugin runs on Node, and "node" is not on PATH, so nothing was written. Install Node 20 or later.',
    );
  const folder = pluginFolder(machine);
  const wanted = wantedFiles(packageRoot);
  const ours = ownFilesIn(folder, packageRoot);
  const { written } = ours;

  const isForeign = (name: string) => {
    const found = !ours.targetOf(name) && stateOf(join(folder, name));
    return found && !ours.has(name, found.bytes);
  };
  // With no receipt, any file at all means that the folder is somebody else's.
  const foreign = [...wanted.keys(), ...(written ? [] : walk(folder, ['**'], {}))].find(isForeign);
  if (foreign) {
    const cause = own(written ?? {}, foreign) ? 'has been edited since it was set up' : 'was not written by Hookwright';
    throw new EditRefused(`${join(folder, foreign)} ${cause}, so nothing was written. Move it away, and try again.`);
  }

  const changes = [
    ...[...wanted].flatMap(([name, bytes]) =>
      writeIfOther(join(folder, name), bytes, name === SHELL_LAUNCHER ? 0o755 : undefined),
    ),
    ...ours.removals(ours.names.filter(name => !wanted.has(name))),
  ];
  const files = Object.fromEntries([...wanted].map(([name, bytes]) => [name, digest(bytes)]));
  const receipt = isDeepStrictEqual(written, files) ? [] : receiptWrite(folder, files, changes);
  return { folder, writes: [...receipt, ...ours.leftovers(), ...changes], bounds: { project: folder } };
}

/** It goes first, and lists the old files with the new, so that after a kill it accounts for whichever is there. */
function receiptWrite(folder: string, files: JsonObject, changes: Write[]): Write[] {
  const old = changes.flatMap(({ path, before }) =>
    before ? [[stepsTo(folder, path), digest(before.bytes)] as const] : [],
  );
  const replaced = old.length > 0 ? Object.fromEntries(old) : undefined;
  return writeIfOther(receiptIn(folder), Buffer.from(asJson({ version: 1, files, replaced })));
}

export function planRemoval(machine: Machine, packageRoot: string): PluginPlan {
  const folder = pluginFolder(machine);
  const ours = ownFilesIn(folder, packageRoot);
  const path = receiptIn(folder);
  const receipt = ours.written ? [{ path, before: stateOf(path) }] : [];
  const writes = [...ours.leftovers(), ...ours.removals(ours.names.reverse()), ...receipt];
  return { folder, writes, bounds: { project: folder } };
}

function removeEmptyFolders(folder: string): void {
  for (const entry of entriesOf(folder) ?? []) if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name));
  removeIfEmpty(folder);
}

/** Follows the writes of a removal. Returns the files that stay, because they are not as set-up wrote them. */
export function tidyAfterRemoval(machine: Machine, removed: readonly Write[] = []): string[] {
  const folder = pluginFolder(machine);
  removeEmptyFolders(folder);
  rmSync(cacheFolder(machine), { recursive: true, force: true });
  for (const gone of [folder, cacheFolder(machine)]) removeIfEmpty(dirname(gone));
  // Windows lists a deleted file while it is open, as the launcher that started this program may be.
  return walk(folder, ['**'], { dot: true })
    .map(name => join(folder, name))
    .filter(path => !removed.some(write => write.path === path));
}

/** Once the plugin is written: why Claude Code would not run its hook in this project. */
export function whyPluginIsIdle(machine: Machine, project: string): string | undefined {
  const { hooks, policy } = readConfiguration(project, machine);
  const hook = hooks.find(({ source }) => source.plugin?.root === pluginFolder(machine));
  if (!hook)
    return 'Claude Code will not load it: "enabledPlugins" or managed settings switch it off, or another plugin has its name.';
  const silenced = silencedBy(policy, hook.source);
  return silenced && `Its hook will not run. ${silenced}`;
}
