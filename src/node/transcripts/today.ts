import { statSync } from 'node:fs';
import type { Configuration } from '../../core/configuration/configuration';
import { syntaxOf } from '../../core/configuration/source';
import type { Today } from '../../core/history/calls/select';
import { declaredName } from '../files/project-facts';
import { readContent } from '../files/read-content';
import { tryRegex } from '../regex';

/** Adds what the disk says of the hook files. Those in `unsaved` are newer than any call. */
export function todayOf(configuration: Configuration, home: string, unsaved: readonly string[] = []): Today {
  const paths = [...new Set(configuration.hooks.map(({ source }) => source.path))];
  const factsOf = (path: string) => ({
    modified: unsaved.includes(path) ? Infinity : (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity),
    name: syntaxOf(path) === 'frontmatter' ? declaredName(readContent(path)?.text ?? '') : undefined,
  });
  const files = new Map(paths.map(path => [path, factsOf(path)]));
  return { configuration, places: { project: configuration.project, home, scratch: '' }, tryRegex, files };
}
