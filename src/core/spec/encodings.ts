export type ByteOrderMark = 'utf-8' | 'utf-16le' | 'utf-16be';

type KindOfFile = 'settings' | 'plugin-hooks' | 'plugin-manifest' | 'marketplace' | 'plugin-list' | 'frontmatter';

/** The marks with which Claude Code still loads each kind of file. With any other, it ignores the file. */
export const TOLERATED_MARKS: Record<KindOfFile, ByteOrderMark[]> = {
  settings: ['utf-8', 'utf-16le'],
  'plugin-hooks': [],
  'plugin-manifest': ['utf-8'],
  marketplace: ['utf-8'],
  'plugin-list': [],
  frontmatter: ['utf-8'],
};
