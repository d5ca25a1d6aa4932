import type { Unread } from '../../core/checking/code/reading';
import type { Readings } from '../../core/checking/code/readings';
import type { HookFile } from '../../core/configuration/hook-file';
import { fixedFile, type Finding } from '../../core/checking/rules/check-file';
import { usersOfScripts } from '../../core/checking/rules/hook-code';
import type { Facts } from '../../core/checking/rules/rule';
import { unreadScripts } from '../../core/checking/rules/unread-scripts';
import { realPathOf } from '../files/paths';
import type { ProjectReader } from '../files/project-reader';
import { checkProject } from './check-project';

/** What concerns the named scripts. A script is right or wrong only for the hooks that run it. */
export function checkScripts(
  reader: ProjectReader,
  project: string,
  files: readonly HookFile[],
  scripts: readonly string[],
  facts: Facts,
  readings: Readings,
): { findings: Finding[]; unread: Unread[] } {
  if (scripts.length === 0) return { findings: [], unread: [] };
  const named = scripts.map(realPathOf);
  const isNamed = (path: string) => named.includes(realPathOf(path));
  const unread = unreadScripts(files, readings).filter(({ script }) => isNamed(script));
  const used = [...usersOfScripts(files, readings).keys(), ...unread.map(({ script }) => script)].map(realPathOf);
  const unused = scripts.filter(script => !used.includes(realPathOf(script)));
  const findings = checkProject(reader, project, files, files, facts, readings);
  return {
    findings: findings.filter(finding => isNamed(finding.file) || isNamed(fixedFile(finding))),
    unread: [...unread, ...unused.map(script => ({ script, why: 'no hook is known to run it' }))],
  };
}
