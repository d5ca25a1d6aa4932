import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lcovOf, linesNever, missedRanges, reached, shareOf, type Coverage } from '../core/running/cases/coverage';
import { absolutePath, statsOf } from '../node/files/paths';
import { readContent } from '../node/files/read-content';
import { Misuse, shownPath } from './command';
import { repositoryPaths } from './formats/format';
import { styled, type Line } from './output';

/** With the path of its lcov file. */
type Measured = Coverage & { lcov: string };

/** Not coverage/lcov.info, which belongs to the project's own tests. */
const DEFAULT_LCOV = '.claude/hookwright/coverage/lcov.info';

/** Where the lcov file goes. Only an earlier one is replaced. */
export function lcovPath(named: string | undefined, project: string): string {
  const path = absolutePath(project, named ?? DEFAULT_LCOV);
  const stats = statsOf(path);
  if (stats && !(stats.isFile() && /^(TN:|SF:|$)/.test(readContent(path)?.text ?? '')))
    throw new Misuse(`${shownPath(path, project)} exists and is no lcov file. Name another with --lcov.`);
  return path;
}

export function writeLcov({ scripts, lcov: path }: Measured, project: string): void {
  try {
    const isNewFolder = mkdirSync(dirname(path), { recursive: true }) !== undefined;
    if (isNewFolder && path === absolutePath(project, DEFAULT_LCOV))
      writeFileSync(join(dirname(path), '.gitignore'), '*\n');
    writeFileSync(path, lcovOf(scripts, repositoryPaths(project)));
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw new Misuse(`${shownPath(path, project)} could not be written (${code}). Name another with --lcov.`);
  }
}

export const coverageJson = ({ scripts, unmeasured, lcov }: Measured) => ({
  scripts: scripts.map(({ file, lines }) => ({
    file,
    reached: reached(lines).map(({ line }) => line),
    missed: lines.filter(({ hits }) => hits === 0).map(({ line }) => line),
    neverTrue: linesNever('held', lines),
    neverFalse: linesNever('failed', lines),
  })),
  unmeasured,
  lcov,
});

export function coverageLines({ scripts, unmeasured, lcov }: Measured): Line[] {
  const shown = (path: string) => shownPath(path, process.cwd());
  const detail = (label: string, places: (string | number)[]): Line[] =>
    places.length > 0 ? [['    ', styled('yellow', label), ` ${places.join(', ')}`]] : [];
  const all = scripts.flatMap(({ lines }) => lines);
  return [
    '',
    ...scripts.flatMap(({ file, lines }) => [
      `${shown(file)}: ${shareOf(lines)}`,
      ...(reached(lines).length === 0 ? [['    ', styled('yellow', 'no case runs it')]] : []),
      ...detail('no case reaches', reached(lines).length > 0 ? missedRanges(lines) : []),
      ...detail('the test is never true at', linesNever('held', lines)),
      ...detail('the test is never false at', linesNever('failed', lines)),
    ]),
    ...unmeasured,
    all.length > 0
      ? `The cases reach ${shareOf(all)}. Wrote ${shown(lcov)}.`
      : `There is no script to measure. Wrote an empty ${shown(lcov)}.`,
    '',
  ];
}
