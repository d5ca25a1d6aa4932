import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectFacts } from '../../core/recipes/recipe';
import { readContent } from './read-content';

export const projectFacts = (project: string): ProjectFacts => ({
  has: path => lstatSync(join(project, path), { throwIfNoEntry: false }) !== undefined,
  read: path => readContent(join(project, path))?.text ?? '',
});
