// Finds what a run changed, by listing the project before and after it.
import { spawnSync } from 'node:child_process';
import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isInside, stepsTo } from '../../../core/paths';
import type { FileChange } from '../../../core/running/trace/trace';
import { all, plural } from '../../../core/wording';
import { entriesOf, realPathOf, statsOf } from '../../files/paths';
import { decodeText } from '../../files/read-text';
import { onPath } from '../../programs';

const MOST_ENTRIES = 20_000;
/** These are listed last, and share a smaller allowance. */
const INSTALLED = /^(?:node_modules|\.?venv|site-packages|vendor|target|Pods|\.(?:gradle|next|tox|yarn|pnpm-store))$/;
const MOST_INSTALLED_ENTRIES = 2000;
const VERSION_CONTROL = /^\.(?:git|hg|jj|svn)$/;

const LARGEST_TEXT = 256 * 1024;
const MOST_KEPT = { files: 2000, bytes: 16 * 1024 * 1024 };
const MOST_DIFFS = 50;
const MOST_NAMED = 3;

interface Listing {
  files: Map<string, Stats>;
  unlisted: Set<string>;
}

/** Breadth first, so that what lies near the top is always seen. It follows no link. */
function list(project: string, leftOut = new Set<string>(), allowance = 1): Listing {
  const listing: Listing = { files: new Map(), unlisted: new Set() };
  const installed: string[] = [];
  // It may lie in the project, and our own folders with it.
  const temporary = realPathOf(tmpdir());
  function walk(folders: string[], room: number): void {
    for (const folder of folders) {
      const entries = room > 0 && !leftOut.has(folder) ? entriesOf(folder) : undefined;
      if (!entries || entries.length > room) {
        listing.unlisted.add(folder);
        continue;
      }
      room -= entries.length;
      for (const entry of entries) {
        const path = join(folder, entry.name);
        if (VERSION_CONTROL.test(entry.name) || (folder === temporary && entry.name.startsWith('hookwright-')))
          continue;
        const stats = entry.isDirectory() ? undefined : statsOf(path, lstatSync);
        if (stats) listing.files.set(path, stats);
        else if (entry.isDirectory()) (INSTALLED.test(entry.name) ? installed : folders).push(path);
      }
    }
  }
  walk([project], MOST_ENTRIES * allowance);
  walk(installed, MOST_INSTALLED_ENTRIES * allowance);
  return listing;
}

function bytesOf(path: string, stats: Stats | undefined): Buffer | undefined {
  try {
    return stats?.isFile() && stats.size <= LARGEST_TEXT ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The files that the input names come first, and then those that changed last, as a hook's log will have. */
function keepContents({ files }: Listing, named: string[]): Map<string, Buffer> {
  const newest = [...files].sort(([, one], [, other]) => other.mtimeMs - one.mtimeMs).map(([path]) => path);
  const kept = new Map<string, Buffer>();
  let room = MOST_KEPT.bytes;
  for (const path of [...named, ...newest.slice(0, MOST_KEPT.files)]) {
    const bytes = room > 0 && bytesOf(path, files.get(path));
    if (!bytes) continue;
    kept.set(path, bytes);
    room -= bytes.length;
  }
  return kept;
}

const GIT_MS = 2000;

/** Git's copy of a file, if its index has the time and the size that the file had. The gate has checked trust. */
function stagedBytes(project: string, path: string, was: Stats, env: NodeJS.ProcessEnv): Buffer | undefined {
  const program = was.isFile() && was.size <= LARGEST_TEXT && onPath('git', env);
  if (!program) return undefined;
  const git = (...args: string[]): Buffer | null =>
    spawnSync(program, ['-c', 'core.fsmonitor=false', '--literal-pathspecs', ...args], {
      cwd: project,
      env,
      timeout: GIT_MS,
    }).stdout;
  const entry = String(git('ls-files', '--stage', '--debug', '--', path));
  const [, blob, seconds] = /^\d+ (\w+) [^]*mtime: (\d+)/.exec(entry) ?? [];
  const bytes = blob && Number(seconds) === Math.floor(was.mtimeMs / 1000) && git('cat-file', 'blob', blob);
  return bytes && bytes.length === was.size ? bytes : undefined;
}

function unwatchedIn(project: string, unlisted: Set<string>): string | undefined {
  const tops = [...new Set([...unlisted].map(folder => stepsTo(project, folder).split('/')[0] || 'the project'))];
  if (tops.length === 0) return undefined;
  const more = tops.length > MOST_NAMED ? [plural(tops.length - MOST_NAMED, 'more folder')] : [];
  return `Not all of ${all([...tops.slice(0, MOST_NAMED), ...more])} was watched for changes.`;
}

const NOTHING = Buffer.alloc(0);

/** Lists the project now. The result says what has changed since. */
export function watchFiles(
  project: string,
  named: string[],
  env: NodeJS.ProcessEnv,
): () => { changes: FileChange[]; unwatched?: string } {
  const before = list(project);
  const kept = keepContents(before, named);
  return () => {
    const after = list(project, before.unlisted, 2);
    const newlyUnlisted = [...after.unlisted].filter(folder => !before.unlisted.has(folder));
    const changes: FileChange[] = [];
    let lookUps = MOST_DIFFS;
    const bytesBefore = (path: string, was: Stats) =>
      kept.get(path) ?? (lookUps-- > 0 ? stagedBytes(project, path, was, env) : undefined);
    for (const path of [...new Set([...before.files.keys(), ...after.files.keys()])].sort()) {
      const [was, is] = [before.files.get(path), after.files.get(path)];
      if (was && is && was.ctimeMs === is.ctimeMs && was.mtimeMs === is.mtimeMs && was.size === is.size) continue;
      if (!is && newlyUnlisted.some(folder => isInside(folder, path))) continue;
      const [old, now] = [was ? bytesBefore(path, was) : NOTHING, is ? bytesOf(path, is) : NOTHING];
      const isSame = old && now ? old.equals(now) : was?.mtimeMs === is?.mtimeMs && was?.size === is?.size;
      if (was && is && isSame && was.mode === is.mode) continue;
      const hasDiff = old && now && !old.includes(0) && !now.includes(0) && changes.length < MOST_DIFFS;
      const texts = hasDiff && { before: decodeText(old), after: decodeText(now) };
      changes.push({ path, change: !was ? 'created' : is ? 'modified' : 'deleted', ...texts });
    }
    return { changes, unwatched: unwatchedIn(project, after.unlisted) };
  };
}
