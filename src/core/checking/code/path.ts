import type { CodePath, Print } from './reading';

export const START: CodePath = { conditions: [], surely: [], maybe: [], returnedOn: [] };

const union = <T>(lists: (readonly T[])[]): T[] => [...new Set(lists.flat())];
const common = ([first = [], ...others]: (readonly Print[])[]) =>
  first.filter(print => others.every(list => list.includes(print)));

/** Combines what each list has added to `outer`, with which they all begin. */
function extended(outer: readonly Print[], lists: (readonly Print[])[], combine: typeof common): readonly Print[] {
  if (lists.every(list => list === lists[0])) return lists[0] ?? outer;
  const added = combine(lists.map(list => list.slice(outer.length)));
  return added.length > 0 ? outer.concat(added) : outer;
}

/** The path where several ways meet again, inside the conditions of `outer`. */
export function merged(paths: readonly CodePath[], outer: CodePath): CodePath {
  if (paths.every(path => path === outer)) return outer;
  const throws = ({ conditions }: CodePath) =>
    conditions.findLastIndex(({ kind }) => kind === 'error') >= outer.conditions.length;
  const usual = paths.every(throws) ? paths : paths.filter(path => !throws(path));
  return {
    conditions: outer.conditions,
    returnedOn: outer.returnedOn,
    surely: extended(
      outer.surely,
      usual.map(({ surely }) => surely),
      common,
    ),
    maybe: extended(
      outer.maybe,
      paths.map(({ maybe }) => maybe),
      union,
    ),
    stdinReadAt: usual.every(({ stdinReadAt }) => stdinReadAt) ? usual[0]?.stdinReadAt : undefined,
  };
}

/** The way on which a value was chosen, and the step from which all ways go on together. */
export interface ValueOrigin {
  path: CodePath;
  until: number;
}

/** The path of an exit whose code was chosen earlier, as by `return 2` for `sys.exit(main())`. */
export function continued({ path, until }: ValueOrigin, now: CodePath): CodePath {
  return {
    conditions: union([path.conditions, now.conditions]),
    surely: union([path.surely, now.surely]),
    maybe: union([path.maybe, now.maybe.filter(({ order }) => order >= until)]),
    returnedOn: now.returnedOn,
    stdinReadAt: now.stdinReadAt,
  };
}
