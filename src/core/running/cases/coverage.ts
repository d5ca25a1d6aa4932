// Adds up the traces of cases to the lines of each script that they reach.
import { plural } from '../../wording';
import type { Place, TracedLine } from '../trace/trace';

export interface LineCoverage {
  line: number;
  /** How many runs of a hook reached it. */
  hits: number;
  /** Where the line tests something, in how many of those runs the test was true, and in how many false. */
  test?: { held: number; failed: number };
}

export interface ScriptCoverage {
  file: string;
  /** Each line that could run, in order. */
  lines: LineCoverage[];
}

export interface Coverage {
  scripts: ScriptCoverage[];
  /** What is missing from the figures, and why, in a sentence each. */
  unmeasured: string[];
}

/** These have one outcome whenever the script runs as a hook. */
const ENTRY_TEST = /\b__name__\b|\brequire\.main\b|\bimport\.meta\.(url|main)\b|\bBASH_SOURCE\b/;

export class CoverageTally {
  private readonly files = new Map<string, Map<number, LineCoverage>>();

  has(file: string): boolean {
    return this.files.has(file);
  }

  couldRun({ file, line }: Place): LineCoverage {
    const lines = this.files.get(file) ?? new Map<number, LineCoverage>();
    const counts = lines.get(line) ?? { line, hits: 0 };
    this.files.set(file, lines.set(line, counts));
    return counts;
  }

  ran({ test, varied, ...place }: TracedLine): void {
    const counts = this.couldRun(place);
    counts.hits++;
    if (!test || ENTRY_TEST.test(test.text)) return;
    counts.test ??= { held: 0, failed: 0 };
    if (varied || test.holds) counts.test.held++;
    if (varied || !test.holds) counts.test.failed++;
  }

  scripts(): ScriptCoverage[] {
    return [...this.files]
      .map(([file, lines]) => ({ file, lines: [...lines.values()].sort((one, other) => one.line - other.line) }))
      .sort((one, other) => (one.file < other.file ? -1 : 1));
  }
}

export const reached = (lines: readonly LineCoverage[]): LineCoverage[] => lines.filter(({ hits }) => hits > 0);

/** Rounded down, so that 100% means every line. */
export function shareOf(lines: readonly LineCoverage[]): string {
  const count = reached(lines).length;
  return `${count} of ${plural(lines.length, 'line')} (${Math.floor((100 * count) / lines.length)}%)`;
}

/** As in `7, 12-15`. A range runs on over comments and other lines that cannot run. */
export function missedRanges(lines: readonly LineCoverage[]): string[] {
  const ranges: number[][] = [];
  for (const [index, { line, hits }] of lines.entries()) {
    if (hits > 0) continue;
    if (lines[index - 1]?.hits === 0) ranges.at(-1)?.splice(1, 1, line);
    else ranges.push([line]);
  }
  return ranges.map(ends => ends.join('-'));
}

/** The tests that never came out so. One whose next line is missed has been named with that. */
export const linesNever = (outcome: 'held' | 'failed', lines: readonly LineCoverage[]): number[] =>
  lines.filter(({ test }, index) => test?.[outcome] === 0 && lines[index + 1]?.hits !== 0).map(({ line }) => line);

/** In the format of geninfo(1). */
export function lcovOf(scripts: readonly ScriptCoverage[], pathOf: (file: string) => string): string {
  const records = scripts.flatMap(({ file, lines }) => {
    const branches = lines.flatMap(({ line, test }) =>
      (test ? [test.held, test.failed] : []).map((taken, branch) => ({ line, branch, taken })),
    );
    return [
      'TN:',
      `SF:${pathOf(file).replace(/[\r\n]/g, ' ')}`,
      ...branches.map(({ line, branch, taken }) => `BRDA:${line},0,${branch},${taken}`),
      `BRF:${branches.length}`,
      `BRH:${branches.filter(({ taken }) => taken > 0).length}`,
      ...lines.map(({ line, hits }) => `DA:${line},${hits}`),
      `LF:${lines.length}`,
      `LH:${reached(lines).length}`,
      'end_of_record',
    ];
  });
  return records.map(record => `${record}\n`).join('');
}
