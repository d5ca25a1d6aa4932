import { basename, join } from 'node:path';
import type { Unread } from '../../core/checking/code/reading';
import { Readings, unreadScripts } from '../../core/checking/code/readings';
import { fixedFile, withoutRepeats, type Finding } from '../../core/checking/rules/check-file';
import { fixBatch, type TextFix } from '../../core/checking/rules/fix-batch';
import type { Facts } from '../../core/checking/rules/rule';
import { EditRefused } from '../../core/configuration/edit/change';
import { groupBy } from '../../core/group-by';
import { RULE_FILE } from '../../core/guardrails/rules';
import { isInside } from '../../core/paths';
import { realTarget, type Bounds } from '../files/bounds';
import type { ProjectReader } from '../files/project-reader';
import { readContent } from '../files/read-content';
import { repairWrite, textWrite, type Write } from '../files/write';
import { commit, whyRefused } from '../files/writer';
import { checkCases, holdsCases } from './check-cases';
import { checkGuardrails } from './check-guardrails';
import { checkProject, checkScripts } from './check-project';
import { diskFacts } from './disk-facts';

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
  const ruleFile = join(project, RULE_FILE);
  const also = chosen.filter(path => path !== ruleFile && !cases.includes(path) && !scripts.includes(path));
  const files = reader.files(project, { everything: true, also });
  const checked = files.filter(({ source }) => (chosen.length > 0 ? chosen.includes(source.path) : !source.readOnly));
  const readings = new Readings(files, { project, home: facts.home }, facts);
  const inScripts = checkScripts(reader, project, files, scripts, facts, readings);
  return {
    bounds,
    findings: [
      ...withoutRepeats([...checkProject(reader, project, files, checked, facts, readings), ...inScripts.findings]),
      ...checkCases(reader, project, chosen.length > 0 ? cases : undefined),
      ...(chosen.length === 0 || chosen.includes(ruleFile) ? checkGuardrails(reader, project, files) : []),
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

interface Planned {
  write: Write;
  fixed: Finding[];
}

/** At most one write for each file. A finding that is neither fixed nor refused waits for the next check. */
export interface FixPlan {
  planned: Planned[];
  refused: Map<Finding, string>;
}

type CheckedText = (path: string) => string | undefined;

/** Works out the fixes of these findings, which must each have one, and writes nothing. */
export function planFixes(findings: readonly Finding[], checkedText: CheckedText, bounds: Bounds): FixPlan {
  const refused = new Map<Finding, string>();
  // Through links, two paths may be one file.
  const byTarget = new Map<string, Planned>();
  for (const [path, ofFile] of groupBy(findings, fixedFile)) {
    try {
      const planned = planFile(path, ofFile, checkedText, refused);
      if (!planned) continue;
      const refusal = whyRefused(planned.write, bounds);
      if (refusal) throw new EditRefused(refusal);
      byTarget.set(realTarget(path), planned);
    } catch (error) {
      if (!(error instanceof EditRefused) && !(error as NodeJS.ErrnoException).code) throw error;
      for (const finding of ofFile) refused.set(finding, (error as Error).message);
    }
  }
  return { planned: [...byTarget.values()], refused };
}

function planFile(
  path: string,
  findings: Finding[],
  checkedText: CheckedText,
  refused: FixPlan['refused'],
): Planned | undefined {
  const byFix = new Map<TextFix, Finding>();
  for (const finding of findings) {
    const { fix } = finding;
    if (fix && 'repair' in fix) return { write: repairWrite(fix.repair), fixed: [finding] };
    if (fix) byFix.set(fix, finding);
  }
  const text = checkedText(path) ?? '';
  const batch = fixBatch([...byFix.keys()], path, text);
  for (const finding of findings) {
    const cause = batch.refused.get(finding.fix as TextFix);
    if (cause) refused.set(finding, cause);
  }
  if (batch.applied.size === 0) return undefined;
  const write = textWrite(path, batch.text);
  if (readContent(path)?.text !== text) throw new EditRefused(`${basename(path)} has changed since it was checked.`);
  return { write, fixed: [...batch.applied].flatMap(fix => byFix.get(fix) ?? []) };
}
