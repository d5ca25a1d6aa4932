import { basename, join } from 'node:path';
import { caseFileText, caseNodes, CASES_FOLDER, readCases } from '../../core/running/cases/case-file';
import { applyChanges } from '../../core/configuration/edit/apply-changes';
import { EditRefused } from '../../core/configuration/edit/change';
import { below } from '../../core/paths';
import { casesFor } from '../../core/running/probe/as-cases';
import type { ProbedRow } from '../../core/running/probe/result';
import { plural } from '../../core/wording';
import type { Machine } from '../machine';
import type { ProbePlan } from './plan-probe';

export const probeCasesFile = (project: string): string => join(project, CASES_FOLDER, 'probe.json');

interface Kept {
  /** The file's text with the new cases. Absent when there are none. */
  text?: string;
  outcome: string;
  notes: string[];
}

/** Adds rows to `before`, the text of the probe's case file. Throws `EditRefused` if that cannot be read. */
export function keepRows(rows: ProbedRow[], plan: ProbePlan, before: string, machine: Machine, scratch: string): Kept {
  const { project } = plan.request.configuration;
  const nodes = before.trim() ? caseNodes(before) : undefined;
  if (nodes && 'fault' in nodes)
    throw new EditRefused(`${basename(probeCasesFile(project))} cannot be read, so nothing was saved. ${nodes.fault}`);

  const userSettings = join(machine.configDir, 'settings.json');
  const files = [...new Set(plan.hooks.map(({ source }) => source.path))];
  const places = { project, home: machine.home, scratch };
  const keeping = { event: plan.event, input: plan.request.input, files, places, userSettings };
  const { written, count, knownGaps } = casesFor(rows, keeping, nodes ? readCases('', before) : []);
  if (count === 0) return { outcome: 'There is no new row to keep.', notes: [] };

  const inserts = written.map((value, index) => ({
    op: 'insert' as const,
    path: ['cases', (nodes?.length ?? 0) + index],
    value,
  }));
  return {
    text: nodes ? applyChanges(before, 'json', inserts) : caseFileText(written),
    outcome: `Kept ${plural(count, 'case')}${knownGaps > 0 ? `, with ${plural(knownGaps, 'known gap')}` : ''}.`,
    notes: files.flatMap(file => noteOn(file, project, userSettings) ?? []),
  };
}

function noteOn(file: string, project: string, userSettings: string): string | undefined {
  if (file === userSettings || file.endsWith('.local.json')) return `The cases need ${file}, which CI does not have.`;
  return below(project, file) === undefined
    ? `The cases do not run the hooks of ${file}, which is outside the project.`
    : undefined;
}
