import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CASES_FOLDER, readCases, type FoundCase } from '../../core/cases/case-file';
import { readContent } from '../files/read-content';

export interface CaseFile {
  path: string;
  name: string;
  cases: FoundCase[];
}

export function findCases(project: string): CaseFile[] {
  const folder = join(project, CASES_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names
    .filter(name => name.endsWith('.json'))
    .sort()
    .flatMap(name => {
      const path = join(folder, name);
      const content = readContent(path);
      if (!content) return [];
      return {
        path,
        name,
        cases: content.error ? [{ name, line: 1, fault: content.error }] : readCases(name, content.text),
      };
    });
}
