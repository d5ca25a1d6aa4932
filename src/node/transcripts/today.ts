import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from '../../core/configuration/configuration';
import { syntaxOf } from '../../core/configuration/hook';
import type { Call } from '../../core/history/call';
import type { OtherStart } from '../../core/history/calls/elsewhere';
import type { Today } from '../../core/history/calls/select';
import { samePath } from '../../core/paths';
import { realPathOf, startingFolder } from '../files/paths';
import { declaredName } from '../files/project-facts';
import { readContent } from '../files/read-content';
import { tryRegex } from '../regex';

/** The folders, other than the project's own, in which the sessions of these calls were started. */
export function otherStartFolders(project: string, calls: readonly Call[]): string[] {
  const folders = new Set(calls.flatMap(({ startedIn }) => startedIn ?? []));
  return [...folders].filter(folder => !samePath(realPathOf(project), realPathOf(folder)));
}

export function readOtherStarts(
  folders: readonly string[],
  configurationOf: (folder: string) => Configuration | Promise<Configuration>,
): Promise<OtherStart[]> {
  return Promise.all(
    folders.map(async folder => ({
      folder,
      isWorktree: existsSync(join(folder, '.git')),
      configuration: existsSync(folder) ? await configurationOf(folder) : undefined,
    })),
  );
}

/** Adds what the disk says of the hook files. Those in `unsaved` are newer than any call. */
export function todayOf(
  configuration: Configuration,
  home: string,
  starts: readonly OtherStart[],
  unsaved: readonly string[] = [],
): Today {
  const hooks = [...configuration.hooks, ...starts.flatMap(start => start.configuration?.hooks ?? [])];
  const paths = [...new Set(hooks.map(({ source }) => source.path))];
  const factsOf = (path: string) => ({
    modified: unsaved.includes(path) ? Infinity : (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity),
    name: syntaxOf(path) === 'frontmatter' ? declaredName(readContent(path)?.text ?? '') : undefined,
  });
  return {
    configuration,
    places: { project: startingFolder(configuration.project), home, scratch: '' },
    tryRegex,
    files: new Map(paths.map(path => [path, factsOf(path)])),
    otherStarts: new Map(starts.map(start => [start.folder, start])),
  };
}
