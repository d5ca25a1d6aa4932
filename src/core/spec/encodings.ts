export type ByteOrderMark = 'utf-8' | 'utf-16le' | 'utf-16be';

/** The marks with which Claude Code still loads each kind of file. With any other, it ignores the file. */
export const TOLERATED_MARKS: Record<'settings' | 'plugin-hooks' | 'plugin-manifest' | 'frontmatter', ByteOrderMark[]> =
  {
    settings: ['utf-8', 'utf-16le'],
    'plugin-hooks': [],
    'plugin-manifest': ['utf-8'],
    frontmatter: ['utf-8'],
  };
