/** A table in which each of these names, written with spaces between them, has the same entry. */
export const sameFor = <T>(names: string, entry: T): Record<string, T> =>
  Object.fromEntries(names.split(' ').map(name => [name, entry]));
