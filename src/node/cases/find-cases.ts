import { join, relative } from 'node:path';
import { CASES_FOLDER, readCases, type FoundCase } from '../../core/running/cases/case-file';
import type { Consult } from '../files/paths';
import { readContent } from '../files/read-content';
import { walk } from '../files/search';

export interface CaseFile {
  path: string;
  name: string;
  cases: FoundCase[];
}

export function casePaths(project: string, consult?: Consult): string[] {
  const folder = join(project, CASES_FOLDER);
  return walk(folder, ['**/*.json'], { dot: true, consult }).map(name => join(folder, name));
}

/** The project's files of cases, or else the named ones. */
export function findCases(project: string, named: readonly string[] = []): CaseFile[] {
  const folder = join(project, CASES_FOLDER);
  const paths = named.length > 0 ? named : casePaths(project);
  return paths.flatMap(path => {
    const [name, content] = [relative(folder, path), readContent(path)];
    if (!content) return [];
    return {
      path,
      name,
      cases: content.error
        ? [{ name, line: 1, span: { start: 0, end: 0 }, fault: content.error }]
        : readCases(name, content.text),
    };
  });
}
