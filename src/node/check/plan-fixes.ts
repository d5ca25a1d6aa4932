import { basename } from 'node:path';
import { EditRefused } from '../../core/configuration/edit/change';
import { groupBy } from '../../core/group-by';
import { fixedFile, type Finding } from '../../core/checking/rules/check-file';
import { fixBatch } from '../../core/checking/rules/fix-batch';
import type { TextFix } from '../../core/checking/rules/fix-text';
import { realTarget, type Bounds } from '../files/bounds';
import { readContent } from '../files/read-content';
import { repairWrite, textWrite, type Write } from '../files/write';
import { whyRefused } from '../files/writer';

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
