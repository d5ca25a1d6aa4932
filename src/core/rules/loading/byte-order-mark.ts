import type { Rule } from '../rule';
import { reporting } from './problems';

export const byteOrderMark: Rule = {
  id: 'byte-order-mark',
  severity: 'error',
  description:
    "An encoding in which Claude Code ignores the whole file. Settings may be UTF-8 or little-endian UTF-16, manifests and frontmatter only UTF-8, and a plugin's hooks file only UTF-8 without a byte order mark. The fix saves it as plain UTF-8.",
  fixes: 'safe',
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
