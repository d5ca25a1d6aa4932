import type { Rule } from '../rule';

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'error',
  description:
    'A file that Hookwright does not check: over 5 MB, of over 100,000 parts, nested more than 200 deep, neither UTF-8 nor UTF-16 with a byte order mark, or not readable. Claude Code may still load it.',
  check: ({ file }) =>
    file.problems
      .filter(({ kind }) => kind === 'unreadable')
      .map(({ span, message }) => ({ span, message: `This file was not checked. ${message}` })),
};
