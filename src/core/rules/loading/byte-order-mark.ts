import type { Rule } from '../rule';
import { reporting } from './problems';

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  severity: 'error',
  description:
    "A byte order mark in a plugin's hooks file. Settings, manifests and frontmatter may have one, but here Claude Code ignores the whole file. The fix removes it.",
  check: reporting(
    'byte-order-mark',
    (_, { source }) => ({
      title: 'Remove the byte order mark',
      safe: true,
      repair: { action: 'drop-byte-order-mark', path: source.path },
    }),
    'Save it as UTF-8 without one.',
  ),
};
