import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { below, foldedFor, isInside } from '../../core/paths';
import { LONGEST_TRANSCRIPT_FOLDER, transcriptFolderOf } from '../../core/spec/folders';
import { absolutePath, ancestors, entriesOf, realPathOf } from '../files/paths';
import { readContent } from '../files/read-content';

const folderName = (path: string) => foldedFor(path, transcriptFolderOf(path));
/** On Windows, the folder's name has the case in which the person's terminal or editor spelled the path. */
const isNamedAfter = (path: string, folder: string) =>
  folderName(path) === foldedFor(path, folder).slice(0, LONGEST_TRANSCRIPT_FOLDER);

/** The project, by both its names if it is reached through a link, and its git worktrees. */
function rootsOf(project: string): string[] {
  const records = join(project, '.git', 'worktrees');
  const worktrees = (entriesOf(records) ?? []).flatMap(({ name }) => {
    const gitFile = readContent(join(records, name, 'gitdir'))?.text.trim();
    return gitFile ? dirname(absolutePath(records, name, gitFile)) : [];
  });
  return [...new Set([project, realPathOf(project), ...worktrees])];
}

/** A session that is resumed in another folder stays among the transcripts of the one in which it began. */
function subfolderNamed(parent: string, folder: string): string | undefined {
  if (isNamedAfter(parent, folder)) return parent;
  if (!foldedFor(parent, folder).startsWith(`${folderName(parent)}-`)) return undefined;
  return (entriesOf(parent) ?? [])
    .filter(entry => entry.isDirectory())
    .map(({ name }) => subfolderNamed(join(parent, name), folder))
    .find(Boolean);
}

/** Tells which transcripts, and which lines in them, are a project's. */
export class ProjectFolders {
  private roots: string[];
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly project: string) {
    this.roots = rootsOf(project);
  }

  /** Call when a new folder of transcripts appears, which may be a new worktree's. */
  refresh(): void {
    this.roots = rootsOf(this.project);
  }

  mayHold(folder: string): boolean {
    return this.roots.some(root => {
      const [name, ours] = [foldedFor(root, folder), folderName(root)];
      return `${name}-`.startsWith(`${ours}-`);
    });
  }

  isExactly(folder: string): boolean {
    return this.roots.some(root => isNamedAfter(root, folder));
  }

  /** Two projects can share a folder's name, so a line's working folder decides. */
  owns(folder: string, cwd: string): boolean {
    const key = `${folder}\0${cwd}`;
    const verdict = this.verdicts.get(key) ?? this.decide(folder, cwd);
    this.verdicts.set(key, verdict);
    return verdict;
  }

  private decide(folder: string, cwd: string): boolean {
    const root = this.roots.filter(candidate => isInside(candidate, cwd)).sort((a, b) => b.length - a.length)[0];
    if (!root || this.isExactly(folder)) return !!root;
    const start = [cwd, ...ancestors(cwd)].find(path => isNamedAfter(path, folder)) ?? subfolderNamed(root, folder);
    if (!start || !isInside(root, start)) return false;
    if (below(join(root, '.claude', 'worktrees'), start)) return true;
    // A session that was started in a subfolder is ours, unless that is a project of its own.
    const between = [start, ...ancestors(start)].filter(path => path.length > root.length);
    return !between.some(path => existsSync(join(path, '.claude')) || existsSync(join(path, '.git')));
  }
}
