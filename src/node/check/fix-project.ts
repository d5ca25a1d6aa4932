import { basename } from 'node:path';
import type { Unread } from '../../core/checking/code/reading';
import { Readings } from '../../core/checking/code/readings';
import { EditRefused } from '../../core/configuration/edit/change';
import { isInside } from '../../core/paths';
import { fixedFile, withoutRepeats, type Finding } from '../../core/checking/rules/check-file';
import type { Facts } from '../../core/checking/rules/rule';
import { unreadScripts } from '../../core/checking/rules/unread-scripts';
import type { Bounds } from '../files/bounds';
import type { ProjectReader } from '../files/project-reader';
import { commit } from '../files/writer';
import { checkCases, holdsCases } from './check-cases';
import { checkProject } from './check-project';
import { checkScripts } from './check-scripts';
import { diskFacts } from './disk-facts';
import { planFixes } from './plan-fixes';

/** One fix can bring another finding to light, so a project is checked again until nothing is left to apply. */
const MOST_ROUNDS = 1000;

/** One check of a project, or of the files chosen in it, with the texts that it saw. */
export interface Snapshot {
  bounds: Bounds;
  findings: Finding[];
  unread: Unread[];
  textOf: (path: string) => string | undefined;
}

/** Settings may be named anything, so a file is also known by how it starts. */
const isScript = (path: string, facts: Facts) =>
  !/\.(jsonc?|md)\b/i.test(basename(path)) && !facts.read(path)?.trimStart().startsWith('{');

export function checkSnapshot(reader: ProjectReader, bounds: Bounds): Snapshot {
  const { project, chosen = [] } = bounds;
  const facts = diskFacts(reader);
  const cases = chosen.filter(path => holdsCases(project, path));
  const scripts = chosen.filter(path => isScript(path, facts));
  const also = chosen.filter(path => !cases.includes(path) && !scripts.includes(path));
  const files = reader.files(project, { everything: true, also });
  const checked = files.filter(({ source }) => (chosen.length > 0 ? chosen.includes(source.path) : !source.readOnly));
  const readings = new Readings(files, { project, home: facts.home }, facts);
  const inScripts = checkScripts(reader, project, files, scripts, facts, readings);
  return {
    bounds,
    findings: [
      ...withoutRepeats([...checkProject(reader, project, files, checked, facts, readings), ...inScripts.findings]),
      ...checkCases(reader, project, chosen.length > 0 ? cases : undefined),
    ],
    unread: [...unreadScripts(checked, readings), ...inScripts.unread],
    textOf: path => files.find(({ source }) => source.path === path)?.text ?? facts.read(path),
  };
}

/** The user's own files are passed over in silence. A link that leads out of the project is refused, with its cause. */
function withFixes({ findings, bounds: { project, chosen = [] } }: Snapshot): Finding[] {
  const isOurs = (path: string) => isInside(project, path) || chosen.includes(path);
  return findings.filter(finding => finding.fix && isOurs(fixedFile(finding)));
}

/** The findings that `fixProject` would repair with a safe fix, or with an unsafe one. Writes nothing. */
export function repairable(snapshot: Snapshot, { safe }: { safe: boolean }): Finding[] {
  const wanted = withFixes(snapshot).filter(({ fix }) => fix?.safe === safe);
  const { refused } = planFixes(wanted, snapshot.textOf, snapshot.bounds);
  return wanted.filter(finding => !refused.has(finding));
}

/** `snapshot` is of the project as it is left, and `refused` holds findings of it, each with the cause. */
export function fixProject(reader: ProjectReader, bounds: Bounds, { unsafe }: { unsafe: boolean }) {
  const rounds: Finding[][] = [];
  for (;;) {
    const snapshot = checkSnapshot(reader, bounds);
    const wanted = withFixes(snapshot).filter(({ fix }) => unsafe || fix?.safe);
    const { planned, refused } = planFixes(rounds.length < MOST_ROUNDS ? wanted : [], snapshot.textOf, bounds);
    const fixed = planned.flatMap(({ write, fixed: inFile }) => {
      try {
        commit([write], bounds);
        return inFile;
      } catch (error) {
        if (!(error instanceof EditRefused)) throw error;
        for (const finding of wanted) if (fixedFile(finding) === write.path) refused.set(finding, error.message);
        return [];
      }
    });
    if (fixed.length === 0) return { snapshot, fixed: rounds.flat(), refused };
    rounds.push(fixed);
  }
}
