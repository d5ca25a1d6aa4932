import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CASES_FOLDER } from '../../core/running/cases/case-file';
import { caseFindings } from '../../core/running/cases/case-findings';
import { isInside } from '../../core/paths';
import type { Finding } from '../../core/checking/rules/check-file';
import { casePaths } from '../cases/find-cases';
import { absolutePath } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { readRecord } from '../files/read-content';

/** By its place or, since `hookwright test` takes a file from anywhere, by what it holds. */
export function holdsCases(project: string, path: string): boolean {
  if (!path.endsWith('.json')) return false;
  if (isInside(join(project, CASES_FOLDER), path)) return true;
  const { cases, hooks } = readRecord(path);
  return Array.isArray(cases) && hooks === undefined;
}

/** The findings in the project's files of cases, or else in the named ones. */
export function checkCases(
  reader: ProjectReader,
  project: string,
  paths: readonly string[] = casePaths(project, reader.consult),
): Finding[] {
  const isInProject = (path: string) => {
    reader.consult(absolutePath(project, path));
    return existsSync(absolutePath(project, path));
  };
  return paths.flatMap(path => {
    const content = reader.content(path);
    return content ? caseFindings(path, content, isInProject) : [];
  });
}
