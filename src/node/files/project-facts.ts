import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectFacts } from '../../core/editing/recipes/recipe';
import { statsOf } from './entries';
import { readContent } from './read-content';

export const projectFacts = (project: string): ProjectFacts => ({
  has: path => statsOf(join(project, path), lstatSync) !== undefined,
  read: path => readContent(join(project, path))?.text ?? '',
});
