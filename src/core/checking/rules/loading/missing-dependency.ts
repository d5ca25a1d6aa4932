import type { Rule } from '../rule';
import { reporting } from './problems';

export const missingDependency: Rule = {
  id: 'missing-dependency',
  severity: 'error',
  description:
    'An enabled plugin that names, in `dependencies`, a plugin that is not installed, is off, does not load or has a version outside the range given. Claude Code then runs none of its hooks. A plugin that you are only writing is not reported.',
  check: reporting('missing-dependency', undefined, 'Install and enable the other plugin, or remove this entry.'),
};
