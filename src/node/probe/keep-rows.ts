import { basename, join } from 'node:path';
import { appendCases, caseNodes, CASES_FOLDER, readCases } from '../../core/running/cases/case-file';
import { EditRefused } from '../../core/configuration/edit/change';
import { below } from '../../core/paths';
import { canBeKept, casesFor } from '../../core/running/probe/as-cases';
import type { ProbedRow } from '../../core/running/probe/result';
import { plural } from '../../core/wording';
import { placesOn, type Machine } from '../machine';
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
  const places = placesOn(machine, project, scratch);
  const { event, request, scratchSetup: setup, sampled } = plan;
  const keeping = {
    ...{ event, input: request.input, project, files, places, userSettings },
    apart: setup && { scratchProject: setup.more.length > 0 ? setup.more : true, git: setup.git },
    samples: new Map(sampled.map(({ hook, payload }) => [hook.id, payload])),
    hooks: request.configuration.hooks.filter(hook => hook.event === event.name),
  };
  const { written, count, knownGaps } = casesFor(rows, keeping, nodes ? readCases('', before) : []);
  if (count === 0) return { outcome: 'There is no new row to keep.', notes: [] };

  const lost = rows.filter(row => row.problem && !canBeKept(row, places.project)).length;
  const aboutLost = lost > 0 ? [`No case can show ${plural(lost, 'problem')} that the probe found.`] : [];
  return {
    text: appendCases(probeCasesFile(project), before, written),
    outcome: `Kept ${plural(count, 'case')}${knownGaps > 0 ? `, with ${plural(knownGaps, 'known gap')}` : ''}.`,
    notes: [...aboutLost, ...files.flatMap(file => noteOn(file, project, userSettings) ?? [])],
  };
}

function noteOn(file: string, project: string, userSettings: string): string | undefined {
  if (file === userSettings || file.endsWith('.local.json')) return `The cases need ${file}, which CI does not have.`;
  return below(project, file) === undefined
    ? `The cases do not run the hooks of ${file}, which is outside the project.`
    : undefined;
}
