import { hooksInDoubt } from '../core/running/dry-run/hooks-in-doubt';
import type { Report } from '../core/running/dry-run/report';
import { suspectsAmong, type Suspect } from '../core/checking/rules/findings-of-hooks';
import { checkProject } from '../node/check/check-project';
import { ProjectReader } from '../node/files/project-reader';
import type { Machine } from '../node/machine';

/** The findings that may explain a run. `joining` are the files that were added with `--with`. */
export function suspectsIn(report: Report, project: string, joining: string[], machine: Machine): Suspect[] {
  const hookIds = hooksInDoubt(report);
  if (hookIds.length === 0) return [];
  const reader = new ProjectReader(machine);
  const files = reader.files(project, { also: joining });
  const checked = files.filter(({ sites }) => sites.some(({ hook }) => hookIds.includes(hook.id)));
  return suspectsAmong(checkProject(reader, project, files, checked), checked, hookIds);
}
